// This file lists what a token can attack, cut, climb, clear or mend, as far as the user knows. The ids of works in the
// results are sent in commands, and are never shown.
import { type Audience, listGmsAndOwners } from "../../foundry/audience.js";
import { getTokenCentre } from "../../foundry/grid.js";
import { computeStableId } from "../../foundry/ids.js";
import { toSpotOnFloor } from "../../foundry/regions.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { isOnLevel, type Spot } from "../../foundry/versions.js";
import { isSpaceInView } from "../../foundry/vision.js";
import { type Box, buildBoxAround, growBox, measureDistance, overlaps } from "../../geometry/plane.js";
import type { GateState } from "../../rules/siege/actions.js";
import type { Strength } from "../../rules/siege/strength.js";
import type { Materials } from "../../rules/works/materials.js";
import type { TrapKind } from "../../storage/scene-entries.js";
import { findTokenSide } from "../characters/sides.js";
import { computeReachBox, listWorksNear } from "../nearby.js";
import {
  type Breakable,
  canReachBreakable,
  createSightTest,
  getBreakableSpot,
  isWire,
  listBreakables,
  listBreakablesNear,
} from "../siege/breakables.js";
import { type Climb, listClimbs } from "../siege/climbing.js";
import { type BreakableAction, canWorkGate, getMendingMaterials, SUITS_ACTION } from "../siege/targets.js";
import { listTrapsNear, type WorkTrap } from "../siege/traps.js";
import { getTrapKind } from "../works/hazards.js";
import type { SeenWork, Work } from "../works/work.js";
import { findWork, listWorks } from "../works/works.js";
import { getSeenHazardState, listSeenHazards } from "./hazards.js";
import { getCurrentViewer, type Viewer } from "./viewer.js";
import { toWorkWithSecrets } from "./with-secrets.js";
import { knowsWork, seesWork } from "./works.js";

export const SEEN_KINDS = ["section", "barricade", "wire"] as const;

export type Soundness = "whole" | "damaged" | "fallen";

/** Everyone can see how sound a breakable is, but only those who know its work learn its figures. */
export interface SeenBreakable {
  kind: (typeof SEEN_KINDS)[number];
  soundness: Soundness;
  known: (Strength & { hp: number; workName: string }) | null;
}

export function toSeenBreakable(breakable: Breakable, hp: number, viewer: Viewer): SeenBreakable {
  const { work, maxHp, armour, barricade } = breakable;
  const ownKind = barricade ? "barricade" : "section";
  const standing = hp < maxHp ? "damaged" : "whole";
  return {
    kind: isWire(breakable) ? "wire" : ownKind,
    soundness: hp > 0 ? standing : "fallen",
    known: knowsWork(work, viewer) ? { hp, maxHp, armour, workName: work.name } : null,
  };
}

export const seesBreakable = ({ isSecret }: Breakable, viewer = getCurrentViewer()): boolean =>
  viewer.isGM || !isSecret;

export interface BreakableTarget extends SeenBreakable {
  id: string;
  work: string;
  at: Spot;
  spool: boolean;
  /** A section has the number of its space. Barricades and spools are counted by their kind. */
  number: number;
  /** Mending the breakable uses these materials. */
  materials: Materials;
}

const getBreakableNumber = ({ work, kind, key }: Breakable): number =>
  1 +
  (kind === "section"
    ? Number(key)
    : listBreakables(work)
        .filter((other) => other.kind === kind)
        .findIndex((other) => other.key === key));

export const getBreakableId = ({ work, key }: Breakable): string => computeStableId(work.id, key);

const toBreakableTarget = (breakable: Breakable): BreakableTarget => ({
  ...toSeenBreakable(breakable, breakable.hp, getCurrentViewer()),
  id: getBreakableId(breakable),
  work: breakable.work.id,
  at: getBreakableSpot(breakable),
  spool: breakable.kind === "spool",
  number: getBreakableNumber(breakable),
  materials: knowsWork(breakable.work) ? getMendingMaterials(breakable) : {},
});

/** Lists the breakables of a work that the user knows, including those that have fallen. */
export const listKnownBreakables = (work: SeenWork): BreakableTarget[] =>
  knowsWork(work) ? listBreakables(toWorkWithSecrets(work)).map(toBreakableTarget) : [];

/** A token mends its own side's works, and does everything else to those of any other side. */
function selectTargets(
  scene: Scene,
  token: TokenDocument,
  action: BreakableAction,
  breakables: Breakable[],
): BreakableTarget[] {
  const centre = getTokenCentre(scene, token);
  const side = findTokenSide(token);
  const isOfRightSide = ({ work }: Breakable): boolean =>
    action === "mend" ? work.side === side && knowsWork(work) : work.side !== side;
  return breakables
    .filter((breakable) => seesBreakable(breakable) && isOfRightSide(breakable) && SUITS_ACTION[action](breakable))
    .sort((a, b) => Math.round(measureDistance(a, centre)) - Math.round(measureDistance(b, centre)))
    .map(toBreakableTarget);
}

