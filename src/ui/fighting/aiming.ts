// While the GM aims a blast, the next click on the map chooses its spot.
import { snapToSpace } from "../../foundry/grid.js";
import { findClosestElement } from "../../foundry/interface/elements.js";
import { type Spot, toViewedSpot } from "../../foundry/versions.js";
import { isSamePoint, type Point } from "../../geometry/plane.js";
import { interceptMainButton, listenOnMap } from "../framework/map-pointer.js";

const BODY_CLASS = "dig-in-while-aiming";

interface AimingListeners {
  /** This is called as the pointer enters another space. */
  onHover(spot: Spot): void;
  onChoose(spot: Spot): unknown;
  onCancel(): void;
}

/** Starts aiming, and returns the function that stops it. A choice or the Escape key must be followed by that call. */
export function startAiming(scene: Scene, listeners: AimingListeners): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  let hovered: Point | undefined;
  listenOnMap("pointermove", signal, (point) => {
    const space = snapToSpace(scene, point);
    if (hovered && isSamePoint(hovered, space)) return;
    hovered = space;
    listeners.onHover(toViewedSpot(point));
  });
  listenOnMap(
    "pointerdown",
    signal,
    (point, event) => interceptMainButton(event) && listeners.onChoose(toViewedSpot(point)),
  );
  function cancelOnEscape(event: KeyboardEvent): void {
    if (event.key !== "Escape" || findClosestElement(event, "input[type=text]")) return;
    event.stopPropagation();
    listeners.onCancel();
  }
  document.addEventListener("keydown", cancelOnEscape, { capture: true, signal });
  document.body.classList.add(BODY_CLASS);
  return () => {
    listening.abort();
    document.body.classList.remove(BODY_CLASS);
  };
}
