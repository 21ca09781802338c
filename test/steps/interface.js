// Finds the parts of Dig In's interface, works them, and reads what they show.
import { expect } from "vitest";

/**
 * Finds the window that is showing a panel of this kind: "builder", "plan", "works", "work", "character", "hit",
 * "rolls", "setup", "running", "scoreboard", "ask" and so on.
 */
export const windowOf = ({ page }, kind) => page.locator(`.dig-in-window[data-panel="${kind}"]`);

/** Finds the panel alone, without its window's title and tabs. */
export const panelOf = (client, kind) => windowOf(client, kind).locator(".dig-in-body");

export const mainWindowOf = ({ page }) => page.locator(".dig-in-main-window");

/** Presses a tab of the main window, and then one of the tab's pages if that is given. */
export async function goTo(client, tab, pageName) {
  await mainWindowOf(client).getByRole("tab", { name: tab }).click();
  await client.table.settle();
  if (pageName) await press(mainWindowOf(client).locator(".dig-in-pages"), pageName);
  await client.table.settle();
}

export async function goBack(client) {
  await press(mainWindowOf(client).locator(".dig-in-navigation"), "Back");
  await client.table.settle();
}

/** "work", "note", "opening", "interact", "round" or "closing". */
export const cardsOf = ({ page }, kind) => page.locator(`#chat .dig-in-${kind}-card`);

export const press = (within, name) => within.getByRole("button", { name }).click();

export const roll = (within) => within.getByRole("button", { name: "Roll", exact: true }).click();

export const textOf = async (locator) => (await locator.allInnerTexts()).join("\n").replace(/\s+/g, " ").trim();

export const shows = (locator) => expect.poll(() => textOf(locator));

/** Clicks in a field, selects what is there, and types over it. */
export async function startTyping(field, text) {
  const { keyboard } = field.page();
  await field.click();
  await keyboard.press("ControlOrMeta+a");
  await (text ? keyboard.type(text) : keyboard.press("Backspace"));
}

/** Types over a field, and leaves it by Tab. */
export async function type(field, text) {
  await startTyping(field, text);
  await field.page().keyboard.press("Tab");
}

/** Picks the option of a list whose label starts so. */
export async function choose(list, start) {
  await list.selectOption(await list.locator("option", { hasText: start }).first().getAttribute("value"));
}

/** What the badge or marker on a token says, or null if it has none. */
export async function markOn(client, name) {
  const { id } = await client.token(name);
  const mark = client.page.locator(`.dig-in-frame[data-token="${id}"]:not([hidden]) > *`);
  return (await mark.count()) ? mark.getAttribute("aria-label") : null;
}

/** The marks of one kind on a user's map ("trap", "grenade" or "site"), as "x,y label". */
export const pinsOn = ({ page }, kind) =>
  page
    .locator(`.dig-in-pin.dig-in-${kind}`)
    .evaluateAll((pins) =>
      pins.map(({ style, ariaLabel }) => `${parseInt(style.left)},${parseInt(style.top)} ${ariaLabel}`),
    );

export const figuresIn = (window) => textOf(window.locator("[data-figure] dd"));

export const sumIn = (within) => textOf(within.locator(".dig-in-sum"));

/**
 * Opens "builder", "works", "enemy" or "sitrep" from the scene controls. It waits for the window, as a step that
 * measures the page does not wait by itself.
 */
export async function openTool(client, tool) {
  await client.control(`dig-in-${tool}`).click();
  await client.table.settle();
}

/** Presses one of Dig In's buttons on a token's HUD, and closes the HUD. */
export async function hudAction(client, token, name) {
  await press(await client.openHud(token), name);
  await client.table.settle();
  await client.evaluate(() => canvas.tokens.hud.close());
}

/** The labels of Dig In's buttons on a token's HUD, but for the one that opens its window. */
export async function hudLabels(client, token) {
  const buttons = (await client.openHud(token)).locator('.dig-in:not([data-dig-in="open"])');
  const labels = await buttons.evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
  await client.evaluate(() => canvas.tokens.hud.close());
  return labels;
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

/** Closes a window, even one that lies under another. */
export async function shut(client, kind) {
  await windowOf(client, kind).getByRole("button", { name: "Close Window" }).dispatchEvent("click");
  await windowOf(client, kind).waitFor({ state: "detached" });
}

export const closeWindows = async (client) => {
  await client.evaluate(() => document.querySelectorAll('[aria-label="Close Window"]').forEach((x) => x.click()));
  await client.table.settle();
};

/** Answers the question on screen, and gives its text. */
export async function answer(client, button) {
  const question = windowOf(client, "ask");
  await question.waitFor();
  const text = await textOf(question.locator(".window-content p"));
  await press(question.locator(".window-content"), button);
  await client.table.settle();
  return text;
}

export const lastWarning = (client) => expect.poll(async () => (await client.notifications("warn")).at(-1));

export async function expectNoWarnings(...clients) {
  for (const client of clients) expect(await client.notifications("warn")).toEqual([]);
}

/** The faces of a client's dice that have not been rolled. */
export const diceLeft = (client) => client.evaluate(() => [...globalThis.practiceTable.env.dice]);

/** Each message that a user is shown, as "id text". */
export const chatOf = ({ page }) =>
  page
    .locator("#chat .chat-message")
    .evaluateAll((all) =>
      all.map((one) =>
        `${one.dataset.messageId} ${one.querySelector(".message-content").textContent}`.replace(/\s+/g, " ").trim(),
      ),
    );

/** Stands in for Dice So Nice on a client. Gives the way to read what it was asked to show, as `[total, users]`. */
export async function withDiceSoNice(client) {
  await client.evaluate(() => {
    const shown = [];
    game.dice3d = {
      shown,
      showForRoll: async ({ total }, _user, synchronize, users) => void shown.push([total, synchronize && users]),
    };
  });
  return () => client.evaluate(() => game.dice3d.shown);
}

/** Lists the kind of panel that each of a user's Dig In windows is showing. */
export const openWindows = ({ page }) =>
  page.locator(".dig-in-window").evaluateAll((all) => all.map(({ dataset }) => dataset.panel));

/** Runs in the page. A press or a drag is one gesture, and so is filling in a field or picking from a list. */
export function recordGestures() {
  globalThis.gestures = [];
  const note = (deed, { ariaLabel, name, value, textContent }) =>
    globalThis.gestures.push(`${deed} ${ariaLabel || (name ? `${name} ${value}` : textContent.trim().split("\n")[0])}`);
  const hear = (type, listener) => document.addEventListener(type, ({ target }) => listener(target), true);
  hear("pointerdown", (target) => note("press", target.closest("button, input, [draggable=true]") ?? target));
  hear("change", (target) => target.matches("[type=text], textarea, select") && note("fill in", target));
}
