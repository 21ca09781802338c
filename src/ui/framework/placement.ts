// This file decides where on the screen a window opens.
import * as v from "valibot";
import { MODULE_ID } from "../../foundry/module.js";
import { type Box, findNearest, measureBoxArea, measureSharedArea } from "../../geometry/plane.js";
import { sum } from "../../rules/arithmetic.js";
import { createScreenConverter } from "./screen-coordinates.js";

const Corner = v.object({ left: v.number(), top: v.number() });
export type Corner = v.InferOutput<typeof Corner>;

/** Foundry's scene controls take up this much on the left of the screen, and its sidebar this much on the right. */
const LEFT_PX = 110;
const RIGHT_PX = 350;
const MARGIN_PX = 10;
/** Covering another window costs this many times as much as covering a needed part of the map. */
const WINDOW_WEIGHT = 10;

/** Returns the left coordinate at which a window of this width sits against the sidebar. */
export const computeLeftBesideSidebar = (width: number): number =>
  Math.max(LEFT_PX, window.innerWidth - RIGHT_PX - width);

/** Returns the part of the screen in which Foundry shows the map. */
export const getMapArea = (): Box => ({
  x: LEFT_PX,
  y: 0,
  width: window.innerWidth - RIGHT_PX - LEFT_PX,
  height: window.innerHeight,
});

/** Lists the screen bounds of Dig In's visible windows. */
export const listWindowBoxes = (except?: Element): Box[] =>
  [...document.querySelectorAll(".dig-in-window")]
    .filter((frame) => frame !== except)
    .map((frame) => frame.getBoundingClientRect())
    .filter(({ width }) => width > 0);

export const measureCoveredArea = (box: Box, others: Box[]): number =>
  sum(others.map((other) => measureSharedArea(box, other)));

const readWindowPositions = (): Record<string, Corner> => game.settings.get(MODULE_ID, "positions");

export function findRememberedCorner(key: string): Corner | undefined {
  const corner = readWindowPositions()[key];
  return v.is(Corner, corner) ? corner : undefined;
}

/** Saves a window's position in the settings whenever the user drags the window. */
export function rememberDrags(key: string, frame: HTMLElement): void {
  const readCorner = (): Corner => ({ left: parseFloat(frame.style.left), top: parseFloat(frame.style.top) });
  frame.addEventListener("pointerdown", () => {
    const before = JSON.stringify(readCorner());
    const saveIfMoved = (): void => {
      if (JSON.stringify(readCorner()) !== before)
        void game.settings.set(MODULE_ID, "positions", { ...readWindowPositions(), [key]: readCorner() });
    };
    frame.ownerDocument.addEventListener("pointerup", saveIfMoved, { once: true, capture: true });
  });
}

/**
 * Returns the top left corner of the map, or the place beside the sidebar if that would cover less of the scoreboard.
 */
export function findFreeSide(width: number): Corner {
  const others = listWindowBoxes(document.querySelector(".dig-in-prompt-window") ?? undefined);
  const measureOverlap = (x: number): number => measureCoveredArea({ ...getMapArea(), x, width }, others);
  return { left: findNearest([LEFT_PX, computeLeftBesideSidebar(width)], measureOverlap) ?? LEFT_PX, top: MARGIN_PX };
}

/**
 * Finds the position at which a window hides the least of the other windows and of these parts of the map. Returns
 * undefined if the window can stay where it is. The window is kept off the sidebar, which holds the combat tracker.
 */
export function findClearCorner(frame: HTMLElement, parts: Box[]): Corner | undefined {
  const currentBox = frame.getBoundingClientRect();
  const { width, height } = currentBox;
  const others = listWindowBoxes(frame);
  const screen = { x: 0, y: 0, width: window.innerWidth, height: window.innerHeight };
  const boxes = parts.map(createScreenConverter()).filter((box) => measureSharedArea(box, screen) > 0);
  if (measureCoveredArea(currentBox, [...boxes, ...others]) === 0) return undefined;

  // Each part is weighted so that a small objective counts as much as a large zone.
  const meanArea = sum(boxes.map(measureBoxArea)) / boxes.length;
  const computeCost = (candidate: Box): number =>
    sum(boxes.map((box) => (measureSharedArea(candidate, box) * meanArea) / (measureBoxArea(box) || 1))) +
    measureCoveredArea(candidate, others) * WINDOW_WEIGHT;
  // The window keeps to one side, so that the main window can have the other.
  const lefts = [computeLeftBesideSidebar(width), LEFT_PX];
  const tops = [MARGIN_PX, Math.max(MARGIN_PX, window.innerHeight - height - MARGIN_PX)];
  const candidates = lefts.flatMap((x) => tops.map((y) => ({ x, y, width, height })));
  const { x, y } = findNearest<Box>([currentBox, ...candidates], computeCost) ?? currentBox;
  return { left: x, top: y };
}

/** Returns a higher top coordinate for a window that has outgrown the room below it, or undefined if it can stay. */
export function findTopWithRoom(frame: HTMLElement): number | undefined {
  // A window near the top of the screen could gain nothing by moving, so the cost of measuring it is avoided.
  const isLow = parseFloat(frame.style.top) > 50 && frame.ownerDocument === document;
  const body = isLow && frame.querySelector(".dig-in-body");
  if (!body) return undefined;
  const { top, bottom } = frame.getBoundingClientRect();
  // The styles limit the body's height, and moving up would not show what is beyond that limit.
  const wantedHeight = Math.min(body.scrollHeight, parseFloat(getComputedStyle(body).maxHeight) || Infinity);
  const overflow = wantedHeight - body.clientHeight + Math.max(0, bottom - window.innerHeight);
  return overflow > 1 ? Math.max(MARGIN_PX, top - overflow - MARGIN_PX) : undefined;
}
