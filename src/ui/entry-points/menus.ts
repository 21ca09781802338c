import { fullKey } from "../../foundry/i18n.js";
import { MODULE_ID } from "../../foundry/module.js";
import { handlePress } from "../framework/gesture.js";
import { ReadyMadePage } from "../ready-made/ready-made-page.js";
import { ReferencePage } from "../reference/reference.js";
import { cleanUpWorld } from "./clean-up.js";
import { listOwnTools, openOnViewedScene } from "./scene-controls.js";

type MenuLabels = Record<"name" | "label" | "hint", string>;

/**
 * Adds a button to the settings. Foundry requires a window class for such a button, so this one gets a class that only
 * runs the action.
 */
function addMenu(key: string, icon: string, labels: MenuLabels, restricted: boolean, run: () => unknown): void {
  class Launcher extends foundry.applications.api.ApplicationV2 {
    override render(): Promise<this> {
      void handlePress({ key }, run);
      return Promise.resolve(this);
    }
  }
  game.settings.registerMenu(MODULE_ID, key, {
    ...labels,
    icon: `fa-solid fa-${icon}`,
    type: Launcher,
    restricted,
  });
}

export function addMenus(runSelfCheck: () => Promise<unknown>): void {
  const addButton = (
    key: "reference" | "readyMade" | "selfCheck" | "cleanUp",
    icon: string,
    run: () => unknown,
  ): void => {
    const labels: MenuLabels = {
      name: fullKey(`Menu.${key}.name`),
      label: fullKey(`Menu.${key}.label`),
      hint: fullKey(`Menu.${key}.hint`),
    };
    addMenu(key, icon, labels, key !== "reference", run);
  };
  addButton("reference", "book", () => new ReferencePage().show());
  addButton("readyMade", "map", () => new ReadyMadePage().show());
  addButton("selfCheck", "stethoscope", runSelfCheck);
  addButton("cleanUp", "broom", cleanUpWorld);
}

/**
 * Adds the tools to the settings if the canvas is off, because the scene controls then do nothing. This must run after
 * `init`, since Foundry's own settings cannot be read earlier.
 */
export function addToolsWithoutCanvas(): void {
  if (!game.settings.get("core", "noCanvas")) return;
  for (const tool of listOwnTools()) {
    const name = fullKey(`Tool.${tool.name}`);
    const labels: MenuLabels = { name, label: name, hint: fullKey("Menu.noCanvas") };
    addMenu(tool.name, tool.icon, labels, false, () => {
      openOnViewedScene(tool.open);
    });
  }
}
