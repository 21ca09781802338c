import { getSceneCentre } from "../../../foundry/grid.js";
import { t } from "../../../foundry/i18n.js";
import { toViewedSpot } from "../../../foundry/versions.js";
import type { Box } from "../../../geometry/plane.js";
import { isFoughtOver } from "../../../rules/sitrep/presets.js";
import { findSeenInPlay, listMarkedObjectives } from "../../../state/seen/sitrep.js";
import { listSeenZones } from "../../../state/seen/zones.js";
import { listGeneratedPieces } from "../../../state/sitrep/objectives.js";
import { askToConfirm } from "../../framework/ask.js";
import { fitIntoSight } from "../../framework/panning.js";
import { submitCommand } from "../../framework/submit-command.js";
import { getTokenBox } from "../../framework/viewport.js";
import { countChosenPcs } from "./chosen-start.js";

/** Lists the areas of the objectives and the zones that are fought over. The other zones lie at the map's edges. */
export const listSitrepPieceBounds = (scene: Scene): Box[] => [
  ...listMarkedObjectives(scene).map((token) => getTokenBox(scene, token)),
  ...listSeenZones(scene).flatMap(({ role, bounds }) => (isFoughtOver(role) ? bounds : [])),
];

/** Puts the chosen sitrep's objectives and zones on the map. Asks first if that replaces any. */
export async function confirmAndLayOut(scene: Scene): Promise<void> {
  const { markers, zones } = listGeneratedPieces(scene);
  const describeReplacement = (): string[] | null => (findSeenInPlay(scene) ? null : [t("Setup.layOutAgainHint")]);
  if (markers.length + zones.length > 0 && !(await askToConfirm(t("Setup.layOutAgain"), describeReplacement))) return;
  const { elevation, level } = toViewedSpot(getSceneCentre(scene));
  await submitCommand(scene, "layOutSitrep", { pcs: countChosenPcs(scene) || undefined, elevation, level });
  await fitIntoSight(scene, listSitrepPieceBounds(scene));
}