/** Lists the targets of an action that are within the token's reach, with the nearest first. */
export function listTargetsInReach(scene: Scene, token: TokenDocument, action: BreakableAction): BreakableTarget[] {
  const near = listBreakablesNear(scene, computeReachBox(scene, getTokenPlacement(token)));
  return selectTargets(
    scene,
    token,
    action,
    near.filter((breakable) => canReachBreakable(token, breakable)),
  );
}

/**
 * Lists everything on the token's level that it can reach, or has a line to and the user can see, with the nearest
 * first.
 */
export function listAttackTargets(scene: Scene, token: TokenDocument): BreakableTarget[] {
  const onLevel = listHostileWorks(scene, token)
    .flatMap(listBreakables)
    .filter(({ region }) => isOnLevel(region, getTokenPlacement(token).level));
  // The sight test reads every wall, and every token's HUD asks for this list.
  if (onLevel.length === 0) return [];
  const hasLineOfSight = createSightTest(scene, token);
  const exposed = onLevel.filter(
    (breakable) =>
      canReachBreakable(token, breakable) || (hasLineOfSight(breakable) && isSpaceInView(scene, breakable)),
  );
  return selectTargets(scene, token, "attack", exposed);
}

export const isTrapKnown = ({ work, trap }: WorkTrap, viewer: Viewer): boolean =>
  getSeenHazardState(work, trap, viewer) !== "set";

/** Lists the traps that have been found or noticed, and that the token can reach to clear them. */
export const listTrapsToClear = (scene: Scene, token: TokenDocument): { id: string; kind: TrapKind; at: Spot }[] =>
  listTrapsNear(scene, token, 1)
    .filter((near) => isTrapKnown(near, getCurrentViewer()))
    .map(({ work, trap }) => ({ id: trap.id, kind: getTrapKind(work), at: toSpotOnFloor(trap.region, trap) }));

/**
 * Returns whether the token is close to a minefield that is drawn on the map, or to a trap that the user knows of. The
 * answer rests only on what the user can see, because the offer of a search must not reveal a mine.
 */
export function isNearSignOfTraps(scene: Scene, token: TokenDocument): boolean {
  const placement = getTokenPlacement(token);
  const surroundings = growBox(computeReachBox(scene, placement), scene.grid.size);
  function listSigns(work: Work): Box[] {
    const knownTraps = listSeenHazards(work, "trap").map((trap) => buildBoxAround(trap, 0));
    const isMarkedMinefield = seesWork(work) && work.art && getTrapKind(work) === "mine";
    return isMarkedMinefield ? [work.extent] : knownTraps;
  }
  return listHostileWorks(scene, token)
    .filter(({ region }) => isOnLevel(region, placement.level))
    .flatMap(listSigns)
    .some((sign) => overlaps(sign, surroundings));
}

function listHostileWorks(scene: Scene, token: TokenDocument): Work[] {
  const side = findTokenSide(token);
  return listWorks(scene).filter((work) => work.built && work.side !== side);
}

/**
 * The GM is offered a search wherever the other side has traps. A player is offered one on any scene where they see a
 * work or a trap, because a narrower offer would tell them whether there is anything to find.
 */
export function canSearchForTraps(scene: Scene, token: TokenDocument): boolean {
  const hasKnownTrap = (work: Work): boolean => listSeenHazards(work, "trap").length > 0;
  if (listHostileWorks(scene, token).some(hasKnownTrap)) return true;
  return !getCurrentViewer().isGM && listWorks(scene).some((work) => seesWork(work));
}

export type SeenClimb = Omit<Climb, "work">;

export const listSeenClimbs = (scene: Scene, token: TokenDocument): SeenClimb[] => listClimbs(scene, token);

/** Lists the gates that the token can open, shut and bar. */
export const listGatesInReach = (token: TokenDocument): { work: string; state: GateState }[] =>
  listWorksNear(token)
    .filter((work) => knowsWork(work) && canWorkGate(token, work))
    .map(({ id, gate }) => ({ work: id, state: gate }));

/** Returns who is shown a token's roll at a work. */
export function getSiegeAudience(scene: Scene, work: string | undefined, token: TokenDocument): Audience {
  const found = work === undefined ? undefined : findWork(scene, work);
  return found?.hidden ? listGmsAndOwners([token]) : "everyone";
}
