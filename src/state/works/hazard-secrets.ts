// This file decides which traps, pits and spools of wire have come to the players' notice.
import type { Answer, Who } from "../../storage/requests.js";
import { type Hazard, listRequestsOfKind } from "../../storage/works/record.js";
import { getTrapKind, listPlacedHazards } from "./hazards.js";
import type { Work } from "./work.js";

/** Returns the roll with which a trap was noticed or set off. */
export const findTrapTest = (work: Work, trap: string): Answer | undefined =>
  listRequestsOfKind(work, "trap").findLast(({ hazard, answers }) => hazard === trap && answers.length > 0)?.answers[0];

/** A spool of wire is hidden with its work, until a token runs into it. */
export const isWireHidden = ({ hidden }: Work, { state }: Hazard): boolean => hidden && state === "set";

/**
 * Returns a trap's state as it would be without the deeds of the tokens that `isSecret` picks out. A trap that has gone
 * off is no secret.
 */
export function getTrapStateWithout(work: Work, trap: Hazard, isSecret: (who: Who) => boolean): Hazard["state"] {
  const { id, kind, state, foundBy, clearedBy } = trap;
  if (kind !== "trap" || state === "set" || state === "spent") return state;
  const isKnown = (who: Who | undefined): boolean => !!who && !isSecret(who);
  if (isKnown(clearedBy)) return "cleared";
  if (isKnown(findTrapTest(work, id)?.who)) return "noticed";
  return isKnown(foundBy) ? "found" : "set";
}

/** Lists the states of a work's pits as the map shows them, which is without what hidden tokens have done. */
export const listPitStates = (work: Work): Hazard["state"][] =>
  getTrapKind(work) === "pit"
    ? listPlacedHazards(work, "trap", work.built).map((pit) => getTrapStateWithout(work, pit, ({ hidden }) => hidden))
    : [];

/** Ruling: an enemy's finished pit is as secret as a hidden work, until someone comes upon it or finds it. */
export const isSecretFromPlayers = (work: Work): boolean =>
  work.hidden ||
  (work.side !== "pc" &&
    !!work.built &&
    getTrapKind(work) === "pit" &&
    listPitStates(work).every((state) => state === "set"));
