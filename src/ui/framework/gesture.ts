// This file makes sure that one gesture, such as a double click, runs an action only once. Every Dig In button goes
// through `act`, whether it is in a window, on a card, on the HUD or in the settings.
import { closestTo } from "../../foundry/interface/elements.js";
import { distance, type Point } from "../../geometry/plane.js";
import { element } from "./element.js";
import { tryOrWarn } from "./try-or-warn.js";

const DOUBLE_CLICK_MS = 350;
/** The pointer may move this far between the two clicks of a double click. */
const SLIP_PX = 6;

export interface Press {
  /** The key identifies the action, so that a second press of the same button can be recognised. */
  key: string;
  click?: MouseEvent;
  button?: HTMLElement;
  /** This is true if the user may mean to repeat the action while it is still running, as with a second hit. */
  repeats?: boolean;
}

const running = new Set<string>();
let latest: { key: string; point: Point | undefined } | undefined;

/** Returns the screen position of a click, or undefined if the click came from the keyboard. */
const placeOf = (click?: MouseEvent): Point | undefined =>
  click?.detail ? { x: click.clientX, y: click.clientY } : undefined;

/**
 * Returns true if a press is the second half of a double click. Positions are compared as well as keys, because the
 * first click may have redrawn the window and put another button under the pointer.
 */
function isSecondClick({ key, click, repeats }: Press): boolean {
  // The browser's click count follows the user's system setting, so it catches slower double clicks too. A repeatable
  // action is exempt, because a deliberate second hit can come just as quickly.
  if (click?.detail === 2 && !repeats) return true;
  const point = placeOf(click);
  return latest?.key === key || (!!point && !!latest?.point && distance(point, latest.point) <= SLIP_PX);
}

/**
 * Adds a small element under the pointer to absorb the second click, which would otherwise reach a checkbox, or the map
 * under a window that has closed.
 */
function shieldAt({ body }: Document, { x, y }: Point): HTMLElement {
  const shield = element("div", "dig-in-shield");
  shield.style.cssText = `left:${x - SLIP_PX}px;top:${y - SLIP_PX}px;width:${2 * SLIP_PX}px;height:${2 * SLIP_PX}px`;
  // A click on the shield must not take the focus away from a dialog that has just opened.
  shield.addEventListener("mousedown", (event) => {
    event.preventDefault();
  });
  return body.appendChild(shield);
}

function noteFirstClick({ key, click, button }: Press): void {
  const firstClick = { key, point: placeOf(click) };
  const shield = firstClick.point && shieldAt(button?.ownerDocument ?? document, firstClick.point);
  latest = firstClick;
  setTimeout(() => {
    shield?.remove();
    if (latest === firstClick) latest = undefined;
  }, DOUBLE_CLICK_MS);
}

/**
 * Runs a button's action once per gesture, and warns the user if the action is refused. The button is marked as busy
 * while the action runs.
 */
export async function act(press: Press, action: () => unknown): Promise<void> {
  const { key, button, repeats } = press;
  if (isSecondClick(press) || (running.has(key) && !repeats)) return;
  noteFirstClick(press);
  running.add(key);
  button?.setAttribute("aria-busy", "true");
  await tryOrWarn(action);
  running.delete(key);
  button?.removeAttribute("aria-busy");
}

function ignoreHeldEnter(event: KeyboardEvent): void {
  if (event.repeat && event.key === "Enter" && closestTo(event, ".dig-in")) event.preventDefault();
}

/** Stops a held Enter key from pressing a Dig In button repeatedly, which a browser would otherwise do. */
export function ignoreHeldKeys(root: Pick<HTMLElement, "addEventListener">): void {
  root.addEventListener("keydown", ignoreHeldEnter, { capture: true });
}
