// This file builds the GM's section of a character's page, which marks a token as someone's Comrade.
import { getTokenCentre } from "../../foundry/grid.js";
import { t } from "../../foundry/i18n.js";
import { markToken } from "../../foundry/token-marks.js";
import { isComrade } from "../../foundry/tokens.js";
import { findNearest, measureDistance } from "../../geometry/plane.js";
import type { Character } from "../../state/characters/identity.js";
import { listComradeTokens, readComradeOwner } from "../../state/seen/comrades.js";
import { formatCharacterName } from "../../state/seen/names.js";
import { listSeenPcs } from "../../state/seen/tokens.js";
import type { Choice } from "../framework/choices.js";

export interface MarkingView {
  label: string;
  hint: string;
  on: boolean;
  pcs: Choice[];
}

const listOtherPcs = (scene: Scene, token: TokenDocument): Character[] =>
  listSeenPcs(scene).filter((pc) => pc.token !== token);

export const buildMarkingView = (scene: Scene, token: TokenDocument): MarkingView => ({
  label: t("Character.isComrade"),
  hint: t("Character.isComradeHint"),
  on: isComrade(token),
  pcs: listOtherPcs(scene, token).map((pc) => ({
    value: pc.key,
    label: formatCharacterName(pc),
    chosen: pc.key === readComradeOwner(token),
  })),
});

/**
 * Marks or unmarks a token as a Comrade. The token is assigned to the nearest PC who has no Comrade, and the GM can
 * change that choice.
 */
export function markComrade(scene: Scene, token: TokenDocument, on: boolean): Promise<unknown> {
  const withoutComrade = listOtherPcs(scene, token).filter((pc) => listComradeTokens(scene, pc).length === 0);
  const closest = findNearest(withoutComrade, (pc) =>
    measureDistance(getTokenCentre(scene, token), getTokenCentre(scene, pc.token ?? token)),
  );
  return markToken(token, { comrade: on, comradeOf: on ? (closest?.key ?? null) : null });
}
