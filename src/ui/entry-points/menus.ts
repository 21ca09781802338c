import { MODULE_ID } from "../../foundry/module.js";
import { attempt, withWindows } from "../framework/try-or-warn.js";

/** A button in the settings. Foundry wants a window's class for it; this one only does the deed. */
function addMenu(key: "reference" | "sample" | "selfCheck" | "cleanUp", icon: string, run: () => void): void {
  class Launcher extends foundry.applications.api.ApplicationV2 {
    override render(): Promise<this> {
      run();
      return Promise.resolve(this);
    }
  }
  game.settings.registerMenu(MODULE_ID, key, {
    name: `DIGIN.Menu.${key}.name`,
    label: `DIGIN.Menu.${key}.label`,
    hint: `DIGIN.Menu.${key}.hint`,
    icon: `fa-solid fa-${icon}`,
    type: Launcher,
    restricted: key !== "reference",
  });
}

export function addMenus(selfCheck: () => Promise<unknown>): void {
  addMenu("reference", "book", () => {
    withWindows(({ openReference }) => openReference());
  });
  addMenu("sample", "map", () => {
    withWindows(({ makeSample }) => makeSample());
  });
  addMenu("selfCheck", "stethoscope", () => void attempt(selfCheck));
  addMenu("cleanUp", "broom", () => {
    withWindows(({ cleanUp }) => cleanUp());
  });
}
