// Finds the parts of Dig In's interface, and does the steps that many tests begin with.
import { onTestFinished, expect } from "vitest";
import { openTable } from "./harness.js";

/** A table that is closed after the test, which fails on any console error. */
export async function tableFor(options, ...logins) {
  const table = await openTable(options);
  onTestFinished(async () => {
    await table.close();
    expect(table.errors).toEqual([]);
  });
  const clients = [];
  for (const login of logins) clients.push(await table.join(login));
  return [table, ...clients];
}

/** "builder", "plan", "works", "work", "character", "hit", "breach", "rolls", "setup", "scoreboard", "ask" and so on. */
export const windowOf = ({ page }, kind) => page.locator(`.dig-in-window:is(#dig-in-${kind}, [id^="dig-in-${kind}-"])`);

/** "work", "note", "opening", "interact", "round" or "closing". */
export const cardsOf = ({ page }, kind) => page.locator(`#chat .dig-in-${kind}-card`);

export const press = (within, name) => within.getByRole("button", { name }).click();

export const textOf = async (locator) => (await locator.allInnerTexts()).join("\n").replace(/\s+/g, " ").trim();

/** Types into a field and leaves it. */
export async function type(field, text) {
  await field.fill(text);
  await field.blur();
}

/** What the badge or marker on a token says, or null if it has none. */
export async function markOn(client, name) {
  const { id } = await client.token(name);
  const mark = client.page.locator(`.dig-in-frame[data-token="${id}"]:not([hidden]) > *`);
  return (await mark.count()) ? mark.getAttribute("aria-label") : null;
}

/** Opens "builder", "works" or "sitrep" from the scene controls. */
export const openTool = (client, tool) => client.control(`dig-in-${tool}`).click();

/** Presses one of Dig In's buttons on a token's HUD, and closes the HUD. */
export async function hudAction(client, token, name) {
  await press(await client.openHud(token), name);
  await client.table.settle();
  await client.evaluate(() => canvas.tokens.hud.close());
}

/** Opens Dig In from a character's own sheet, which it then closes. */
export async function fromSheet(client, token) {
  const sheet = await client.openSheet(token);
  await client.pressHeaderButton(sheet, "Dig In");
  await windowOf(client, "character").waitFor();
  await client.evaluate(
    (id) => document.querySelector(`#${id} [aria-label="Close Window"]`).click(),
    await sheet.getAttribute("id"),
  );
  return windowOf(client, "character");
}

/** Sends a command through the API, to set a scene. Gives the id of what it made. */
export async function send(client, name, args) {
  const id = await client.evaluate(
    ([command, given]) => game.modules.get("dig-in").api.send(canvas.scene ?? game.scenes.active, command, given),
    [name, args],
  );
  await client.table.settle();
  return id;
}

/** Reads "worksOf", "sitrepOf" or "requestsOf" from the API. */
export const read = (client, what) =>
  client.evaluate((name) => game.modules.get("dig-in").api[name](canvas.scene ?? game.scenes.active), what);

export const spotAt = async (client, place) => ({ ...(await client.centre(place)), elevation: 0 });
