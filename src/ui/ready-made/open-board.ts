// This file opens the board of a ready-made defence, for the GM who starts it and for the players who are brought to
// it.
import { hasFlag } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { findPreparation } from "../../state/preparation/preparation.js";
import { listKnownWorks } from "../../state/seen/works.js";
import { fitIntoSight } from "../framework/panning.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { findViewedScene, listPcBoxes } from "../framework/viewport.js";
import { isPreparing } from "../next-step/readiness.js";
import { openBoard } from "../preparation/board-page.js";

export async function showBoardAndWorks(scene: Scene): Promise<void> {
  await openBoard(scene);
  await fitIntoSight(scene, [...listKnownWorks(scene).map(({ bounds }) => bounds), ...listPcBoxes(scene)]);
}

let shownPreparationKey = "";

/** A player may be new to Dig In, so the board opens by itself, once for each visit to the scene. */
export function showReadyMadeBoard(): void {
  const scene = findViewedScene();
  const preparation =
    scene && !game.user.isGM && hasFlag(scene, "readyMade") && isPreparing(scene) && findPreparation(scene);
  const key = preparation ? idOf(scene) + preparation.id : "";
  if (preparation && !preparation.lull && key !== shownPreparationKey) void tryOrWarn(() => showBoardAndWorks(scene));
  shownPreparationKey = key;
}
