import { fullKey } from "../../foundry/i18n.js";
import { MODULE_ID } from "../../foundry/module.js";
import { act } from "../framework/gesture.js";
import { Reference } from "../reference/reference.js";
import { makeSample } from "../sample/sample-scene.js";
import { cleanUp } from "./clean-up.js";
import { openTool, TOOLS, type Tool } from "./scene-controls.js";

type Words = Record<"name" | "label" | "hint", string>;

/** A button in the settings. Foundry wants a window's class for it; this one only does the deed. */
function addMenu(key: string, icon: string, words: Words, restricted: boolean, run: () => unknown): void {
  class Launcher extends foundry.applications.api.ApplicationV2 {
    override render(): Promise<this> {
      void act({ key }, run);
      return Promise.resolve(this);
    }
  }
  game.settings.registerMenu(MODULE_ID, key, {
    ...words,
    icon: `fa-solid fa-${icon}`,
    type: Launcher,
    restricted,
  });
}

export function addMenus(selfCheck: () => Promise<unknown>): void {
  const add = (key: "reference" | "sample" | "selfCheck" | "cleanUp", icon: string, run: () => unknown): void => {
    const words: Words = {
      name: fullKey(`Menu.${key}.name`),
      label: fullKey(`Menu.${key}.label`),
      hint: fullKey(`Menu.${key}.hint`),
    };
    addMenu(key, icon, words, key !== "reference", run);
  };
  add("reference", "book", () => new Reference().show());
  add("sample", "map", makeSample);
  add("selfCheck", "stethoscope", selfCheck);
  add("cleanUp", "broom", cleanUp);
}

/** The scene controls do nothing while the canvas is off. Foundry's own settings can be read only after `init`. */
export function addToolsWithoutCanvas(): void {
  if (!game.settings.get("core", "noCanvas")) return;
  for (const tool of Object.keys(TOOLS) as Tool[]) {
    const name = fullKey(`Tool.${tool}`);
    const words: Words = { name, label: name, hint: fullKey("Menu.noCanvas") };
    addMenu(tool, TOOLS[tool].icon, words, false, () => {
      openTool(tool);
    });
  }
}
