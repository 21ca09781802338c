// This file lets a page use the pointer on the map.
import { findClosestElement } from "../../foundry/interface/elements.js";
import type { Point } from "../../geometry/plane.js";
import { getPointUnderPointer } from "./screen-coordinates.js";
import { tryOrWarn } from "./try-or-warn.js";

const isOnBareMap = (event: Event): boolean =>
  !!findClosestElement(event, "#board") && !findClosestElement(event, "#hud");

/**
 * Listens to the pointer over the map until the signal aborts. The listener runs in the capture phase, before the map's
 * own, so that it can keep a press from selecting a token or beginning a drag.
 */
export function listenOnMap(
  type: "pointerdown" | "pointermove" | "dblclick",
  signal: AbortSignal,
  handler: (point: Point, event: MouseEvent) => unknown,
): void {
  const listener = (event: MouseEvent): void => {
    if (isOnBareMap(event)) void tryOrWarn(() => handler(getPointUnderPointer(event), event));
  };
  document.addEventListener(type, listener, { capture: true, signal });
}

/**
 * Keeps a press of the main mouse button from reaching the map, and returns true. Returns false for the other buttons,
 * which still pan the map.
 */
export function interceptMainButton(event: MouseEvent): boolean {
  if (event.button !== 0) return false;
  event.stopPropagation();
  return true;
}
