import { idOf } from "../../foundry/ids.js";
import type { Spot } from "../../foundry/versions.js";
import { around, overlaps, type Point } from "../../geometry/plane.js";
import type { Answer } from "../../storage/requests.js";
import type { AnchoredHazard } from "../../storage/works/entries.js";
import type { Hazard } from "../../storage/works/record.js";
import { lastKnownToken } from "../deleted-tokens.js";
import { type Grenade, grenadesOn, lacksScale, landingIn, occupantsNear } from "../fighting/sumps.js";
import { allowance, hazardsOf, scatteredMines, testFor, unplaced } from "../works/hazards.js";
import { hasBuilt, type SeenWork } from "../works/work.js";
import { askingWorks, worksIn, worksOf } from "../works/works.js";
import { seenTokensById, seesToken } from "./tokens.js";
import { me } from "./viewer.js";
import { workWithSecrets } from "./with-secrets.js";
import { isPublic, knows, seesWork } from "./works.js";

/** Returns a hazard's state for a viewer. A trap that only a hidden token has noticed is still "set" for players. */
export function seenState(work: SeenWork, { id, state }: Hazard, viewer = me()): Hazard["state"] {
  const who = state === "noticed" ? testFor(workWithSecrets(work), id)?.who : undefined;
  const isNoticerHidden = who?.hidden && lastKnownToken(work.scene, who.token ?? "")?.hidden !== false;
  return isNoticerHidden && !viewer.isGM ? "set" : state;
}

/** A hazard's state is "planned" until the job that pays for it is finished. `test` is shown only to a GM. */
export type SeenHazard = Point & {
  id: string;
  region: RegionDocument;
  state: Hazard["state"] | "planned";
  test?: Answer;
};

export function seenHazards(work: SeenWork, kind: Hazard["kind"]): SeenHazard[] {
  const hazards = hazardsOf(workWithSecrets(work), kind, work.plan).map((hazard, index): SeenHazard => ({
    id: hazard.id,
    x: hazard.x,
    y: hazard.y,
    region: hazard.region,
    state: index < allowance(work.built, kind) ? seenState(work, hazard) : "planned",
    test: game.user.isGM ? testFor(workWithSecrets(work), hazard.id) : undefined,
  }));
  return knows(work) ? hazards : hazards.filter(({ state }) => state === "noticed" || state === "spent");
}

/**
 * Lists the traps of one work that the user knows of. Everyone knows of a trap that has been noticed or has gone off.
 */
export const seenTraps = (scene: Scene, id: string): SeenHazard[] =>
  worksIn(scene, id).flatMap((work) => seenHazards(work, "trap"));

/** Lists the ids of the works whose hazards a token may have run into. The ids are never shown. */
export const worksWithRolls = (scene: Scene): string[] => askingWorks(scene).map(idOf);

/** Lists the ids of all the works, including secret ones. The ids are never shown. */
export const everyWorkId = (scene: Scene): string[] => worksOf(scene).map(idOf);

/** Returns whether a player can tell that someone is being asked to sump the grenade. */
export const isInPlainSight = ({ parts }: Grenade): boolean =>
  parts.some(
    ({ work, request }) =>
      isPublic(work) && request.tokens.some((id) => lastKnownToken(work.scene, id)?.hidden === false),
  );

/** Lists the grenades to draw. A grenade is shown for as long as someone whom the user knows of may still sump it. */
export function seenGrenades(scene: Scene): (Point & { region: RegionDocument })[] {
  return grenadesOn(scene).flatMap((grenade) => {
    const isShown = grenade.waiting.some((token) => me().owns(token) || (isInPlainSight(grenade) && seesToken(token)));
    const [first] = grenade.parts;
    if (!isShown || !first?.request.at) return [];
    const { work, request } = first;
    return { ...first.request.at, region: scene.regions.get(request.floor?.storey ?? "") ?? work.region };
  });
}

/**
 * Returns whether the scene may have sumps, as far as the user knows. A player may throw at any work in sight, and is
 * not told which of the enemy's works have sumps.
 */
export const maySumpsMatter = (scene: Scene): boolean =>
  worksOf(scene).some((work) => (knows(work) ? hasBuilt(work, "grenade-sumps") : !!work.built && seesWork(work)));

const SUMPS_IN_RANGE = 20;

/**
 * Finds the works whose occupants could sump a grenade at this spot. `works` holds their ids, which are sent in a
 * command and never shown. `seen` is true if the user knows of any such occupant.
 */
export function sumpsAround(scene: Scene, spot: Spot): { needsScale: boolean; works: string[]; seen: boolean } {
  const nearby = worksOf(scene).filter(({ extent }) =>
    overlaps(extent, around(spot, scene.grid.size * SUMPS_IN_RANGE)),
  );
  const candidates = nearby.map((work) => ({ work, tokens: occupantsNear(work, landingIn(work, spot)) }));
  return {
    needsScale: nearby.some(lacksScale),
    works: candidates.filter(({ tokens }) => tokens.length > 0).map(({ work }) => work.id),
    seen: candidates.some(({ work, tokens }) => knows(work) && seenTokensById(scene, tokens).length > 0),
  };
}

/** Returns whether the work has a scattered mine, which a mine that is placed by hand can replace. */
export const hasScatteredMines = (work: SeenWork): boolean =>
  knows(work) && scatteredMines(workWithSecrets(work)).length > 0;

/**
 * Lists the traps and wire that a layout saves of a work. Scattered mines are left out, because they are scattered
 * again each time.
 */
export const hazardsToKeep = (work: SeenWork): AnchoredHazard[] =>
  [...workWithSecrets(work).hazards.values()]
    .filter(({ storey, scattered }) => knows(work) && storey === null && !scattered)
    .map(({ kind, u, v }) => ({ kind, u, v }));

/** Counts the traps and the spools of wire that the work's plan pays for and that are not on the map yet. */
export const countUnplacedHazards = (work: SeenWork): Record<Hazard["kind"], number> => ({
  trap: unplaced(workWithSecrets(work), "trap"),
  wire: unplaced(workWithSecrets(work), "wire"),
});
