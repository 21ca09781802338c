import { fullKey } from "../../foundry/i18n.js";
import { MODULE_ID } from "../../foundry/module.js";
import { BlastWindow } from "../fighting/blast-window.js";
import { MODULE_ICON } from "../framework/element.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { requireViewedScene } from "../framework/viewport.js";
import { LibraryWindow } from "../library/library-window.js";
import { openBoard } from "../preparation/board-window.js";
import { openSitrep } from "../sitrep/open.js";
import { ZonesWindow } from "../sitrep/setup/zones-window.js";
import { WavesWindow } from "../sitrep/waves-window.js";
import { Builder } from "../works/planning/builder.js";
import { WorksList } from "../works/works-list.js";

/** These windows have a button among the token controls. */
export const TOOLS = {
  builder: { icon: MODULE_ICON, open: (scene: Scene): unknown => new Builder(scene).show() },
  works: { icon: "shield-halved", open: (scene: Scene): unknown => new WorksList(scene).show() },
  sitrep: { icon: "flag", open: openSitrep },
};
export type Tool = keyof typeof TOOLS;

/** These windows can be opened through the API. */
export const WINDOWS = {
  ...TOOLS,
  board: { open: openBoard },
  library: { open: (scene: Scene): unknown => new LibraryWindow(scene).show() },
  waves: { open: (scene: Scene): unknown => new WavesWindow(scene).show() },
  zones: { open: (scene: Scene): unknown => new ZonesWindow(scene).show() },
  blast: { open: (scene: Scene): unknown => new BlastWindow(scene).show() },
};

export function openTool(tool: keyof typeof WINDOWS): void {
  void tryOrWarn(() => WINDOWS[tool].open(requireViewedScene()));
}

export function addSceneControls(): void {
  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    if (!tokens) return;
    for (const tool of Object.keys(TOOLS) as Tool[]) {
      const name = `${MODULE_ID}-${tool}`;
      tokens.tools[name] = {
        name,
        title: fullKey(`Tool.${tool}`),
        icon: `fa-solid fa-${TOOLS[tool].icon}`,
        order: Object.keys(tokens.tools).length + 1,
        button: true,
        onChange: () => {
          openTool(tool);
        },
      };
    }
  });
}
