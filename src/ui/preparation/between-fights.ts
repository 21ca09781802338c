// This file closes a preparation's pages when its fight begins, and leads from a fight to the next preparation.
import { t } from "../../foundry/i18n.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import { isJournalChange, onChange } from "../../state/changes.js";
import { findPreparation } from "../../state/preparation/preparation.js";
import { findSeenInPlay } from "../../state/seen/sitrep.js";
import { closePanels } from "../framework/panel-window.js";
import { submitCommand } from "../framework/submit-command.js";
import { findViewedScene } from "../framework/viewport.js";
import { isPreparing } from "../next-step/readiness.js";
import { offerNextSitrep } from "../sitrep/next-sitrep.js";
import { offerClockBeforeClearing } from "./clock.js";

/**
 * Begins a new preparation, and a new sitrep if the last fight had one. Returns whether the GM went through with it.
 */
export async function prepareNextFight(scene: Scene): Promise<boolean> {
  if (!(await offerClockBeforeClearing(scene))) return false;
  if (findSeenInPlay(scene) && !(await offerNextSitrep(scene))) return false;
  await submitCommand(scene, "setPreparation", {});
  return true;
}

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
