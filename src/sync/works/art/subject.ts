import { boundsOfRegion, outlineOf } from "../../../foundry/regions.js";
import { isOnLevel, levelsOf } from "../../../foundry/versions.js";
import type { Course } from "../../../geometry/course.js";
import { type Box, centreOf, contains, type Ring, type Segment } from "../../../geometry/plane.js";
import type { Plan } from "../../../rules/works/plan.js";
import { type Condition, conditionOf } from "../../../state/works/cover.js";
import { laidLine, laidNow } from "../../../state/works/footprint.js";
import { waysIn } from "../../../state/works/house.js";
import { courseOf } from "../../../state/works/spaces.js";
import type { Work } from "../../../state/works/work.js";

/**
 * This holds everything that the functions which lay out art need to know about a work. The editor's preview builds one
 * without any work or scene.
 */
export interface Subject {
  grid: { size: number; isSquare: boolean };
  plan: Plan;
  built: Plan | null;
  condition: Condition;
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
const shownStoreys = ({ regions, region, outline }: Work): RegionDocument[] =>
  regions.filter((storey) => {
    const hasOwnLevel = levelsOf(storey).length > 0 && !levelsOf(storey).some((level) => isOnLevel(region, level));
    return storey === region || hasOwnLevel || !contains(outline, centreOf(boundsOfRegion(storey)));
  });

export function subjectOf(work: Work): Subject {
  const { scene, plan, built, wear, outline, bounds } = work;
  return {
    grid: scene.grid,
    plan,
    built,
    condition: conditionOf(work),
    wear,
    outline,
    bounds,
    course: () => courseOf(work),
    isBent: !!laidNow(work)?.steps && !!laidLine(work),
    floors() {
      const ways = waysIn(work).map(({ segment }) => segment);
      return shownStoreys(work).map((storey) => ({ storey, outline: outlineOf(storey), ways }));
    },
  };
}
