// This file converts between scene pixels and screen pixels.
import type { Box, Point } from "../../geometry/plane.js";
import { createElement } from "./element.js";
import { findMapLayer } from "./viewport.js";

/**
 * Returns the screen position of the scene's top left corner, and the zoom. Both are measured with a probe element in
 * the HTML layer that Foundry keeps aligned with the map.
 */
function measureMapTransform(): Point & { scale: number } {
  const span = 1000;
  const probe = createElement("div", "");
  probe.style.cssText = `position:absolute;left:0;top:0;width:${span}px;height:${span}px`;
  findMapLayer()?.append(probe);
  const { x, y, width } = probe.getBoundingClientRect();
  probe.remove();
  return { x, y, scale: width / span };
}

/**
 * Returns a function that converts a box from scene pixels to screen pixels. Measuring the map is slow, so one
 * measurement serves many boxes.
 */
export function createScreenConverter(): (box: Box) => Box {
  const { scale, ...corner } = measureMapTransform();
  return ({ x, y, width, height }) => ({
    x: corner.x + x * scale,
    y: corner.y + y * scale,
    width: width * scale,
    height: height * scale,
  });
}

/** Returns the point of the scene that is under the pointer. */
export function getPointUnderPointer({ clientX, clientY }: MouseEvent): Point {
  const { x, y, scale } = measureMapTransform();
  return { x: (clientX - x) / scale, y: (clientY - y) / scale };
}
