// This file decides which changes redraw which of the open windows.
import { onChange } from "../../state/changes.js";
import { type Layout, openPanels } from "./panel.js";

function refreshWhere(isAffected: (layout: Layout) => boolean): void {
  for (const panel of openPanels()) if (isAffected(panel.layout)) panel.refresh();
}

/** Each of these hooks redraws the windows that declare the matching dependency. */
const DEPENDENCY_BY_HOOK = { updateActor: "sheets", updateToken: "moves", controlToken: "selection" } as const;

export function keepPanelsCurrent(): void {
  onChange(({ scene, kind }) => {
    const isOptional = kind === "occupants" || kind === "headcounts";
    refreshWhere(
      ({ scene: panelScene = scene, dependsOn }) => panelScene === scene && (!isOptional || dependsOn.includes(kind)),
    );
  });
  for (const hook of ["canvasReady", "deleteScene"] as const) {
    Hooks.on(hook, () => {
      refreshWhere(() => true);
    });
  }
  for (const [hook, dependency] of Object.entries(DEPENDENCY_BY_HOOK)) {
    Hooks.on(hook as keyof typeof DEPENDENCY_BY_HOOK, () => {
      refreshWhere(({ dependsOn }) => dependsOn.includes(dependency));
    });
  }
}
