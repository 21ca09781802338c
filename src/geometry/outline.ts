// The outline around spaces that touch.
import { between, boundsOf, centreOf, distance, edgesOf, nearest, type Point, type Ring } from "./plane.js";

/**
 * One ring around spaces that all run the same way and leave no hole. `isAmong` says whether a point is in one of them,
 * which is quicker than comparing their edges.
 */
export function outlineAround(spaces: Ring[], isAmong: (point: Point) => boolean): Ring {
  const outer = new Set(
    spaces.flatMap((space) => {
      const centre = centreOf(boundsOf(space));
      return edgesOf([space]).filter((edge) => !isAmong(between(centre, between(...edge), 2)));
    }),
  );
  const outline: Ring = [];
  let [edge] = outer;
  while (edge) {
    const [from, to] = edge;
    outline.push(from);
    outer.delete(edge);
    edge = nearest([...outer], ([start]) => distance(start, to));
  }
  return outline;
}
