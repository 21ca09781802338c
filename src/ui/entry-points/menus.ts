import { fullKey } from "../../foundry/i18n.js";
import { MODULE_ID } from "../../foundry/module.js";
import { act } from "../framework/gesture.js";
import { Reference } from "../reference/reference.js";
import { makeSample } from "../sample/sample-scene.js";
import { cleanUp } from "./clean-up.js";
import { openTool, TOOLS, type Tool } from "./scene-controls.js";

type Words = Record<"name" | "label" | "hint", string>;

/**
 * Adds a button to the settings. Foundry requires a window class for such a button, so this one gets a class that only
 * runs the action.
 */
function addMenu(key: string, icon: string, labels: Words, restricted: boolean, run: () => unknown): void {
  class Launcher extends foundry.applications.api.ApplicationV2 {
    override render(): Promise<this> {
      void act({ key }, run);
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
  const addButton = (key: "reference" | "sample" | "selfCheck" | "cleanUp", icon: string, run: () => unknown): void => {
    const labels: Words = {
      name: fullKey(`Menu.${key}.name`),
      label: fullKey(`Menu.${key}.label`),
      hint: fullKey(`Menu.${key}.hint`),
    };
    addMenu(key, icon, labels, key !== "reference", run);
  };
  addButton("reference", "book", () => new Reference().show());
  addButton("sample", "map", makeSample);
  addButton("selfCheck", "stethoscope", runSelfCheck);
  addButton("cleanUp", "broom", cleanUp);
}

/**
 * Adds the tools to the settings if the canvas is off, because the scene controls then do nothing. This must run after
 * `init`, since Foundry's own settings cannot be read earlier.
 */
export function addToolsWithoutCanvas(): void {
  if (!game.settings.get("core", "noCanvas")) return;
  for (const tool of Object.keys(TOOLS) as Tool[]) {
    const name = fullKey(`Tool.${tool}`);
    const labels: Words = { name, label: name, hint: fullKey("Menu.noCanvas") };
    addMenu(tool, TOOLS[tool].icon, labels, false, () => {
      openTool(tool);
    });
  }
}
