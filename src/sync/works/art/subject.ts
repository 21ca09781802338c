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

/** All that a painter needs to know. The editor's preview makes one without any work or scene. */
export interface Subject {
  grid: { size: number; isSquare: boolean };
  plan: Plan;
  built: Plan | null;
  condition: Condition;
  /** By slot. */
  wear: number[];
  outline: Ring[];
  bounds: Box;
  /** Its spaces. Those of a bent line are its joints too, which its outline would not give exactly. */
  course: () => Course;
  isBent: boolean;
  /** The floors that get art, and the ways in that it leaves clear. */
  floors(): { storey?: RegionDocument; outline: Ring[]; ways: Segment[] }[];
}

/** A storey over another would have its art drawn across the ground floor, unless it has a level to itself. */
const shownStoreys = ({ regions, region, outline }: Work): RegionDocument[] =>
  regions.filter((storey) => {
    const apart = levelsOf(storey).length > 0 && !levelsOf(storey).some((level) => isOnLevel(region, level));
    return storey === region || apart || !contains(outline, centreOf(boundsOfRegion(storey)));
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
