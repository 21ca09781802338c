// This file links Comrades to their PCs. A Comrade's token has a flag that names its PC, and a PC has a flag that says
// whether they have a Comrade without a token.
import { readFlag, writeFlags } from "../../foundry/flags.js";
import { isComrade } from "../../foundry/tokens.js";
import type { Character } from "../characters/identity.js";
import { isDefeated } from "../characters/in-fight.js";
import { findTokenSide } from "../characters/sides.js";
import { listBuilderTests } from "../works/works.js";
import { listSeenTokens } from "./tokens.js";
import { listKnownWorks } from "./works.js";

/** Returns the key of the character that a Comrade's token belongs to. */
export const readComradeOwner = (token: TokenDocument): string | undefined =>
  isComrade(token) ? (readFlag(token, "comradeOf") ?? undefined) : undefined;

/** Lists a character's Comrade tokens. A hidden Comrade helps nobody, because the bonus would reveal it. */
export const listComradeTokens = (scene: Scene, { key }: Character): TokenDocument[] =>
  scene.tokens.filter((token) => readComradeOwner(token) === key && !token.hidden);

/**
 * Returns the document that holds the `hasComrade` flag. A linked actor holds it, so that the Comrade follows the actor
 * to other scenes.
 */
const findComradeFlagHolder = ({ actor, token }: Character): Actor | TokenDocument | null =>
  token && !token.actorLink ? token : actor;

/**
 * Returns whether the character has a Comrade. With neither a token nor a flag to say so, a Comrade who helped in the
 * character's last test is assumed to be there still.
 */
export function hasComrade(scene: Scene, character: Character): boolean {
  const tokens = listComradeTokens(scene, character);
  if (tokens.length > 0) return !tokens.every(isDefeated);
  const holder = findComradeFlagHolder(character);
  const stated = holder && readFlag(holder, "hasComrade");
  return stated ?? listBuilderTests(listKnownWorks(scene), character.key).at(-1)?.comrade ?? false;
}

export async function storeHasComrade(character: Character, value: boolean): Promise<void> {
  const holder = findComradeFlagHolder(character);
  if (holder) await writeFlags(holder, { hasComrade: value });
}

/**
 * Counts the Comrades who need a slot: those with a token on the PCs' side, and these builders' Comrades without one.
 */
export function countComrades(scene: Scene, builders: Character[]): number {
  const tokens = listSeenTokens(scene).filter(
    (token) => isComrade(token) && findTokenSide(token) === "pc" && !isDefeated(token),
  );
  const withoutToken = builders.filter(
    (builder) => listComradeTokens(scene, builder).length === 0 && hasComrade(scene, builder),
  );
  // A Comrade's token that belongs to nobody is assumed to be one of those builders' Comrades.
  const unclaimed = tokens.filter((token) => !readComradeOwner(token));
  return tokens.length + Math.max(0, withoutToken.length - unclaimed.length);
}
