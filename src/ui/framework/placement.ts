// Where a window opens.
import * as v from "valibot";
import { MODULE_ID } from "../../foundry/module.js";
import { areaOf, nearest, sharedArea, type Box, type Point } from "../../geometry/plane.js";
import { sum } from "../../rules/arithmetic.js";
import { element } from "./element.js";
import { mapLayer } from "./viewport.js";

const Corner = v.object({ left: v.number(), top: v.number() });
type Corner = v.InferOutput<typeof Corner>;

/** What Foundry's scene controls and its sidebar take up. */
const LEFT_PX = 110;
const RIGHT_PX = 350;
const MARGIN_PX = 10;
/** What it costs to lie over another window, or the sidebar, where the part of the map that is needed costs 1. */
const WINDOW_WEIGHT = 0.05;
const SIDEBAR_WEIGHT = 0.002;
/** A window that takes more of the map's width would, beside another, leave neither map nor chat in sight. */
const WIDEST_BESIDE = 0.6;

export const rightEdgeFor = (width: number): number => Math.max(LEFT_PX, window.innerWidth - RIGHT_PX - width);

/** The part of the screen in which Foundry shows the map. */
export const mapArea = (): Box => ({
  x: LEFT_PX,
  y: 0,
  width: window.innerWidth - RIGHT_PX - LEFT_PX,
  height: window.innerHeight,
});

/** Where on the screen Dig In's windows are. */
export const windowBoxes = (except?: Element): Box[] =>
  [...document.querySelectorAll(".dig-in-window")]
    .filter((frame) => frame !== except && getComputedStyle(frame).visibility !== "hidden")
    .map((frame) => frame.getBoundingClientRect())
    .filter(({ width }) => width > 0);

export const areaUnder = (box: Box, others: Box[]): number => sum(others.map((other) => sharedArea(box, other)));

const positions = (): Record<string, Corner> => game.settings.get(MODULE_ID, "positions");

export function rememberedCorner(key: string): Corner | undefined {
  const corner = positions()[key];
  return v.is(Corner, corner) ? corner : undefined;
}

export function rememberDrags(key: string, frame: HTMLElement): void {
  const cornerNow = (): Corner => ({ left: parseFloat(frame.style.left), top: parseFloat(frame.style.top) });
  frame.addEventListener("pointerdown", () => {
    const before = JSON.stringify(cornerNow());
    const remember = (): void => {
      if (JSON.stringify(cornerNow()) !== before)
        void game.settings.set(MODULE_ID, "positions", { ...positions(), [key]: cornerNow() });
    };
    frame.ownerDocument.addEventListener("pointerup", remember, { once: true, capture: true });
  });
}

/** Where the scene's corner is on the screen, and its zoom. Measured through the layer that Foundry keeps in step with the map. */
function mapView(): Point & { scale: number } {
  const span = 1000;
  const probe = element("div", "");
  probe.style.cssText = `position:absolute;left:0;top:0;width:${span}px;height:${span}px`;
  mapLayer()?.append(probe);
  const { x, y, width } = probe.getBoundingClientRect();
  probe.remove();
  return { x, y, scale: width / span };
}

/** Gives the way from scene pixels to the screen's. Measuring is slow, so it is done once for many boxes. */
export function toScreen(): (box: Box) => Box {
  const { scale, ...corner } = mapView();
  return ({ x, y, width, height }) => ({
    x: corner.x + x * scale,
    y: corner.y + y * scale,
    width: width * scale,
    height: height * scale,
  });
}

export interface Manners {
  /** It stays open through a fight, and opens where this user last dragged it. */
  remembered?: boolean;
  /** It opens over the window that it comes from, rather than beside it. */
  stacks?: boolean;
}

/**
 * Where a window hides the least of these parts of the map, and then of the other windows. Undefined if it can stay.
 * One that stays open in a fight keeps off the sidebar, where the combat tracker is.
 */
export function clearCorner(frame: HTMLElement, parts: Box[], { remembered, stacks }: Manners): Corner | undefined {
  const here = frame.getBoundingClientRect();
  const { width, height } = here;
  const others = windowBoxes(frame);
  const screen = { x: 0, y: 0, width: window.innerWidth, height: window.innerHeight };
  const boxes = parts.map(toScreen()).filter((box) => sharedArea(box, screen) > 0);
  const givesWay = !remembered && !stacks && width < mapArea().width * WIDEST_BESIDE;
  if (areaUnder(here, givesWay ? [...boxes, ...others] : boxes) === 0) return undefined;

  // A small objective counts as much as a large zone. What another window hides already is less of a loss.
  const usualArea = sum(boxes.map(areaOf)) / boxes.length;
  const worth = boxes.map(
    (box) => (usualArea / (areaOf(box) || 1)) * (areaUnder(box, others) > areaOf(box) / 2 ? 0.5 : 1),
  );
  const sidebar = { ...mapArea(), x: window.innerWidth - RIGHT_PX };
  const cost = (place: Box): number =>
    sum(boxes.map((box, at) => sharedArea(place, box) * (worth[at] ?? 1))) +
    areaUnder(place, others) * WINDOW_WEIGHT +
    sharedArea(place, sidebar) * SIDEBAR_WEIGHT;
  const farthest = remembered ? rightEdgeFor(width) : window.innerWidth - width;
  const beside = [...others, ...boxes].map((box) =>
    Math.max(LEFT_PX, Math.min(farthest, box.x + box.width + MARGIN_PX)),
  );
  const tops = [MARGIN_PX, Math.max(MARGIN_PX, window.innerHeight - height - MARGIN_PX)];
  const places = [...new Set([rightEdgeFor(width), LEFT_PX, ...beside])].flatMap((x) =>
    tops.map((y) => ({ x, y, width, height })),
  );
  const { x, y } = nearest<Box>([here, ...places], cost) ?? here;
  return { left: x, top: y };
}

/** Where the top of a window must go, if it has outgrown the room below it. */
export function topWithRoom(frame: HTMLElement): number | undefined {
  // One that is near the top could gain nothing, and is spared the cost of measuring.
  const isLow = parseFloat(frame.style.top) > 50 && frame.ownerDocument === document;
  const body = isLow && frame.querySelector(".dig-in-body");
  if (!body) return undefined;
  const { top, bottom } = frame.getBoundingClientRect();
  const lacking = body.scrollHeight - body.clientHeight + Math.max(0, bottom - window.innerHeight);
  return lacking > 1 ? Math.max(MARGIN_PX, top - lacking - MARGIN_PX) : undefined;
}

/** The point of the scene that is under the pointer. */
export function pointUnder({ clientX, clientY }: MouseEvent): Point {
  const { x, y, scale } = mapView();
  return { x: (clientX - x) / scale, y: (clientY - y) / scale };
}
