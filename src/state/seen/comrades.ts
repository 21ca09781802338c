// Whose Comrade is whose. One with a token says whom it belongs to, and a PC says whether they have one with none.
import { readFlag, writeFlags } from "../../foundry/flags.js";
import { isComrade, sideOf } from "../../foundry/tokens.js";
import type { Character } from "../characters.js";
import { isDefeated } from "../defeat.js";
import { testsBy } from "../works/works.js";
import { seenTokens } from "./tokens.js";
import { knownWorks } from "./works.js";

/** Returns the key of the character that a Comrade's token belongs to. */
export const pcOf = (token: TokenDocument): string | undefined =>
  isComrade(token) ? (readFlag(token, "comradeOf") ?? undefined) : undefined;

/** A hidden one helps nobody, as the bonus would give it away. */
export const comradeTokensOf = (scene: Scene, { key }: Character): TokenDocument[] =>
  scene.tokens.filter((token) => pcOf(token) === key && !token.hidden);

/** A linked actor takes their Comrade to other scenes. */
const holderOf = ({ actor, token }: Character): Actor | TokenDocument | null =>
  token && !token.actorLink ? token : actor;

/** Where nobody has said, a Comrade who helped last time is taken to be there still. */
export function hasComrade(scene: Scene, character: Character): boolean {
  const tokens = comradeTokensOf(scene, character);
  if (tokens.length > 0) return !tokens.every(isDefeated);
  const holder = holderOf(character);
  const stated = holder && readFlag(holder, "hasComrade");
  return stated ?? testsBy(knownWorks(scene), character.key).at(-1)?.comrade ?? false;
}

export async function noteComrade(character: Character, has: boolean): Promise<void> {
  const holder = holderOf(character);
  if (holder) await writeFlags(holder, { hasComrade: has });
}

/** The Comrades who need a slot: those with a token on the PCs' side, and those of these builders who have none. */
export function countComrades(scene: Scene, builders: Character[]): number {
  const tokens = seenTokens(scene).filter((token) => isComrade(token) && sideOf(token) === "pc" && !isDefeated(token));
  const unseen = builders.filter((one) => comradeTokensOf(scene, one).length === 0 && hasComrade(scene, one));
  // A token that belongs to nobody is taken to be one of those.
  const unclaimed = tokens.filter((token) => !pcOf(token));
  return tokens.length + Math.max(0, unseen.length - unclaimed.length);
}
