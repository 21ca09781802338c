import { getRegionBounds, getRegionOutline } from "../../../foundry/regions.js";
import { isOnLevel, listLevelIds } from "../../../foundry/versions.js";
import type { Course } from "../../../geometry/course.js";
import { type Box, containsPoint, getBoxCentre, type Ring, type Segment } from "../../../geometry/plane.js";
import type { Plan } from "../../../rules/works/plan.js";
import { getWorkCondition, type WorkCondition } from "../../../state/works/cover.js";
import { findCurrentLaid, findLaidLine } from "../../../state/works/footprint.js";
import { listEntrances } from "../../../state/works/house.js";
import { getWorkCourse } from "../../../state/works/spaces.js";
import type { Work } from "../../../state/works/work.js";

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

export function buildArtSubject(work: Work): ArtSubject {
  const { scene, plan, built, wear, outline, bounds } = work;
  return {
    grid: scene.grid,
    plan,
    built,
    condition: getWorkCondition(work),
    wear,
    outline,
    bounds,
    course: () => getWorkCourse(work),
    isBent: !!findCurrentLaid(work)?.steps && !!findLaidLine(work),
    floors() {
      const ways = listEntrances(work).map(({ segment }) => segment);
      return listPaintedStoreys(work).map((storey) => ({ storey, outline: getRegionOutline(storey), ways }));
    },
  };
}
