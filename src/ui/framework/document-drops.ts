// This file lets a page take the documents that the GM drags onto it from a sheet, a sidebar or a compendium.
import * as v from "valibot";
import { findClosestElement } from "../../foundry/interface/elements.js";
import { MODULE_ID } from "../../foundry/module.js";
import { tryOrWarn } from "./try-or-warn.js";

/** Some sheets give a dragged item no `type`, so only its UUID is relied on. */
const DraggedDocument = v.pipe(v.string(), v.parseJson(), v.object({ uuid: v.string() }));

/**
 * Calls `onDrop` with the UUID of a dropped document, or with undefined if something else was dropped. Dig In's own
 * chips, and text that is dropped into a field, are ignored.
 */
export function acceptDocumentDrops(
  content: HTMLElement,
  onDrop: (uuid: string | undefined, event: DragEvent) => unknown,
): void {
  content.addEventListener("dragover", (event) => {
    event.preventDefault();
  });
  content.addEventListener("drop", (event) => {
    const dragged = event.dataTransfer?.getData("text/plain") ?? "";
    const isForField = !dragged.startsWith("{") && findClosestElement(event, "input");
    if (isForField) return;
    event.preventDefault();
    const parsed = v.safeParse(DraggedDocument, dragged);
    if (!dragged.includes(`"type":"${MODULE_ID}"`))
      void tryOrWarn(() => onDrop(parsed.success ? parsed.output.uuid : undefined, event));
  });
}
