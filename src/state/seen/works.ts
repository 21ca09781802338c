import { type Audience, listGmsAndOwners } from "../../foundry/audience.js";
import { getTokenCentre } from "../../foundry/grid.js";
import { idOf } from "../../foundry/ids.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { isOnLevel } from "../../foundry/versions.js";
import type { Course } from "../../geometry/course.js";
import { buildBoxAround, measureSharedArea } from "../../geometry/plane.js";
import { sum } from "../../rules/arithmetic.js";
import type { Position, Protection } from "../../rules/works/protection.js";
import type { Who } from "../../storage/requests.js";
import type { Damage } from "../../storage/works/cover-damage.js";
import { findReopenableJob, listRequestsOfKind } from "../../storage/works/record.js";
import { findOccupantCover } from "../works/cover.js";
import { isSecretFromPlayers } from "../works/hazard-secrets.js";
import { findReachableBarricade } from "../works/house.js";
import { isTooLarge, listOccupants } from "../works/occupancy.js";
import { getWorkCourse } from "../works/spaces.js";
import { getDamageFor } from "../works/unseen-hits.js";
import type { SeenWork } from "../works/work.js";
import { findWork, listWorks } from "../works/works.js";
import { listSeenTokensById } from "./tokens.js";
import { getCurrentViewer } from "./viewer.js";
import { toWorkWithSecrets } from "./with-secrets.js";

/** Players know their own side's works, unless the GM has hidden them. */
export const isPublicWork = (work: SeenWork): boolean => work.side === "pc" && !work.hidden;

export const knowsWork = (work: SeenWork, viewer = getCurrentViewer()): boolean => viewer.isGM || isPublicWork(work);

/** Everyone sees an enemy work that is not hidden, though players do not learn its name or what it is made of. */
export const seesWork = (work: SeenWork, viewer = getCurrentViewer()): boolean =>
  viewer.isGM || !isSecretFromPlayers(toWorkWithSecrets(work));

export const listKnownWorks = (scene: Scene): SeenWork[] => listWorks(scene).filter((work) => knowsWork(work));

export const findKnownWork = (scene: Scene, id: string): SeenWork | undefined =>
  [findWork(scene, id)].find((work) => work && knowsWork(work));

export const seesAnyWorks = (scene: Scene): boolean => listWorks(scene).some((work) => seesWork(work));

/** Returns who is shown the rolls that these tokens make at the work. */
export const getWorkAudience = (work: SeenWork, tokens: TokenDocument[] = []): Audience =>
  isPublicWork(work) ? "everyone" : listGmsAndOwners(tokens);

export interface SeenOccupant {
  token: TokenDocument;
  spaces: number;
  slot: number | null;
  position: Position;
  /** The cover is null while the token has no slot. */
  cover: (Protection & { position: Position }) | null;
  tooLarge: boolean;
}

export function listSeenOccupants(seenWork: SeenWork): SeenOccupant[] {
  const work = toWorkWithSecrets(seenWork);
  return listOccupants(work).flatMap((occupant) =>
    listSeenTokensById(work.scene, [occupant.token]).map((token) => ({
      token,
      spaces: occupant.spaces,
      slot: occupant.slot,
      position: occupant.position,
      cover: findOccupantCover(work, occupant),
      tooLarge: isTooLarge(work, occupant),
    })),
  );
}

/** Lists the tokens that the GM has called on to build and that have yet to roll. */
export const listCalledBuilders = (work: SeenWork, viewer = getCurrentViewer()): TokenDocument[] =>
  listSeenTokensById(
    work.scene,
    listRequestsOfKind(toWorkWithSecrets(work), "call").flatMap(({ waiting }) => waiting),
    viewer,
  );

/** Lists the ids of the works whose barricades the token can try to breach. */
export const listBreachableWorkIds = (token: TokenDocument): string[] =>
  (token.parent ? listWorks(token.parent) : [])
    .filter((work) => seesWork(work) && findReachableBarricade(work, token))
    .map(idOf);

/** Returns who took the latest hit, if a GM can undo it by itself. A volley's hits are undone with the volley. */
export function findLastHitVictim(work: SeenWork): Who | undefined {
  const latest = getCurrentViewer().isGM ? toWorkWithSecrets(work).unrepaired.at(-1) : undefined;
  return latest?.source ? undefined : latest?.who;
}

/** Returns whether this user can undo the work's "Finish outright". */
export const canReopenWork = (work: SeenWork): boolean =>
  getCurrentViewer().isGM && !!findReopenableJob(toWorkWithSecrets(work));

/** Returns whether a hit is kept from every player but the token's owners, because the token or its work is secret. */
export const isSecretHit = (who: Who, work: SeenWork | undefined): boolean =>
  who.hidden || !!who.secret || !!work?.hidden;

/** Returns a work's wear and spent Ablative hits. Only a GM is shown what unseen hits have added. */
export const getSeenDamage = (work: SeenWork): Damage =>
  getDamageFor(toWorkWithSecrets(work), { hidden: getCurrentViewer().isGM });

/** Returns whether the token is in or next to works that this user sees but knows nothing else about. */
export function isNextToEnemyWorks(token: TokenDocument): boolean {
  const scene = token.parent;
  if (!scene) return false;
  const surroundings = buildBoxAround(getTokenCentre(scene, token), (token.width / 2 + 0.5) * scene.grid.size);
  const isNextTo = ({ region, bounds }: SeenWork): boolean =>
    isOnLevel(region, getTokenPlacement(token).level) && measureSharedArea(bounds, surroundings) > 0;
  return listWorks(scene).some((work) => seesWork(work) && !knowsWork(work) && isNextTo(work));
}

/** Counts the slots that these occupants fill. A token that is waiting for a slot fills none. */
export const countTakenSlots = (occupants: SeenOccupant[]): number =>
  sum(occupants.map(({ cover, spaces }) => (cover ? spaces : 0)));

/** Returns the spaces that a work runs through. */
export const getSeenCourse = (work: SeenWork): Course => getWorkCourse(toWorkWithSecrets(work));
