// This file decides which changes redraw which of the open panels.
import { onChange } from "../../state/changes.js";
import { listOpenPanels } from "./panel-window.js";
import type { PanelLayout } from "./panel.js";

function refreshPanelsWhere(isAffected: (layout: PanelLayout) => boolean): void {
  for (const panel of listOpenPanels()) if (isAffected(panel.layout)) panel.refresh();
}

/** Each of these hooks redraws the panels that declare the matching dependency. */
const DEPENDENCY_BY_HOOK = {
  updateActor: "sheets",
  createActor: "actors",
  deleteActor: "actors",
  updateToken: "moves",
  createWall: "walls",
  updateWall: "walls",
  deleteWall: "walls",
  controlToken: "selection",
  targetToken: "selection",
  updateCombat: "turn",
} as const;

export function watchPanelDependencies(): void {
  onChange((change) => {
    const { scene, kind } = change;
    const isOptional = kind === "occupants" || kind === "headcounts";
    for (const panel of listOpenPanels()) {
      const { scene: panelScene = scene, dependsOn } = panel.layout;
      if (panelScene !== scene || (isOptional && !dependsOn.includes(kind))) continue;
      if (kind === "headcounts") panel.refreshSlots(change.zones);
      else panel.refresh();
    }
  });
  for (const hook of ["canvasReady", "deleteScene"] as const) {
    Hooks.on(hook, () => {
      refreshPanelsWhere(() => true);
    });
  }
  for (const [hook, dependency] of Object.entries(DEPENDENCY_BY_HOOK)) {
    Hooks.on(hook as keyof typeof DEPENDENCY_BY_HOOK, () => {
      refreshPanelsWhere(({ dependsOn }) => dependsOn.includes(dependency));
    });
  }
}
