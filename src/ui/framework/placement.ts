// Where a window opens.
import * as v from "valibot";
import { MODULE_ID } from "../../foundry/module.js";
import { nearest, sharedArea, type Box, type Point } from "../../geometry/plane.js";
import { sum } from "../../rules/arithmetic.js";
import { element } from "./element.js";
import { mapLayer } from "./viewport.js";

const Corner = v.object({ left: v.number(), top: v.number() });
type Corner = v.InferOutput<typeof Corner>;

/** What Foundry's scene controls and its sidebar take up. */
const LEFT_PX = 110;
const RIGHT_PX = 350;
const MARGIN_PX = 10;
/** Lying over another window matters much less than lying over the part of the map that is needed. */
const WINDOW_WEIGHT = 0.05;

export const rightEdgeFor = (width: number): number => Math.max(LEFT_PX, window.innerWidth - RIGHT_PX - width);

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

/** Measured through the layer that Foundry keeps in step with the map. */
function onScreen({ x, y, width, height }: Box): Box {
  const probe = element("div", "");
  probe.style.cssText = `position:absolute;left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
  mapLayer()?.append(probe);
  const box = probe.getBoundingClientRect();
  probe.remove();
  return box;
}

/**
 * Where a window hides the least of these parts of the map: a corner, or else beside one. Undefined if it hides none now.
 * One that `staysOpen` in a fight keeps off the sidebar, where the combat tracker is.
 */
export function clearCorner(frame: HTMLElement, parts: Box[], staysOpen = false): Corner | undefined {
  const { x, y, width, height } = frame.getBoundingClientRect();
  const boxes = parts.map(onScreen);
  const here = { left: x, top: y };
  const tops = [MARGIN_PX, Math.max(MARGIN_PX, window.innerHeight - height - MARGIN_PX)];
  const farthest = staysOpen ? rightEdgeFor(width) : window.innerWidth - width;
  const beside = boxes.map((box) => Math.min(farthest, box.x + box.width + MARGIN_PX));
  const corners = [rightEdgeFor(width), LEFT_PX, ...beside].flatMap((left) => tops.map((top) => ({ left, top })));
  const covered = ({ left, top }: Corner, under: Box[]): number =>
    sum(under.map((box) => sharedArea(box, { x: left, y: top, width, height })));
  if (covered(here, boxes) === 0) return undefined;
  const others = [...document.querySelectorAll(".dig-in-window")]
    .filter((other) => other !== frame)
    .map((other) => other.getBoundingClientRect());
  return nearest([here, ...corners], (corner) => covered(corner, boxes) + covered(corner, others) * WINDOW_WEIGHT);
}

/** The point of the scene that is under the pointer. */
export function pointUnder({ clientX, clientY }: MouseEvent): Point {
  const span = 1000;
  const { x, y, width } = onScreen({ x: 0, y: 0, width: span, height: span });
  return { x: ((clientX - x) * span) / width, y: ((clientY - y) * span) / width };
}
