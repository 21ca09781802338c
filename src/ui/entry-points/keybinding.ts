import { fullKey } from "../../foundry/i18n.js";
import { MODULE_ID } from "../../foundry/module.js";
import { findMainWindow } from "../framework/main-window.js";
import { createTabPage, findLastUsedTabId, listOfferedTabs } from "../framework/tabs.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { requireViewedScene } from "../framework/viewport.js";

/** Foundry's type declarations require an enum member for a modifier key, although game systems pass a string. */
type ModifierKey = foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS;

/** Closes the main window, or opens it at the tab that was used last. */
async function toggleMainWindow(): Promise<void> {
  const mainWindow = findMainWindow();
  if (mainWindow) {
    await mainWindow.close();
    return;
  }
  const scene = requireViewedScene();
  await (createTabPage(scene, findLastUsedTabId()) ?? createTabPage(scene, listOfferedTabs(scene)[0]?.id))?.show();
  // The focus must move into the window, because outside it Foundry uses the Tab key to cycle through tokens.
  findMainWindow()?.findFrame()?.querySelector<HTMLElement>("[aria-selected=true]")?.focus();
}

export function addKeybinding(): void {
  game.keybindings.register(MODULE_ID, "toggleWindow", {
    name: fullKey("Keybinding.name"),
    hint: fullKey("Keybinding.hint"),
    editable: [{ key: "KeyG", modifiers: ["Shift" as ModifierKey] }],
    onDown() {
      void tryOrWarn(toggleMainWindow);
      return true;
    },
  });
}
