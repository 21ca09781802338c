// A sketch is a temporary drawing that one of this user's pages shows on the map while it is open, such as a line
// that is being drawn, or a blast.
import { createElement } from "../framework/element.js";

let layer: HTMLElement | undefined;

export const getSketchLayer = (): HTMLElement => (layer ??= createElement("div", ""));

const sketchesByPage = new Map<string, Element[]>();

/** Replaces a page's sketch with these marks. Passing no marks removes the sketch. */
export function setSketch(pageId: string, ...marks: Element[]): void {
  if (marks.length === 0 && !sketchesByPage.get(pageId)?.length) return;
  sketchesByPage.set(pageId, marks);
  getSketchLayer().replaceChildren(...[...sketchesByPage.values()].flat());
}
