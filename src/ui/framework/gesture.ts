// One gesture is one act. Every button of Dig In's, in a window, on a card, on the HUD or in the settings, goes through `act`.
import { closestTo } from "../../foundry/interface/elements.js";
import { distance, type Point } from "../../geometry/plane.js";
import { element } from "./element.js";
import { tryOrWarn } from "./try-or-warn.js";

const DOUBLE_CLICK_MS = 350;
/** How far a hand moves between the two clicks. */
const SLIP_PX = 6;

export interface Press {
  /** Tells this act from any other. */
  key: string;
  click?: MouseEvent;
  button?: HTMLElement;
  /** It can be meant again while it is still under way, as a second hit can. */
  repeats?: boolean;
}

const running = new Set<string>();
let latest: { key: string; at: Point | undefined } | undefined;

/** A click that a key made has no place. */
const placeOf = (click?: MouseEvent): Point | undefined =>
  click?.detail ? { x: click.clientX, y: click.clientY } : undefined;

/** The first click may have redrawn the window, so the second can land on another button. */
function isSecondClick({ key, click, repeats }: Press): boolean {
  // A user whose double clicks are slower has told their system so. A second hit can be as quick as that.
  if (click?.detail === 2 && !repeats) return true;
  const at = placeOf(click);
  return latest?.key === key || (!!at && !!latest?.at && distance(at, latest.at) <= SLIP_PX);
}

/** Takes the second click, which would otherwise reach a checkbox, or the map under a window that has closed. */
function shieldAt({ body }: Document, { x, y }: Point): HTMLElement {
  const shield = element("div", "dig-in-shield");
  shield.style.cssText = `left:${x - SLIP_PX}px;top:${y - SLIP_PX}px;width:${2 * SLIP_PX}px;height:${2 * SLIP_PX}px`;
  // Or it would take the focus from a question that has just opened.
  shield.addEventListener("mousedown", (event) => {
    event.preventDefault();
  });
  return body.appendChild(shield);
}

function noteFirstClick({ key, click, button }: Press): void {
  const noted = { key, at: placeOf(click) };
  const shield = noted.at && shieldAt(button?.ownerDocument ?? document, noted.at);
  latest = noted;
  setTimeout(() => {
    shield?.remove();
    if (latest === noted) latest = undefined;
  }, DOUBLE_CLICK_MS);
}

/** Does the deed once for the gesture, and tells the user if it is refused. Its button is busy meanwhile. */
export async function act(press: Press, deed: () => unknown): Promise<void> {
  const { key, button, repeats } = press;
  if (isSecondClick(press) || (running.has(key) && !repeats)) return;
  noteFirstClick(press);
  running.add(key);
  button?.setAttribute("aria-busy", "true");
  await tryOrWarn(deed);
  running.delete(key);
  button?.removeAttribute("aria-busy");
}

function ignoreHeldEnter(event: KeyboardEvent): void {
  if (event.repeat && event.key === "Enter" && closestTo(event, ".dig-in")) event.preventDefault();
}

/** A browser presses a button again and again for as long as Enter is held on it. */
export function ignoreHeldKeys(within: Pick<HTMLElement, "addEventListener">): void {
  within.addEventListener("keydown", ignoreHeldEnter, { capture: true });
}
