// This file builds the GM's section of a character's window, which marks a token as someone's Comrade.
import { writeFlags } from "../../foundry/flags.js";
import { middleOf } from "../../foundry/grid.js";
import { isComrade } from "../../foundry/tokens.js";
import { distance, nearest } from "../../geometry/plane.js";
import type { Character } from "../../state/characters.js";
import { comradeTokensOf, pcOf } from "../../state/seen/comrades.js";
import { nameOfCharacter } from "../../state/seen/names.js";
import { seenPcs } from "../../state/seen/tokens.js";
import type { Choice } from "../framework/choices.js";

export interface MarkingView {
  on: boolean;
  pcs: Choice[];
}

const othersThan = (scene: Scene, token: TokenDocument): Character[] =>
  seenPcs(scene).filter((pc) => pc.token !== token);

export const markingView = (scene: Scene, token: TokenDocument): MarkingView => ({
  on: isComrade(token),
  pcs: othersThan(scene, token).map((pc) => ({
    value: pc.key,
    label: nameOfCharacter(pc),
    chosen: pc.key === pcOf(token),
  })),
});

/**
 * Marks or unmarks a token as a Comrade. The token is assigned to the nearest PC who has no Comrade, and the GM can
 * change that choice.
 */
export function markComrade(scene: Scene, token: TokenDocument, on: boolean): Promise<unknown> {
  const withoutComrade = othersThan(scene, token).filter((pc) => comradeTokensOf(scene, pc).length === 0);
  const closest = nearest(withoutComrade, (pc) => distance(middleOf(scene, token), middleOf(scene, pc.token ?? token)));
  return writeFlags(token, { comrade: on, comradeOf: on ? (closest?.key ?? null) : null });
}
