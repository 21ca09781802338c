// Sets the scene for the sitrep tests, and reads what a user is shown of it.
import { expect } from "vitest";
import { idFor } from "./harness.js";
import { press, send, spotAt, textOf, type, windowOf } from "./parts.js";

export const FORTIFY = { Gate: { i: 7, j: 5 }, Well: { i: 3, j: 7 }, Barn: { i: 8, j: 13 } };
export const HOLDOUT = { Reactor: { i: 6, j: 9 } };

/** Makes a combat of these tokens, unlinked as Foundry's are, and gives its id. */
export async function makeCombat(gm, names, { scene = "Farm", ...data } = {}) {
  const id = await gm.evaluate(
    async ([sceneId, tokens, fields]) => {
      const combat = await Combat.create({ active: true, ...fields });
      const entry = (tokenId) => ({ tokenId, sceneId, actorId: game.scenes.get(sceneId).tokens.get(tokenId).actorId });
      await combat.createEmbeddedDocuments("Combatant", tokens.map(entry));
      return combat.id;
    },
    [idFor(scene), names.map(idFor), data],
  );
  await gm.table.settle();
  return id;
}

export async function changeCombat(client, id, changes) {
  await client.evaluate(async ([combat, data]) => void (await game.combats.get(combat).update(data)), [id, changes]);
  await client.table.settle();
}

/** Starts a sitrep in round 1 of a combat of `fighters`, or with none if they are null. */
export async function begin(
  gm,
  { mode = "fortify", duration = "long", pcs = 4, fighters = ["Sergeant", "Raider 1"] } = {},
) {
  await send(gm, "briefSitrep", { changes: { mode, duration, stakes: "The farm." } });
  const objectives = {};
  for (const [name, place] of Object.entries(mode === "fortify" ? FORTIFY : HOLDOUT)) {
    const size = mode === "fortify" ? 1 : 3;
    objectives[name] = await send(gm, "placeObjective", { name, size, spot: await spotAt(gm, place) });
  }
  const combat = fighters ? await makeCombat(gm, fighters) : undefined;
  if (combat) await gm.evaluate(async (id) => void (await game.combats.get(id).startCombat()), combat);
  await send(gm, "startSitrep", { pcs, combat });
  return { combat, objectives };
}

/** Puts Size 1 tokens, by name, on spaces. A place may carry other changes, such as `hidden`. */
export async function put(gm, places) {
  const updates = [];
  for (const [name, { i, j, ...changes }] of Object.entries(places)) {
    updates.push({ name, changes, centre: i === undefined ? null : await gm.centre({ i, j }) });
  }
  await gm.evaluate(async (all) => {
    const scene = game.scenes.active;
    const data = all.map(({ name, changes, centre }) => {
      const token = scene.tokens.getName(name);
      const { width, height } = token.getSize();
      return { _id: token.id, ...(centre && { x: centre.x - width / 2, y: centre.y - height / 2 }), ...changes };
    });
    await scene.updateEmbeddedDocuments("Token", data);
  }, updates);
  await gm.table.settle();
}

export const shows = (locator) => expect.poll(() => textOf(locator));
export const boardOf = (client) => windowOf(client, "scoreboard");
export const scoreOf = (client) => shows(boardOf(client).getByRole("progressbar"));
export const lastWarning = (client) => expect.poll(async () => (await client.notifications("warn")).at(-1));

/** Opens the GM's part of the scoreboard. */
export async function toolsOf(gm) {
  const tools = boardOf(gm).locator("details");
  if (!(await tools.evaluate(({ open }) => open))) await tools.locator("summary").click();
  return tools;
}

/** Answers the question on screen, and gives its text. */
export async function answer(client, button) {
  const question = windowOf(client, "ask");
  await question.waitFor();
  const text = await textOf(question.locator(".window-content p"));
  await press(question.locator(".window-content"), button);
  await client.table.settle();
  return text;
}

export const formOf = (client, name) => windowOf(client, "rolls").getByRole("group", { name, exact: true });

/** Rolls for a token in its contest. A `total` is typed first, where the system has none to read. */
export async function rollFor(client, name, die, total) {
  const form = formOf(client, name);
  if (total) await type(form.getByLabel("Skill total"), String(total));
  await client.rolls(die);
  await form.getByRole("button", { name: "Roll", exact: true }).click();
  await client.table.settle();
}

/** Undoes the event that reads so, and gives what the GM was told first. */
export async function undo(gm, text) {
  await press((await toolsOf(gm)).locator(".dig-in-event", { hasText: text }), "Undo this event");
  return answer(gm, "Undo this event");
}

export async function retreat(gm) {
  await press(await toolsOf(gm), "Call the retreat");
  return answer(gm, "Call the retreat");
}
