// A chip is an item on a page that can be dragged onto the map.
import { MODULE_ID } from "../../foundry/module.js";

export const CHIP_SELECTOR = "[data-kind]";

/** Holds the data for the `chip` template partial. A chip shows its image if it has one, and otherwise its icon. */
export interface ChipView {
  /** The kind selects the `DropType` that handles the chip. */
  kind: string;
  art?: string;
  work?: string;
  name?: string;
  label: string;
  image?: string;
  icon?: string;
  /** This is true if placing the chip is the next step, which makes its Place button the primary one. */
  isPrimary?: boolean;
}

/** Returns the chip's `data-` attributes, which are passed to its drop type. */
export const readChip = (chip: HTMLElement | null): object => Object.fromEntries(Object.entries(chip?.dataset ?? {}));

export function startChipDrag(event: DragEvent, chip: HTMLElement): void {
  event.dataTransfer?.setData("text/plain", JSON.stringify({ type: MODULE_ID, drop: readChip(chip) }));
  const { body } = chip.ownerDocument;
  const restoreWindows = (): void => {
    clearTimeout(fadeTimer);
    body.classList.remove("dig-in-while-dragging");
    body.removeEventListener("pointermove", restoreWindows);
  };
  // The windows fade during the drag, so that the map under them can be reached. The change is deferred, because Chrome
  // cancels a drag whose source changes during the dragstart event.
  const fadeTimer = setTimeout(() => {
    body.classList.add("dig-in-while-dragging");
    // A chip that has been removed from the page gets no dragend event. No pointermove event fires during a drag, so
    // the next one also means that the drag has ended.
    body.addEventListener("pointermove", restoreWindows);
  });
  chip.addEventListener("dragend", restoreWindows, { once: true });
}
