import { turnOn } from "../../foundry/combats.js";
import { ADJACENT, bodyAt, bodyOf, isSameFloor, ROUNDING, snap, spacesBetween } from "../../foundry/grid.js";
import { idOf } from "../../foundry/ids.js";
import { floorOf } from "../../foundry/regions.js";
import { placementOf, tokensById } from "../../foundry/tokens.js";
import type { Spot } from "../../foundry/versions.js";
import { isSamePoint, type Point } from "../../geometry/plane.js";
import { succeeds } from "../../rules/dice/checks.js";
import { groupBy } from "../../rules/group-by.js";
import { SUMP_METRES } from "../../rules/works/addons.js";
import { isBuilding } from "../../rules/works/plan.js";
import type { Answer } from "../../storage/requests.js";
import { type GrenadeRequest, requestsOfKind } from "../../storage/works/record.js";
import { system } from "../../systems/system.js";
import { metresPerSpace } from "../scale.js";
import { storeyAt } from "../works/hazards.js";
import { occupantsOf } from "../works/occupancy.js";
import { storeyOf } from "../works/presence.js";
import { hasBuilt, type Occupant, type SeenWork, type Work } from "../works/work.js";
import { askingWorks } from "../works/works.js";

/** How many spaces from a grenade an occupant can sump it. Undefined if the scene's scale is not known. */
function sumpReach(scene: Scene): number | undefined {
  if (system.wording().sumpsWhenAdjacent) return ADJACENT;
  const metres = metresPerSpace(scene);
  return metres ? SUMP_METRES / metres + ROUNDING : undefined;
}

export const lacksScale = (work: SeenWork): boolean => hasBuilt(work, "grenade-sumps") && !sumpReach(work.scene);

type Landing = Pick<GrenadeRequest, "at" | "floor">;

/** Where in a work a grenade comes to rest. One that is dropped at another height than a storey's lies on its floor. */
export function landingIn(work: Work, spot: Spot): Required<Landing> {
  const storey = storeyAt(work, spot);
  const { bottom, top } = storey.elevation;
  const within = spot.elevation >= (bottom ?? -Infinity) && spot.elevation < (top ?? Infinity);
  return {
    at: snap(work.scene, spot),
    floor: { storey: idOf(storey), elevation: within ? spot.elevation : floorOf(storey) },
  };
}

function isOnFloor(work: Work, token: TokenDocument, floor: Landing["floor"]): boolean {
  if (!floor || !isBuilding(work.plan)) return true;
  return (
    storeyOf(work, token)?.id === floor.storey && isSameFloor(work.scene, placementOf(token).elevation, floor.elevation)
  );
}

/** The ids of the occupants who can knock a grenade into a sump from where they now are. */
export function occupantsNear(work: Work, { at, floor }: Landing): string[] {
  const { scene } = work;
  const reach = hasBuilt(work, "grenade-sumps") && sumpReach(scene);
  if (!reach) return [];
  const sheltered = occupantsOf(work).flatMap(({ token, slot }) => (slot === null ? [] : token));
  return tokensById(scene, sheltered)
    .filter((token) => !at || spacesBetween(scene, bodyAt(scene, at), bodyOf(scene, token)) <= reach)
    .filter((token) => isOnFloor(work, token, floor))
    .map(idOf);
}

/** One grenade, with the request that it opened in each of the works that it lies by. */
export interface Grenade {
  id: string;
  parts: { work: Work; request: GrenadeRequest }[];
  answers: Answer[];
  sumped: boolean;
  /** Those who may still sump it. */
  waiting: TokenDocument[];
}

export function grenadesOn(scene: Scene): Grenade[] {
  const all = askingWorks(scene).flatMap((work) =>
    requestsOfKind(work, "grenade").map((request) => ({ work, request })),
  );
  all.sort((a, b) => Number(!!a.request.twin) - Number(!!b.request.twin));
  return [...groupBy(all, ({ request }) => request.twin ?? request.id)].map(([id, parts]) => {
    const answers = parts.flatMap(({ request }) => request.answers);
    const sumped = answers.some(({ check }) => succeeds(check));
    const waiting = sumped ? [] : tokensById(scene, new Set(parts.flatMap(({ request }) => request.waiting)));
    return { id, parts, answers, sumped, waiting };
  });
}

/** The live grenade in this space, if these works have yet to be told of it. */
export const grenadeAt = (work: Work, at: Point): Grenade | undefined =>
  grenadesOn(work.scene).find(
    ({ parts, waiting }) =>
      waiting.length > 0 &&
      parts.every((part) => part.work !== work && part.request.at && isSamePoint(part.request.at, at)),
  );

/**
 * Whether damage that a game system applies to an occupant is that of a sumped grenade, which the system cannot say.
 * Ruling: it is the first damage after the sumping, in the same turn, to each who was there as it landed.
 */
export function isSumpedBlast(work: Work, { token, since }: Occupant): boolean {
  return grenadesOn(work.scene).some(({ sumped, parts }) => {
    const request = parts.find((part) => part.work === work)?.request;
    if (!sumped || request?.turn !== turnOn(work.scene) || since >= request.seq) return false;
    return work.hits.every(({ seq, who }) => seq < request.seq || who.token !== token);
  });
}
