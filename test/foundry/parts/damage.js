// A blast catches the player's token. The GM puts the damage on its sheet and gives it back, by the card's buttons.
import { expectForBoth, pressOnCard, send, StepSkipped } from "../actions.js";
import { SOLDIER_CENTRE } from "../scratch.js";

const BLAST_NAME = "Dig In test shell";
const DAMAGE = 20;
/** The soldier survives the blast with this much health, so the game system asks for no check. */
const HEALTH = 60;

const D20_TRACK = { path: "system.attributes.hp", unhurt: HEALTH };
/** Dark Heresy counts the wounds that have been taken, and not those that are left. */
const DARK_HERESY_TRACK = { path: "system.wounds", unhurt: 0 };

/** Each of these tracks has a `value` and a `max`. Dig In has no adapter for a system that is not listed. */
const HEALTH_TRACKS = {
  dnd5e: D20_TRACK,
  pf2e: D20_TRACK,
  sf2e: D20_TRACK,
  lancer: { path: "system.hp", unhurt: HEALTH },
  "dark-heresy": DARK_HERESY_TRACK,
  "only-war": DARK_HERESY_TRACK,
  "wh40k-rpg": { path: "system.wounds", unhurt: HEALTH },
};

/** Foundry can draw a card twice, in the log and as a notification. */
const findCard = (page) => page.locator(".dig-in-blast-card", { hasText: BLAST_NAME }).first();

const readHealth = (scene, { token, track }) =>
  track.path.split(".").reduce((data, key) => data[key], scene.tokens.get(token).actor).value;

const readHealthAsGm = ({ gm, made }) => gm.evaluate(`(${readHealth})(canvas.scene, ${JSON.stringify(made)})`);

async function fillInSheet({ gm, made }) {
  const { path, unhurt } = made.track;
  const changes = { [`${path}.max`]: HEALTH, [`${path}.value`]: unhurt };
  // Pathfinder cuts a new value down to the old maximum, so the update is made twice.
  for (const update of [changes, changes]) {
    await gm.evaluate(
      async ([id, data]) => void (await canvas.scene.tokens.get(id).actor.update(data)),
      [made.token, update],
    );
  }
}

async function landBlast(table) {
  const { gm, player, made } = table;
  made.track = HEALTH_TRACKS[await gm.evaluate(() => game.system.id)];
  if (made.track) await fillInSheet(table);
  const weapon = { name: BLAST_NAME, damage: DAMAGE, radius: 1 };
  await send(gm, "landBlast", { spot: { ...SOLDIER_CENTRE, elevation: 0 }, weapon });
  for (const page of [gm, player]) {
    await findCard(page)
      .locator("td b", { hasText: String(DAMAGE) })
      .waitFor({ state: "attached" });
  }
  const gmButtons = findCard(player).locator("[data-card^=apply], [data-card=undoBlast]");
  if ((await gmButtons.count()) > 0) throw new Error("The player is offered the GM's buttons.");
}

async function applyDamage(table) {
  const { gm, made } = table;
  if (!made.track) throw new StepSkipped("Dig In has no adapter of its own for this game system.");
  made.healthBefore = await readHealthAsGm(table);
  await pressOnCard(findCard(gm), "apply");
  await findCard(gm).locator("td .fa-check").waitFor({ state: "attached" });
  const health = await readHealthAsGm(table);
  if (health === made.healthBefore) throw new Error(`${made.track.path}.value is still ${health}.`);
  await expectForBoth(table, `${made.track.path}.value`, health, readHealth, made);
}

async function undoBlast(table) {
  const { gm, player, made } = table;
  await pressOnCard(findCard(gm), "undoBlast");
  if (made.track) await expectForBoth(table, `${made.track.path}.value`, made.healthBefore, readHealth, made);
  for (const page of [gm, player]) await findCard(page).waitFor({ state: "detached" });
}

export const DAMAGE_STEPS = {
  "Both see a blast's damage on its card, and only the GM has its buttons": landBlast,
  "Apply puts the damage on the player's sheet": applyDamage,
  "Undo gives back any damage, and removes the card for both": undoBlast,
};
