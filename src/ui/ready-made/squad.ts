// This file finds the players' characters, and puts a squad on the map of a ready-made defence.
import { draftToken, type DraftToken, type Floor } from "../../commands/token-drafts.js";
import { createDocumentsOrRefuse } from "../../commands/writes.js";
import { t } from "../../foundry/i18n.js";
import { computeBounds, type Point } from "../../geometry/plane.js";
import { listOneTo } from "../../rules/arithmetic.js";
import { groupBy } from "../../rules/group-by.js";
import { findArrivalSpots } from "../../state/sitrep/arrival.js";
import { computeBlockOutline, getOffsetSpace } from "../../state/sitrep/blocks.js";
import { isAssignedCharacter } from "../../systems/generic-pcs.js";
import { system } from "../../systems/system.js";

/**
 * Lists one actor for each of the players' characters. Ruling: a character who acts through one other actor, as a
 * pilot does through a mech, fights as that. Of several, the one that a player is assigned is taken, or else the first.
 */
export function listPlayerCharacters(): Actor[] {
  const actors = game.actors.filter((actor) => actor.hasPlayerOwner && system.isPc(actor));
  return [...groupBy(actors, (actor) => system.characterKey(actor))].map(([key, own]) => {
    const bodies = own.filter(({ uuid }) => uuid !== key);
    return bodies.find(isAssignedCharacter) ?? bodies[0] ?? own[0];
  });
}

/** Lists the characters who play unless the GM says otherwise: those that players are assigned, if there are any. */
export function listUsualSquad(): Actor[] {
  const assignedKeys = game.actors.filter(isAssignedCharacter).map((actor) => system.characterKey(actor));
  const characters = listPlayerCharacters();
  const assigned = characters.filter((actor) => assignedKeys.includes(system.characterKey(actor)));
  return assigned.length > 0 ? assigned : characters;
}

/** A squad is the players' characters or, without any, a number of blank ones. */
export type Squad = Actor[] | number;

export const countSquad = (squad: Squad): number => (typeof squad === "number" ? squad : squad.length);

async function draftSquad(scene: Scene, squad: Squad, floor: Floor): Promise<DraftToken[]> {
  const drafts: DraftToken[] = [];
  for (const number of listOneTo(countSquad(squad))) {
    const id = foundry.utils.randomID();
    const actor = typeof squad === "number" ? undefined : squad[number - 1];
    const blank = { id, name: t("ReadyMade.defender", { number }), side: "pc", isPc: true } as const;
    drafts.push(await draftToken(scene, actor, blank, floor));
  }
  return drafts;
}

/** The squad stands in a column of five spaces around the centre, and beside it if that is not enough. */
export async function placeSquad(scene: Scene, squad: Squad, centre: Point, floor: Floor): Promise<void> {
  const drafts = await draftSquad(scene, squad, floor);
  const outline = [computeBlockOutline(scene, { start: getOffsetSpace(scene, centre, 0, -2), columns: 1, rows: 5 })];
  const spots = findArrivalSpots(
    scene,
    { outline, bounds: computeBounds(outline.flat()) },
    drafts.map(({ draft }) => draft),
  );
  await createDocumentsOrRefuse(scene, "Token", ...drafts.map(({ draft, data }) => ({ ...data, ...spots.get(draft) })));
}
