// This file covers the load, which is the objective that is carried: who has hold of it, and where it can move.
import { areAdjacent, isOnMap, listTokenSpaces } from "../../foundry/grid.js";
import { getTokenPlacement, listTokensById, type Placement } from "../../foundry/tokens.js";
import { isHaul } from "../../rules/sitrep/mechanics.js";
import { getPreset } from "../../rules/sitrep/presets.js";
import { getOpposingSide, type Side, SIDES } from "../../rules/sitrep/sides.js";
import type { SitrepState } from "../../rules/sitrep/sitrep-state.js";
import { isOnField } from "../characters/in-fight.js";
import { findTokenSide } from "../characters/sides.js";
import { listWaypointsAlong } from "../fighting/barriers.js";
import { computeReachBox, listTokensNearBox } from "../nearby.js";
import type { Waypoint } from "../works/trap-paths.js";
import type { SeenInPlay } from "./sitrep.js";

/**
 * Returns the load's token. Returns undefined once the load has left the map or is destroyed, and in a sitrep where
 * nothing is carried.
 */
export function findLoad({ sitrep, run, state }: SeenInPlay): TokenDocument | undefined {
  const isInPlay = isHaul(run.setup) && !state.secured && state.removed.length === 0;
  return isInPlay ? listTokensById(sitrep.scene, run.setup.objectives)[0] : undefined;
}

export const isHandling = ({ state }: SeenInPlay, { id }: TokenDocument): boolean =>
  state.handlers.some(({ token }) => token === id);

export const canReachLoad = (scene: Scene, token: TokenDocument, load: TokenDocument, loadAt?: Placement): boolean =>
  areAdjacent(scene, token, load, undefined, loadAt) && isOnField(token);

/**
 * Returns whether this side has a token that would keep the other side from moving the load. If `loadAt` is given, the
 * load is assumed to be there.
 */
export function isContestedBy(inPlay: SeenInPlay, side: Side, load: TokenDocument, loadAt?: Placement): boolean {
  const { scene } = inPlay.sitrep;
  const mustHandle = getPreset(inPlay.sitrep).frozenBy === "handling";
  return listTokensNearBox(scene, computeReachBox(scene, loadAt ?? getTokenPlacement(load))).some(
    (token) =>
      (!mustHandle || isHandling(inPlay, token)) &&
      canReachLoad(scene, token, load, loadAt) &&
      findTokenSide(token) === side,
  );
}

export function isLoadFrozen(inPlay: SeenInPlay): boolean {
  const load = findLoad(inPlay);
  return !!load && SIDES.every((side) => isContestedBy(inPlay, side, load));
}

/** Lists the ids of the tokens that are recorded as handling the load, but are gone, defeated or out of reach. */
export function listLostHandlers(inPlay: SeenInPlay): string[] {
  const { scene } = inPlay.sitrep;
  const load = findLoad(inPlay);
  const canStillHold = (id: string): boolean =>
    !!load && listTokensById(scene, [id]).some((token) => canReachLoad(scene, token, load));
  return inPlay.state.handlers.map(({ token }) => token).filter((id) => !canStillHold(id));
}

/**
 * Lists the handlers to show. While a GM is connected, the load is about to follow its carrier or the lost hold is
 * about to be recorded. With no GM, neither happens, so a handler who is out of reach is left out here.
 */
export function listCurrentHandlers(inPlay: SeenInPlay): SitrepState["handlers"] {
  const lost = game.users.activeGM ? [] : listLostHandlers(inPlay);
  return inPlay.state.handlers.filter(({ token }) => !lost.includes(token));
}

/**
 * Returns where the load ends up when its carrier makes this move. The load starts at `loadAt` and keeps its place
 * beside the carrier for as long as it is free to move. A teleport leaves the load behind, and so does a push.
 */
export function computeCarriedPlacement(
  inPlay: SeenInPlay,
  carrier: TokenDocument,
  path: Waypoint[],
  loadAt: Placement,
): Placement {
  const { scene } = inPlay.sitrep;
  const load = findLoad(inPlay);
  const side = findTokenSide(carrier);
  const [origin, ...waypoints] = path;
  if (!load || !side || !origin || !areAdjacent(scene, carrier, load, origin, loadAt)) return loadAt;

  const teleportIndex = waypoints.findIndex(({ action }) => CONFIG.Token.movement.actions[action]?.teleport);
  const onFoot = teleportIndex < 0 ? waypoints : waypoints.slice(0, teleportIndex);
  const liesOnMap = (placement: Placement): boolean =>
    listTokenSpaces(scene, load, placement).every((space) => isOnMap(scene, space));
  let reached = loadAt;
  for (const place of onFoot.flatMap((to, index) => listWaypointsAlong(scene, carrier, path[index] ?? origin, to))) {
    if (isContestedBy(inPlay, getOpposingSide(side), load, reached)) break;
    const next = shiftPlacement(loadAt, origin, place);
    if (liesOnMap(reached) && !liesOnMap(next)) break;
    reached = next;
  }
  return reached;
}

/** Returns a placement that is shifted by the offset between `from` and `to`. */
export const shiftPlacement = (moved: Placement, from: Placement, to: Placement): Placement => ({
  ...moved,
  x: moved.x + to.x - from.x,
  y: moved.y + to.y - from.y,
  elevation: moved.elevation + to.elevation - from.elevation,
  level: to.level ?? moved.level,
});
