// Which changes redraw which of the open windows.
import { onChange } from "../../state/changes.js";
import { openPanels, type Layout } from "./panel.js";

function refreshWhere(isConcerned: (layout: Layout) => boolean | undefined): void {
  for (const panel of openPanels()) if (isConcerned(panel.layout)) panel.refresh();
}

const HOOKS = {
  canvasReady: () => true,
  deleteScene: () => true,
  updateActor: ({ ignoresSheets }) => !ignoresSheets,
  updateToken: ({ followsMoves }) => followsMoves,
  controlToken: ({ selective }) => selective,
} satisfies Record<string, Parameters<typeof refreshWhere>[0]>;

export function keepPanelsCurrent(): void {
  onChange(({ scene, kind }) => {
    if (kind === "headcounts") return;
    refreshWhere(
      ({ scene: own = scene, ignoresOccupants }) => own === scene && !(ignoresOccupants && kind === "occupants"),
    );
  });
  for (const hook of Object.keys(HOOKS) as (keyof typeof HOOKS)[]) {
    Hooks.on(hook, () => {
      refreshWhere(HOOKS[hook]);
    });
  }
}
