// This file traces the outline around a group of spaces that touch.
import {
  computeBounds,
  findNearest,
  getBoxCentre,
  interpolatePoint,
  listEdges,
  measureDistance,
  type Point,
  type Ring,
} from "./plane.js";

/**
 * Returns one ring around a group of spaces. The spaces' rings must all wind in the same direction, and the group must
 * have no hole. `isInGroup` tests whether a point is in one of the spaces, which is quicker than comparing their edges.
 */
export function traceOutline(spaces: Ring[], isInGroup: (point: Point) => boolean): Ring {
  const outerEdges = new Set(
    spaces.flatMap((space) => {
      const centre = getBoxCentre(computeBounds(space));
      return listEdges([space]).filter((edge) => !isInGroup(interpolatePoint(centre, interpolatePoint(...edge), 2)));
    }),
  );
  const outline: Ring = [];
  let [edge] = outerEdges;
  while (edge) {
    const [from, to] = edge;
    outline.push(from);
    outerEdges.delete(edge);
    edge = findNearest([...outerEdges], ([start]) => measureDistance(start, to));
  }
  return outline;
}
