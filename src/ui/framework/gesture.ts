// This file makes sure that one gesture, such as a double click, runs an action only once. Every Dig In button goes
// through `handlePress`, whether it is in a window, on a card, on the HUD or in the settings.
import { findClosestElement } from "../../foundry/interface/elements.js";
import { measureDistance, type Point } from "../../geometry/plane.js";
import { createElement } from "./element.js";
import { tryOrWarn } from "./try-or-warn.js";

const DOUBLE_CLICK_MS = 350;
/** The pointer may move this far between the two clicks of a double click. */
const DOUBLE_CLICK_TOLERANCE_PX = 6;

interface PressDetails {
  /** The key identifies the action, so that a second press of the same button can be recognised. */
  key: string;
  click?: MouseEvent;
  button?: HTMLElement;
  /** This is true if the user may mean to repeat the action while it is still running, as with a second hit. */
  repeats?: boolean;
}

const runningKeys = new Set<string>();
let latestClick: { key: string; point: Point | undefined } | undefined;

/** Returns the screen position of a click, or undefined if the click came from the keyboard. */
const findClickPoint = (click?: MouseEvent): Point | undefined =>
  click?.detail ? { x: click.clientX, y: click.clientY } : undefined;

/**
 * Returns true if a press is the second half of a double click. Positions are compared as well as keys, because the
 * first click may have redrawn the window and put another button under the pointer.
 */
function isSecondClick({ key, click, repeats }: PressDetails): boolean {
  // The browser's click count follows the user's system setting, so it catches slower double clicks too. A repeatable
  // action is exempt, because a deliberate second hit can come just as quickly.
  if (click?.detail === 2 && !repeats) return true;
  const point = findClickPoint(click);
  return (
    latestClick?.key === key ||
    (!!point && !!latestClick?.point && measureDistance(point, latestClick.point) <= DOUBLE_CLICK_TOLERANCE_PX)
  );
}

/**
 * Adds a small element under the pointer to absorb the second click, which would otherwise reach a checkbox, or the map
 * under a window that has closed.
 */
function addClickShield({ body }: Document, { x, y }: Point): HTMLElement {
  const shield = createElement("div", "dig-in-shield");
  shield.style.cssText = `left:${x - DOUBLE_CLICK_TOLERANCE_PX}px;top:${y - DOUBLE_CLICK_TOLERANCE_PX}px;width:${2 * DOUBLE_CLICK_TOLERANCE_PX}px;height:${2 * DOUBLE_CLICK_TOLERANCE_PX}px`;
  // A click on the shield must not take the focus away from a dialog that has just opened.
  shield.addEventListener("mousedown", (event) => {
    event.preventDefault();
  });
  return body.appendChild(shield);
}

function recordFirstClick({ key, click, button }: PressDetails): void {
  const firstClick = { key, point: findClickPoint(click) };
  const shield = firstClick.point && addClickShield(button?.ownerDocument ?? document, firstClick.point);
  latestClick = firstClick;
  setTimeout(() => {
    shield?.remove();
    if (latestClick === firstClick) latestClick = undefined;
  }, DOUBLE_CLICK_MS);
}

/**
 * Runs a button's action once per gesture, and warns the user if the action is refused. The button is marked as busy
 * while the action runs.
 */
export async function handlePress(press: PressDetails, action: () => unknown): Promise<void> {
  const { key, button, repeats } = press;
  if (isSecondClick(press) || (runningKeys.has(key) && !repeats)) return;
  recordFirstClick(press);
  runningKeys.add(key);
  button?.setAttribute("aria-busy", "true");
  await tryOrWarn(action);
  runningKeys.delete(key);
  button?.removeAttribute("aria-busy");
}

function ignoreHeldEnter(event: KeyboardEvent): void {
  if (event.repeat && event.key === "Enter" && findClosestElement(event, ".dig-in")) event.preventDefault();
}

/** Stops a held Enter key from pressing a Dig In button repeatedly, which a browser would otherwise do. */
export function ignoreHeldKeys(root: Pick<HTMLElement, "addEventListener">): void {
  root.addEventListener("keydown", ignoreHeldEnter, { capture: true });
}
