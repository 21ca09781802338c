// Steps that the tests of the game systems share. The doubles say how to drive them, in test/table/systems/.
import { expect } from "vitest";
import { press, read, send, spotAt, textOf } from "./parts.js";

/** One of the system's own prompts. */
export const promptOf = ({ page }, name) => page.locator(`dialog[aria-label="${name}"]`);

export const roll = (within) => within.getByRole("button", { name: "Roll", exact: true }).click();

export const sumIn = (within) => textOf(within.locator(".dig-in-sum"));

/** The newest chat card with this text. */
export const cardWith = ({ page }, text) => page.locator("#chat .chat-message", { hasText: text }).last();

export const actorOf = (table, name) => table.world.actors.find((actor) => actor.name === name);

export async function changeActor(client, name, changes) {
  await client.evaluate(([who, all]) => void game.actors.getName(who).update(all), [name, changes]);
  await client.table.settle();
}

export async function toggleStatus(client, name, status) {
  await client.evaluate(
    async ([who, id]) => void (await canvas.scene.tokens.getName(who).actor.toggleStatusEffect(id)),
    [name, status],
  );
  await client.table.settle();
}

/** Puts tokens in spaces, as `{ Gunner: { i: 5, j: 5 } }`. */
export async function arrange(gm, spaces) {
  for (const [name, space] of Object.entries(spaces)) {
    const [{ id, x, y, centre }, to] = [await gm.token(name), await gm.centre(space)];
    const corner = { x: Math.round(x + to.x - centre.x), y: Math.round(y + to.y - centre.y) };
    await gm.evaluate(async ([token, at]) => void (await canvas.scene.tokens.get(token).update(at)), [id, corner]);
  }
  await gm.table.settle();
}

export const placeWork = async (gm, name, plan, space, more) =>
  send(gm, "placeWork", { name, plan, spot: await spotAt(gm, space), ...more });

/** Finishes the first work, whose pool must cover its cost. */
export const finish = async (client) => send(client, "finishWork", { work: (await read(client, "worksOf"))[0].id });

export const testsOf = async (client) =>
  (await read(client, "worksOf"))[0].progress.tests.map(({ name, check, dos }) => ({ name, ...check, dos }));

/** Presses a weapon's button on a token's sheet, and closes the sheet. */
export async function useWeapon(client, token, weapon) {
  const sheet = await client.openSheet(token);
  await press(sheet, weapon);
  await client.closeWindow(sheet);
}

/** Picks an entry of a Dark Heresy card's menu. */
export async function fromMenu(client, card, entry) {
  await card.click({ button: "right" });
  await press(promptOf(client, "Card"), entry);
  await client.table.settle();
}

/** Picks the option of a list whose label starts so. */
export async function choose(list, start) {
  await list.selectOption(await list.locator("option", { hasText: start }).first().getAttribute("value"));
}

export async function expectNoWarnings(...clients) {
  for (const client of clients) expect(await client.notifications("warn")).toEqual([]);
}
