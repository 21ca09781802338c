import { getRegionBounds, getRegionOutline } from "../../../foundry/regions.js";
import { isOnLevel, listLevelIds } from "../../../foundry/versions.js";
import type { Course } from "../../../geometry/course.js";
import {
  type Box,
  containsPoint,
  getBoxCentre,
  interpolatePoint,
  type Ring,
  type Segment,
} from "../../../geometry/plane.js";
import type { GateState } from "../../../rules/siege/actions.js";
import { getPlanCapacity, isWall, type Plan } from "../../../rules/works/plan.js";
import { isInRubble, listSections } from "../../../state/fighting/sections.js";
import { findEntranceEdge } from "../../../state/siege/outlines.js";
import { getWorkCondition, type WorkCondition } from "../../../state/works/cover.js";
import { listPitStates } from "../../../state/works/hazard-secrets.js";
import { listEntrances } from "../../../state/works/house.js";
import { findCurrentLaid, findLaidLine } from "../../../state/works/laid-regions.js";
import { getWorkCourse } from "../../../state/works/spaces.js";
import type { Work } from "../../../state/works/work.js";
import { getBreakableKind } from "../../../storage/siege/hit-points.js";
import type { Hazard } from "../../../storage/works/record.js";

/** A look is how one section is drawn. The assets have a picture of each but `replaced`, which is not drawn. */
export type SectionLook = "site" | "finished" | "worn" | "fallen" | "replaced";

/**
 * This holds everything that the functions which lay out art need to know about a work. The editor's preview builds one
 * without any work or scene.
 */
export interface ArtSubject {
  grid: { size: number; isSquare: boolean };
  plan: Plan;
  built: Plan | null;
  condition: WorkCondition;
  /** The wear is indexed by slot. */
  wear: number[];
  outline: Ring[];
  bounds: Box;
  /**
   * Returns the work's spaces. For a bent line the spaces are also its joints, which cannot be derived exactly from its
   * outline.
   */
  course: () => Course;
  isBent: boolean;
  /** Returns the look of the section with this index among the work's spaces. */
  lookOf(index: number): SectionLook;
  /** This is true if any section has lost hit points. */
  isDamaged: boolean;
  gate: GateState;
  /** An enclosure's walls leave this edge open. */
  entrance?: Segment;
  /** Lists the floors that get art, each with the entrances (`ways`) that the art leaves clear. */
  floors(): { storey?: RegionDocument; outline: Ring[]; ways: Segment[] }[];
}

/**
 * Lists the storeys that get art. A storey above the ground floor is left out unless it has a level to itself, because
 * its art would be drawn across the ground floor.
 */
const listPaintedStoreys = ({ regions, region, outline }: Work): RegionDocument[] =>
  regions.filter((storey) => {
    const hasOwnLevel =
      listLevelIds(storey).length > 0 && !listLevelIds(storey).some((level) => isOnLevel(region, level));
    return storey === region || hasOwnLevel || !containsPoint(outline, getBoxCentre(getRegionBounds(storey)));
  });

const PIT_LOOKS: Partial<Record<Hazard["state"], SectionLook>> = { spent: "worn", cleared: "fallen" };

function getSectionLook(work: Work, index: number): SectionLook {
  const { built, plan, wear, hpLost } = work;
  if (!built) return "site";
  const pitState = listPitStates(work)[index];
  if (pitState) return PIT_LOOKS[pitState] ?? "finished";
  const state = listSections(work)[index]?.state;
  if (state === "fallen" || state === "replaced") return state;
  const isWorn = (isWall(plan) || getPlanCapacity(plan) === 1) && (wear[index] ?? 0) > 0;
  return isWorn || hpLost.has(String(index)) ? "worn" : "finished";
}

export function buildArtSubject(work: Work): ArtSubject {
  const { scene, plan, built, wear, outline, bounds } = work;
  const entrance = findEntranceEdge(work);
  // A spool has its own picture, so one that has been cut does not make the rest of its work look worn.
  const hpLost = new Map([...work.hpLost].filter(([key]) => getBreakableKind(work, key) !== "spool"));
  return {
    grid: scene.grid,
    plan,
    built,
    condition: getWorkCondition({ ...work, hpLost }),
    wear,
    outline,
    bounds,
    course: () => getWorkCourse(work),
    isBent: !!findCurrentLaid(work)?.steps && !!findLaidLine(work),
    lookOf: (index) => getSectionLook(work, index),
    isDamaged: hpLost.size > 0,
    gate: work.gate,
    entrance: entrance && !isInRubble(work, interpolatePoint(...entrance)) ? entrance : undefined,
    floors() {
      const ways = listEntrances(work).map(({ segment }) => segment);
      return listPaintedStoreys(work).map((storey) => ({ storey, outline: getRegionOutline(storey), ways }));
    },
  };
}
