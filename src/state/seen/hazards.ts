// This file filters a work's traps, mines and wire for a viewer.
import { idOf } from "../../foundry/ids.js";
import type { Point } from "../../geometry/plane.js";
import { removeBudget } from "../../rules/works/plan.js";
import type { Answer, Who } from "../../storage/requests.js";
import type { TrapKind } from "../../storage/scene-entries.js";
import type { AnchoredHazard } from "../../storage/works/entries.js";
import type { Hazard } from "../../storage/works/record.js";
import { findLastKnownToken } from "../deleted-tokens.js";
import { derived } from "../derived.js";
import { findTrapTest, getTrapStateWithout } from "../works/hazard-secrets.js";
import {
  countAllowedHazards,
  countUnplaced,
  getTrapKind,
  listPlacedHazards,
  listScatteredMines,
} from "../works/hazards.js";
import type { SeenWork, Work } from "../works/work.js";
import { listWorks, listWorksOrOne } from "../works/works.js";
import { getCurrentViewer } from "./viewer.js";
import { toWorkWithSecrets } from "./with-secrets.js";
import { knowsWork } from "./works.js";

/** Returns a hazard's state for a viewer. Players learn nothing of what a token that is still hidden did to a trap. */
export function getSeenHazardState(work: SeenWork, hazard: Hazard, viewer = getCurrentViewer()): Hazard["state"] {
  const isStillHidden = ({ hidden, token }: Who): boolean =>
    hidden && findLastKnownToken(work.scene, token ?? "")?.hidden !== false;
  return viewer.isGM ? hazard.state : getTrapStateWithout(toWorkWithSecrets(work), hazard, isStillHidden);
}

/** A hazard's state is "planned" until the job that pays for it is finished. `test` is shown only to a GM. */
export type SeenHazard = Point & {
  id: string;
  region: RegionDocument;
  state: Hazard["state"] | "planned";
  trapKind: TrapKind;
  test?: Answer;
};

export function listSeenHazards(work: SeenWork, kind: Hazard["kind"]): SeenHazard[] {
  const hazards = listPlacedHazards(toWorkWithSecrets(work), kind, work.plan).map((hazard, index): SeenHazard => ({
    id: hazard.id,
    x: hazard.x,
    y: hazard.y,
    region: hazard.region,
    trapKind: getTrapKind(work),
    state: index < countAllowedHazards(work.built, kind) ? getSeenHazardState(work, hazard) : "planned",
    test: game.user.isGM ? findTrapTest(toWorkWithSecrets(work), hazard.id) : undefined,
  }));
  return knowsWork(work) ? hazards : hazards.filter(({ state }) => state !== "set" && state !== "planned");
}

/**
 * Lists the traps of one work that the user knows of. Everyone knows of a trap that has been found or has gone off.
 */
export const listSeenTraps = (scene: Scene, id: string): SeenHazard[] =>
  listWorksOrOne(scene, id)
    .flatMap((work) => listSeenHazards(work, "trap"))
    .filter(({ state }) => state !== "cleared");

const listDisturbedWorks = derived(
  (scene: Scene) => [listWorks(scene)],
  (scene): Work[] =>
    listWorks(scene).filter(
      ({ requests, hazards }) => requests.size > 0 || [...hazards.values()].some(({ state }) => state !== "set"),
    ),
);

/** Lists the ids of the works whose hazards a token may have run into or found. The ids are never shown. */
export const listDisturbedWorkIds = (scene: Scene): string[] => listDisturbedWorks(scene).map(idOf);

/** Returns whether the work has a scattered mine, which a mine that is placed by hand can replace. */
export const hasScatteredMines = (work: SeenWork): boolean =>
  knowsWork(work) && listScatteredMines(toWorkWithSecrets(work)).length > 0;

/**
 * Lists the traps and wire that a layout saves of a work. Scattered mines are left out, because they are scattered
 * again each time.
 */
export const listLayoutHazards = (work: SeenWork): AnchoredHazard[] =>
  [...toWorkWithSecrets(work).hazards.values()]
    .filter(({ storey, scattered }) => knowsWork(work) && storey === null && !scattered)
    .map(({ kind, u, v }) => ({ kind, u, v }));

/** Counts the traps and the spools of wire that the work's plan pays for and that are not on the map yet. */
export const countUnplacedHazards = (work: SeenWork): Record<Hazard["kind"], number> => ({
  trap: countUnplaced(toWorkWithSecrets(work), "trap"),
  wire: countUnplaced(toWorkWithSecrets(work), "wire"),
});

/** The mines that a partial minefield does not pay for have places, but have not been laid. */
function listLaidHazards(work: Work): Hazard[] {
  const { plan, hazards } = work;
  const unpaidMines = listPlacedHazards(work, "trap", removeBudget(plan)).slice(countAllowedHazards(plan, "trap"));
  return [...hazards.values()].filter(({ id }) => unpaidMines.every((mine) => mine.id !== id));
}

/** Lists the traps and spools of a work that the user knows, including those of add-ons that its plan has dropped. */
export const listHazardStates = (work: SeenWork): Pick<Hazard, "id" | "kind" | "state">[] =>
  (knowsWork(work) ? listLaidHazards(toWorkWithSecrets(work)) : []).map((hazard) => ({
    id: hazard.id,
    kind: hazard.kind,
    state: getSeenHazardState(work, hazard),
  }));
