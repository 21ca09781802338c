import { t } from "../../foundry/i18n.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import { isJournalChange, onChange } from "../../state/changes.js";
import { findPreparation } from "../../state/preparation/preparation.js";
import { closePanels } from "../framework/panel-window.js";
import { findViewedScene } from "../framework/viewport.js";
import { isPreparing } from "../next-step/readiness.js";

/**
 * Closes the board and the builder when an attack begins, because everyone needs the map from then on. Players are
 * notified of that and of a lull, because the card that says why may be far up the chat log.
 */
export function watchAttacks(): void {
  const preparingByScene = new WeakMap<Scene, boolean>();
  onChange(({ kind, scene }) => {
    if (!isJournalChange(kind)) return;
    const wasPreparing = preparingByScene.get(scene);
    preparingByScene.set(scene, isPreparing(scene));
    const preparation = findPreparation(scene);
    if (!preparation || wasPreparing !== preparation.attacked) return;
    if (preparation.attacked) void closePanels(scene, "board", "builder");
    if (game.user.isGM || scene !== findViewedScene()) return;
    if (preparation.attacked) showNotification("info", t(preparation.lull ? "Lull.over" : "Preparation.attacked"));
    else if (preparation.lull) showNotification("info", t("Lull.called"));
  });
}
