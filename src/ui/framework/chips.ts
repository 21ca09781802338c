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
  const classes = chip.closest(".dig-in-window")?.classList;
  // The window gives way to the map under it. Chrome ends a drag whose source changes within this event.
  const fading = setTimeout(() => classes?.add("dig-in-dragging"));
  const restore = (): void => {
    clearTimeout(fading);
    classes?.remove("dig-in-dragging");
  };
  chip.addEventListener("dragend", restore, { once: true });
}
