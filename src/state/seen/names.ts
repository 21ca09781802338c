// This file decides which names a viewer may know. A name that was secret when something was done stays secret for that
// action, and hiding a token afterwards does not take back a name that was already shown.
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { isNamePublic, isObjective } from "../../foundry/tokens.js";
import type { RollFacts, SeenName } from "../../storage/card-values.js";
import type { Alias, Answer, Who } from "../../storage/requests.js";
import type { Character } from "../characters/identity.js";
import { getTokenAlias } from "../characters/sides.js";
import { listSitreps } from "../sitrep/sitreps.js";
import { listWorks } from "../works/works.js";
import { getCurrentViewer, type Viewer } from "./viewer.js";

/**
 * Returns the alias that replaces a secret name, or undefined if the name is public. An entry of format 1 stores no
 * alias, so the token is checked for whether it shows its name.
 */
function findAlias(scene: Scene, { token: id, hidden, alias }: Who): Alias | undefined {
  if (alias ?? hidden) return alias ?? "someone";
  const token = scene.tokens.get(id ?? "");
  return token && !token.hidden && !isNamePublic(token) ? getTokenAlias(token) : undefined;
}

export function toSeenName(scene: Scene, who: Who, viewer = getCurrentViewer()): SeenName {
  const alias = viewer.isGM ? undefined : findAlias(scene, who);
  return { token: who.token, name: alias ? null : who.name, alias: alias ?? "someone" };
}

export function toSeenTokenName(token: TokenDocument, viewer = getCurrentViewer()): SeenName {
  const isKnown = viewer.isGM || isNamePublic(token);
  return {
    token: idOf(token),
    name: isKnown ? token.name : null,
    alias: isObjective(token) ? "objective" : getTokenAlias(token),
  };
}

/** Returns the name that a deleted token had in the scene's journals. */
function findRememberedName(scene: Scene, token: string): string | undefined {
  const entries = [...listWorks(scene), ...listSitreps(scene)].flatMap(({ journal }): object[] => journal.entries);
  return entries.flatMap((entry) => ("who" in entry ? [entry.who as Who] : [])).findLast((who) => who.token === token)
    ?.name;
}

/** Turns a name that was filtered for any viewer into text. An alias has a different form within a sentence. */
export type NameFormatter = (who: SeenName, form?: "Alias" | "AliasWithin") => string;

/**
 * Returns a name formatter for a viewer. A GM or the token's owner is shown a name that was withheld from the others.
 */
export function createNameFormatter(scene: Scene | null | undefined, viewer = getCurrentViewer()): NameFormatter {
  return ({ token: id, name, alias }, form = "Alias") => {
    if (name !== null) return name;
    const token = scene?.tokens.get(id ?? "");
    if (token && viewer.owns(token)) return token.name;
    return (viewer.isGM && scene && id ? findRememberedName(scene, id) : undefined) ?? t(`${form}.${alias}`);
  };
}

export const formatTokenName = (token: TokenDocument, viewer = getCurrentViewer()): string =>
  createNameFormatter(token.parent, viewer)(toSeenTokenName(token, viewer));

export const formatTokenNameInSentence = (token: TokenDocument): string =>
  createNameFormatter(token.parent)(toSeenTokenName(token), "AliasWithin");

export const formatWhoName = (scene: Scene, who: Who, viewer = getCurrentViewer()): string =>
  createNameFormatter(scene, viewer)(toSeenName(scene, who, viewer));

/**
 * Returns a character's name. A character without a token needs no filtering, because it is only ever reached through
 * an actor that the user owns.
 */
export const formatCharacterName = ({ token, who }: Character): string => (token ? formatTokenName(token) : who.name);

export function seesDice(
  scene: Scene | undefined,
  { who, seenBy }: Pick<RollFacts, "who" | "seenBy">,
  viewer: Viewer,
): boolean {
  if (Array.isArray(seenBy)) return viewer.isGM || seenBy.includes(viewer.id ?? "");
  const token = scene?.tokens.get(who.token ?? "");
  return viewer.isGM || seenBy === "all" || (seenBy === "owners" && !!token && viewer.owns(token));
}

type Rolled = Pick<Answer, "who" | "check">;

/**
 * Returns who may see the dice of all these rolls. Foundry's roll mode decides, if it was not public. Otherwise, among
 * players, only its owners see the dice of a token that was hidden as it rolled.
 */
export function getDiceVisibility(...rolls: Rolled[]): RollFacts["seenBy"] {
  const [first, ...others] = rolls.map(({ check }) => check.shownTo).filter((players) => !!players);
  if (first) return first.filter((player) => others.every((players) => players.includes(player)));
  return rolls.some(({ who }) => who.hidden) ? "owners" : "all";
}

export const seesDiceOf = (scene: Scene, roll: Rolled): boolean =>
  seesDice(scene, { who: toSeenName(scene, roll.who), seenBy: getDiceVisibility(roll) }, getCurrentViewer());

export const formatNamesInSentence = (names: SeenName[], formatName: NameFormatter): string[] =>
  names.map((who) => formatName(who, "AliasWithin"));
