// This file finds the straight stretches of a course. A stored line does not say where its corners were drawn, so every
// run of spaces that could have been drawn as one leg counts, and stretches may overlap.
import type { Course } from "./course.js";
import { measureDistance, measureDistanceToSegment, type Point, type Segment } from "./plane.js";

/** A node is one space of a course, with the spaces that it is linked to and the stretches found for it so far. */
interface Node extends Point {
  index: number;
  linked: Node[];
  stretches: Set<number>[];
}

function buildNodes({ spaces, links }: Course): Node[] {
  const nodes = spaces.map(({ x, y }, index): Node => ({ x, y, index, linked: [], stretches: [] }));
  for (const link of links) {
    const [a, b] = link.flatMap((index) => nodes[index] ?? []);
    if (!a || !b) continue;
    a.linked.push(b);
    b.linked.push(a);
  }
  return nodes;
}

/** Collects the nodes that can be reached from `start` without straying from the line by more than `tolerance`. */
function followLine(start: Node, line: Segment, tolerance: number): Set<Node> {
  const reached = new Set([start]);
  for (const { linked } of reached) {
    for (const next of linked)
      if (!reached.has(next) && measureDistanceToSegment(next, line) <= tolerance) reached.add(next);
  }
  return reached;
}

/**
 * Lists the stretches, each as a set of indexes into the course's spaces. A stretch is a run of linked spaces that all
 * lie within `tolerance` of the line between its two ends. Every space is in at least one.
 */
export function listStretches(course: Course, tolerance: number): Set<number>[] {
  const nodes = buildNodes(course);
  const pairs = nodes.flatMap((first) =>
    nodes.slice(first.index).map((last) => ({ first, last, length: measureDistance(first, last) })),
  );
  const stretches: Set<number>[] = [];
  // The longest lines are tried first, so that a part of a stretch is not listed as another stretch.
  for (const { first, last } of pairs.sort((a, b) => b.length - a.length)) {
    if (first.stretches.some((stretch) => stretch.has(last.index))) continue;
    const run = followLine(first, [first, last], tolerance);
    if (!run.has(last)) continue;
    const stretch = new Set([...run].map(({ index }) => index));
    for (const node of run) node.stretches.push(stretch);
    stretches.push(stretch);
  }
  return stretches;
}
