// The GM's part of a character's window that makes a token someone's Comrade.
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

/** It goes to the nearest PC who has none, which the GM can change. */
export function markComrade(scene: Scene, token: TokenDocument, on: boolean): Promise<unknown> {
  const alone = othersThan(scene, token).filter((pc) => comradeTokensOf(scene, pc).length === 0);
  const closest = nearest(alone, (pc) => distance(middleOf(scene, token), middleOf(scene, pc.token ?? token)));
  return writeFlags(token, { comrade: on, comradeOf: on ? (closest?.key ?? null) : null });
}
