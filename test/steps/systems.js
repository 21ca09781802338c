// Works the game systems' doubles, which are in test/table/systems/.
import { press } from "./interface.js";

/** One of the system's own prompts. */
export const promptOf = ({ page }, name) => page.locator(`dialog[aria-label="${name}"]`);

/** The newest chat card with this text. */
export const cardWith = ({ page }, text) => page.locator("#chat .chat-message", { hasText: text }).last();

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
