// The things in a window that can be dragged onto the map.
import { MODULE_ID } from "../../foundry/module.js";

export const CHIP = "[data-kind]";

/** For the `chip` part. It has a picture or else an icon. */
export interface ChipView {
  /** The kind that one of the types of drop expects. */
  kind: string;
  art?: string;
  work?: string;
  name?: string;
  label: string;
  image?: string;
  icon?: string;
}

/** Returns the data that a chip hands to its type of drop. */
export const readChip = (chip: HTMLElement | null): object => Object.fromEntries(Object.entries(chip?.dataset ?? {}));

export function startDrag(event: DragEvent, chip: HTMLElement): void {
  event.dataTransfer?.setData("text/plain", JSON.stringify({ type: MODULE_ID, drop: readChip(chip) }));
  const { body } = chip.ownerDocument;
  const restore = (): void => {
    clearTimeout(fading);
    body.classList.remove("dig-in-while-dragging");
    body.removeEventListener("pointermove", restore);
  };
  // The windows give way to the map under them. Chrome ends a drag whose source changes within this event.
  const fading = setTimeout(() => {
    body.classList.add("dig-in-while-dragging");
    // A chip that has left the page hears no end of its drag. The pointer is silent until then.
    body.addEventListener("pointermove", restore);
  });
  chip.addEventListener("dragend", restore, { once: true });
}
