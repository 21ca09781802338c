// Sets the scene for the sitrep tests, and reads what a user is shown of it.
import { send, spotAt } from "./api.js";
import { makeCombat } from "./documents.js";
import { answer, press, shows, textOf, type, windowOf } from "./interface.js";

export const FORTIFY = { Gate: { i: 7, j: 5 }, Well: { i: 3, j: 7 }, Barn: { i: 8, j: 13 } };

export const HOLDOUT = { Reactor: { i: 6, j: 9 } };

export const placeObjective = async (gm, name, place, more) =>
  send(gm, "placeObjective", { name, spot: await spotAt(gm, place), ...more });

/** Starts a sitrep for four PCs, which waits for a combat. */
export async function startSitrep(gm, mode = "fortify", duration = "long") {
  await send(gm, "briefSitrep", { changes: { mode, duration } });
  await send(gm, "startSitrep", { pcs: 4 });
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

export const boardOf = (client) => windowOf(client, "scoreboard");

export const scoreOf = (client) => shows(boardOf(client).getByRole("progressbar"));

export const scoreOn = (client) => textOf(windowOf(client, "scoreboard").getByRole("progressbar"));

/** Opens the page on which the GM corrects the sitrep. */
export async function toolsOf(gm) {
  const tools = windowOf(gm, "running");
  if ((await tools.count()) === 0) await press(boardOf(gm), "Events and corrections");
  await tools.waitFor();
  return tools;
}

/** Chooses a sitrep by its mode, from the setup page. */
export async function chooseSitrep(gm, mode) {
  await press(windowOf(gm, "setup"), "Choose another sitrep");
  await windowOf(gm, "choice").locator(`[data-id="${mode}"]`).click();
  await gm.table.settle();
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

/** Draws a zone of so many spaces each way, from the space `{ i, j }`. */
export const placeZone = async (gm, role, place, side, name) =>
  send(gm, "placeZone", { role, spot: await spotAt(gm, place), columns: side, rows: side, name });

/** Starts a sitrep for four PCs on what is on the map, in round 1 of a new combat. Gives the combat's id. */
export async function fight(gm, changes, fighters = ["Sergeant"]) {
  await send(gm, "briefSitrep", { changes });
  const combat = await makeCombat(gm, fighters, { round: 1, turn: 0 });
  await send(gm, "startSitrep", { pcs: 4, combat });
  return combat;
}

/** Zones A to D, 2 × 2 each, in the corners of a block in the middle of the farm that nobody stands in. */
export const QUADRANTS = { A: { i: 0, j: 6 }, B: { i: 0, j: 14 }, C: { i: 7, j: 8 }, D: { i: 7, j: 14 } };

export async function placeQuadrants(gm) {
  const zones = {};
  for (const [name, place] of Object.entries(QUADRANTS)) zones[name] = await placeZone(gm, "control", place, 2, name);
  return zones;
}

/** The nth space of a quadrant. */
export const inZone = (name, nth = 0) => ({ i: QUADRANTS[name].i + (nth >> 1), j: QUADRANTS[name].j + (nth % 2) });

/** What the labels of the zones on a user's map say. */
export const zonesOn = ({ page }) =>
  page.locator(".dig-in-zone-label").evaluateAll((all) =>
    all.map(({ children }) =>
      [...children]
        .map(({ textContent }) => textContent)
        .filter(Boolean)
        .join(": "),
    ),
  );
