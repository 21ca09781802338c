// Sets the scenes that the tests of users' reports begin from.
import { idFor } from "./harness.js";
import { read, send, spotAt, textOf, windowOf } from "./parts.js";

export const FOXHOLE = { blueprint: "foxhole" };
export const TRENCH = { blueprint: "trench" };
export const TRAPPED_HOUSE = {
  blueprint: "house",
  building: { cover: 12, capacity: 4 },
  addons: { "grenade-traps": 2 },
};

export const d100 = (roll, target = 40) => ({ dice: "d100", roll, target, bonus: 0 });

/** Places a site, which runs east from `place`. Gives its id. */
export const site = async (gm, name, plan, place, more) =>
  send(gm, "placeWork", { name, plan, spot: await spotAt(gm, place), ...more });

export const finished = (gm, name, plan, place, more) => site(gm, name, plan, place, { finished: true, ...more });

export const objective = async (gm, name, place, more) =>
  send(gm, "placeObjective", { name, spot: await spotAt(gm, place), ...more });

/** Starts a sitrep for four PCs, which waits for a combat. */
export async function startSitrep(gm, mode = "fortify", duration = "long") {
  await send(gm, "briefSitrep", { changes: { mode, duration } });
  await send(gm, "startSitrep", { pcs: 4 });
}

/** Runs `action(scene, argument)` in a client on the scene in view, and waits for what follows from it. */
export async function onScene(client, action, argument) {
  const result = await client.evaluate(`(${action})(canvas.scene ?? game.scenes.active, ${JSON.stringify(argument)})`);
  await client.table.settle();
  return result;
}

/** A seeded token is given by its name, and any other by its id. */
export const change = (client, token, changes) =>
  onScene(client, async (scene, [id, data]) => void (await scene.tokens.get(id).update(data, { animate: false })), [
    idFor(token),
    changes,
  ]);

/** Puts a token of one space in a space of the square grid, without a drag. */
export const put = (client, token, { i, j }, more) => change(client, token, { x: j * 100, y: i * 100, ...more });

export const encounter = (gm, ...names) =>
  onScene(
    gm,
    async (scene, ids) => {
      const combat = await Combat.create({ scene: scene.id, active: true });
      const combatants = ids.map((id) => ({ tokenId: id, sceneId: scene.id, actorId: scene.tokens.get(id).actorId }));
      await combat.createEmbeddedDocuments("Combatant", combatants);
    },
    names.map(idFor),
  );

/** For `edit`: every actor's totals have been typed already. */
export function withSkills(world) {
  for (const actor of world.actors) actor.flags["dig-in"] = { skills: { athletics: 40, awareness: 40 } };
}

export const workNamed = async (client, name) => (await read(client, "worksOf")).find((work) => work.name === name);

export const scoreOn = (client) => textOf(windowOf(client, "scoreboard").getByRole("progressbar"));

/** The code that a command is refused with, or null. */
export const refusalOf = (client, name, args) =>
  onScene(
    client,
    (scene, order) =>
      game.modules
        .get("dig-in")
        .api.send(scene, ...order)
        .then(
          () => null,
          ({ code }) => code,
        ),
    [name, args],
  );

export const closeWindows = async (client) => {
  await client.evaluate(() => document.querySelectorAll('[aria-label="Close Window"]').forEach((x) => x.click()));
  await client.table.settle();
};

/** Opens a work's window from the list of the scene's works. */
export async function openWork(client, name) {
  await client.control("dig-in-works").click();
  await windowOf(client, "works").locator("[data-do=open]", { hasText: name }).click();
  await client.table.settle();
  await windowOf(client, "works").getByRole("button", { name: "Close Window" }).dispatchEvent("click");
  return windowOf(client, "work");
}
