// This file decides which names a viewer may know. A name that was secret when something was done stays secret for that
// action, and hiding a token afterwards does not take back a name that was already shown.
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { aliasOf, isNamePublic, isObjective } from "../../foundry/tokens.js";
import type { Named, Rolled } from "../../storage/card-values.js";
import type { Alias, Who } from "../../storage/requests.js";
import type { Character } from "../characters.js";
import { sitrepsOf } from "../sitrep/sitreps.js";
import { worksOf } from "../works/works.js";
import { me, type Viewer } from "./viewer.js";

/**
 * Returns the alias that replaces a secret name, or undefined if the name is public. An entry of format 1 stores no
 * alias, so the token is checked for whether it shows its name.
 */
function aliasFor(scene: Scene, { token: id, hidden, alias }: Who): Alias | undefined {
  if (alias ?? hidden) return alias ?? "someone";
  const token = scene.tokens.get(id ?? "");
  return token && !token.hidden && !isNamePublic(token) ? aliasOf(token) : undefined;
}

export function named(scene: Scene, who: Who, viewer = me()): Named {
  const alias = viewer.isGM ? undefined : aliasFor(scene, who);
  return { token: who.token, name: alias ? null : who.name, alias: alias ?? "someone" };
}

export function namedToken(token: TokenDocument, viewer = me()): Named {
  const isKnown = viewer.isGM || isNamePublic(token);
  return {
    token: idOf(token),
    name: isKnown ? token.name : null,
    alias: isObjective(token) ? "objective" : aliasOf(token),
  };
}

/** Returns the name that a deleted token had in the scene's journals. */
function rememberedName(scene: Scene, token: string): string | undefined {
  const entries = [...worksOf(scene), ...sitrepsOf(scene)].flatMap(({ journal }): object[] => journal.entries);
  return entries.flatMap((entry) => ("who" in entry ? [entry.who as Who] : [])).findLast((who) => who.token === token)
    ?.name;
}

/** Turns a name that was filtered for any viewer into text. An alias has a different form within a sentence. */
export type Naming = (who: Named, form?: "Alias" | "AliasWithin") => string;

/**
 * Returns a name formatter for a viewer. A GM or the token's owner is shown a name that was withheld from the others.
 */
export function namingOn(scene: Scene | null | undefined, viewer = me()): Naming {
  return ({ token: id, name, alias }, form = "Alias") => {
    if (name !== null) return name;
    const token = scene?.tokens.get(id ?? "");
    if (token && viewer.owns(token)) return token.name;
    return (viewer.isGM && scene && id ? rememberedName(scene, id) : undefined) ?? t(`${form}.${alias}`);
  };
}

export const nameOf = (token: TokenDocument, viewer = me()): string =>
  namingOn(token.parent, viewer)(namedToken(token, viewer));

export const nameWithin = (token: TokenDocument): string => namingOn(token.parent)(namedToken(token), "AliasWithin");

export const nameOfWho = (scene: Scene, who: Who, viewer = me()): string =>
  namingOn(scene, viewer)(named(scene, who, viewer));

/**
 * Returns a character's name. A character without a token needs no filtering, because it is only ever reached through
 * an actor that the user owns.
 */
export const nameOfCharacter = ({ token, who }: Character): string => (token ? nameOf(token) : who.name);

export function seesDice(
  scene: Scene | undefined,
  { who, seenBy }: Pick<Rolled, "who" | "seenBy">,
  viewer: Viewer,
): boolean {
  const token = scene?.tokens.get(who.token ?? "");
  return viewer.isGM || seenBy === "all" || (seenBy === "owners" && !!token && viewer.owns(token));
}

/**
 * Returns who may see a roll's dice. Among players, only its owners see the dice of a token that was hidden as it
 * rolled.
 */
export const diceSeenBy = (...rollers: Who[]): Rolled["seenBy"] =>
  rollers.some(({ hidden }) => hidden) ? "owners" : "all";

export const seesDiceOf = (scene: Scene, who: Who): boolean =>
  seesDice(scene, { who: named(scene, who), seenBy: diceSeenBy(who) }, me());

export const namesWithin = (names: Named[], formatName: Naming): string[] =>
  names.map((who) => formatName(who, "AliasWithin"));
