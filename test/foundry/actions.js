// The steps use these helpers to act in a user's page. Buttons are found by their data, so any language will do.

/** Dig In takes a second click that comes sooner than this for part of a double click. */
const BETWEEN_CLICKS_MS = 400;

/** A step throws this when the world has nothing to try it on. */
export class StepSkipped extends Error {}

export const windowOf = (page, kind) => page.locator(`.dig-in-window[data-panel="${kind}"]`);

export const open = (page, tool) => page.evaluate((name) => game.modules.get("dig-in").api.open(name), tool);

export const close = (window) => window.locator("[data-action=close]").dispatchEvent("click");

export async function press(within, action) {
  await within.locator(`[data-do=${action}]`).first().click();
  await within.page().waitForTimeout(BETWEEN_CLICKS_MS);
}

/** The click is sent straight to the button, because the sidebar may be collapsed or on another tab. */
export async function pressOnCard(card, action) {
  await card.locator(`[data-card=${action}]`).dispatchEvent("click");
  await card.page().waitForTimeout(BETWEEN_CLICKS_MS);
}

export async function type(field, text) {
  await field.click();
  await field.press("ControlOrMeta+a");
  await field.pressSequentially(text);
  await field.press("Tab");
}

/** Sends a command for the scene in view, and returns its result. */
export const send = (page, command, args) =>
  page.evaluate((order) => game.modules.get("dig-in").api.send(canvas.scene, ...order), [command, args]);

/** Waits until `test(api, scene, argument)` holds in a page. */
export const until = (page, test, argument) =>
  page.waitForFunction(`(${test})(game.modules.get("dig-in").api, canvas.scene, ${JSON.stringify(argument)})`);

/**
 * Waits until `read(scene, argument)` gives the expected value for both the GM and the player. Otherwise it throws an
 * error that says who found what.
 */
export async function expectForBoth({ gm, player }, what, expected, read, argument) {
  const reading = `JSON.stringify((${read})(canvas.scene, ${JSON.stringify(argument)}))`;
  const wanted = JSON.stringify(expected);
  for (const [who, page] of Object.entries({ GM: gm, player })) {
    await page.waitForFunction(`${reading} === ${JSON.stringify(wanted)}`).catch(async (cause) => {
      throw new Error(`${what}, for the ${who}: expected ${wanted}, found ${await page.evaluate(reading)}.`, { cause });
    });
  }
}
