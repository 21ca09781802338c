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

/** What a hidden token has noticed, nobody else has. */
export function seenState(work: SeenWork, { id, state }: Hazard, viewer = me()): Hazard["state"] {
  const who = state === "noticed" ? testFor(workWithSecrets(work), id)?.who : undefined;
  const unseen = who?.hidden && lastKnownToken(work.scene, who.token ?? "")?.hidden !== false;
  return unseen && !viewer.isGM ? "set" : state;
}

/** `planned` until the job that pays for it is finished. `test` is the GM's secret. */
export type SeenHazard = Point & {
  id: string;
  region: RegionDocument;
  state: Hazard["state"] | "planned";
  test?: Answer;
};

export function seenHazards(work: SeenWork, kind: Hazard["kind"]): SeenHazard[] {
  const all = hazardsOf(workWithSecrets(work), kind, work.plan).map((hazard, at): SeenHazard => ({
    id: hazard.id,
    x: hazard.x,
    y: hazard.y,
    region: hazard.region,
    state: at < allowance(work.built, kind) ? seenState(work, hazard) : "planned",
    test: game.user.isGM ? testFor(workWithSecrets(work), hazard.id) : undefined,
  }));
  return knows(work) ? all : all.filter(({ state }) => state === "noticed" || state === "spent");
}

/** Everyone knows of a trap that has been noticed or has gone off. */
export const seenTraps = (scene: Scene, id: string): SeenHazard[] =>
  worksIn(scene, id).flatMap((work) => seenHazards(work, "trap"));

/** The ids of the works whose hazards a token can have met. They are never shown. */
export const worksWithRolls = (scene: Scene): string[] => askingWorks(scene).map(idOf);

/** The ids of all the works. They are never shown. */
export const everyWorkId = (scene: Scene): string[] => worksOf(scene).map(idOf);

/** Whether a player can tell that someone is asked to sump it. */
export const isInPlainSight = ({ parts }: Grenade): boolean =>
  parts.some(
    ({ work, request }) =>
      isPublic(work) && request.tokens.some((id) => lastKnownToken(work.scene, id)?.hidden === false),
  );

/** A grenade lies there for as long as someone whom the user knows of may still sump it. */
export function seenGrenades(scene: Scene): (Point & { region: RegionDocument })[] {
  return grenadesOn(scene).flatMap((grenade) => {
    const shown = grenade.waiting.some((token) => me().owns(token) || (isInPlainSight(grenade) && seesToken(token)));
    const [first] = grenade.parts;
    if (!shown || !first?.request.at) return [];
    const { work, request } = first;
    return { ...first.request.at, region: scene.regions.get(request.floor?.storey ?? "") ?? work.region };
  });
}

/** A player may throw at any works in sight, and is not told which of the enemy's have sumps. */
export const maySumpsMatter = (scene: Scene): boolean =>
  worksOf(scene).some((work) => (knows(work) ? hasBuilt(work, "grenade-sumps") : !!work.built && seesWork(work)));

const SUMPS_IN_RANGE = 20;

/** What a grenade at this spot comes to. `works` are ids, to be sent and never shown. */
export function sumpsAround(scene: Scene, spot: Spot): { needsScale: boolean; works: string[]; seen: boolean } {
  const nearby = worksOf(scene).filter(({ extent }) =>
    overlaps(extent, around(spot, scene.grid.size * SUMPS_IN_RANGE)),
  );
  const asked = nearby.map((work) => ({ work, tokens: occupantsNear(work, landingIn(work, spot)) }));
  return {
    needsScale: nearby.some(lacksScale),
    works: asked.filter(({ tokens }) => tokens.length > 0).map(({ work }) => work.id),
    seen: asked.some(({ work, tokens }) => knows(work) && seenTokensById(scene, tokens).length > 0),
  };
}

/** Whether a mine can be placed by hand in place of a scattered one. */
export const hasScatteredMines = (work: SeenWork): boolean =>
  knows(work) && scatteredMines(workWithSecrets(work)).length > 0;

/** The traps and wire that a layout keeps of a work. Scattered mines are scattered anew each time. */
export const hazardsToKeep = (work: SeenWork): AnchoredHazard[] =>
  [...workWithSecrets(work).hazards.values()]
    .filter(({ storey, scattered }) => knows(work) && storey === null && !scattered)
    .map(({ kind, u, v }) => ({ kind, u, v }));

/** Counts the traps and the spools of wire that the work's plan pays for and that are not on the map yet. */
export const countUnplacedHazards = (work: SeenWork): Record<Hazard["kind"], number> => ({
  trap: unplaced(workWithSecrets(work), "trap"),
  wire: unplaced(workWithSecrets(work), "wire"),
});
