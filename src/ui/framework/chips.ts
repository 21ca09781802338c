// The things in a window that can be dragged onto the map, and the button on each that does the same.
import * as v from "valibot";
import { MODULE_ID } from "../../foundry/module.js";
import { withWindows } from "./try-or-warn.js";
import { Drop } from "../entry-points/drops.js";
import { chosenSpot, needScene, selectedTokens, targetedTokens } from "./viewport.js";

export const CHIP = "[data-kind]";

const dropOf = (chip: HTMLElement | null): Drop => v.parse(Drop, chip?.dataset);

export function startDrag(event: DragEvent, chip: HTMLElement): void {
  event.dataTransfer?.setData("text/plain", JSON.stringify({ type: MODULE_ID, drop: dropOf(chip) }));
  const classes = chip.closest(".dig-in-window")?.classList;
  // The window gives way to the map under it. Chrome ends a drag whose source changes within this event.
  const fading = setTimeout(() => classes?.add("dig-in-dragging"));
  const restore = (): void => {
    clearTimeout(fading);
    classes?.remove("dig-in-dragging");
  };
  chip.addEventListener("dragend", restore, { once: true });
}

export function placeByButton(button: HTMLElement): void {
  const drop = dropOf(button.closest(CHIP));
  const scene = needScene();
  const [token] = [...(drop.kind === "grenade" ? targetedTokens(scene) : []), ...selectedTokens(scene)];
  withWindows(({ place }) => place(scene, drop, chosenSpot(scene, token)));
}
