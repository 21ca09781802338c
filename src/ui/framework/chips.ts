// The things in a window that can be dragged onto the map.
import * as v from "valibot";
import { MODULE_ID } from "../../foundry/module.js";
import { OBJECTIVE_ART } from "../../state/sitrep/objectives.js";
import { Id } from "../../storage/values.js";
import { HAZARDS } from "../../storage/works/entries.js";

export const CHIP = "[data-kind]";

/** What can be dragged from a window onto the map. The plan of a work is the builder's, as it is when dropped. */
export const Drop = v.variant("kind", [
  v.object({ kind: v.picklist(["work", "grenade", "blast"]) }),
  v.object({ kind: v.picklist(["plan", "layout"]), name: v.string() }),
  v.object({ kind: v.literal("objective"), art: v.picklist(OBJECTIVE_ART) }),
  v.object({ kind: v.picklist(HAZARDS), work: Id }),
  v.object({ kind: v.literal("move"), work: Id }),
]);
export type Drop = v.InferOutput<typeof Drop>;

/** For the `chip` part. It has a picture or else an icon. */
export interface ChipView {
  kind: Drop["kind"];
  art?: string;
  work?: string;
  name?: string;
  label: string;
  image?: string;
  icon?: string;
}

export const dropOf = (chip: HTMLElement | null): Drop => v.parse(Drop, chip?.dataset);

export function startDrag(event: DragEvent, chip: HTMLElement): void {
  event.dataTransfer?.setData("text/plain", JSON.stringify({ type: MODULE_ID, drop: dropOf(chip) }));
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
