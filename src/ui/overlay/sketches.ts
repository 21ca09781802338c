// A sketch is a temporary drawing that one of this user's windows shows on the map while it is open, such as a line
// that is being drawn, or a blast.
import { createElement } from "../framework/element.js";

let layer: HTMLElement | undefined;

export const getSketchLayer = (): HTMLElement => (layer ??= createElement("div", ""));

const sketchesByWindow = new Map<string, Element[]>();

/** Replaces a window's sketch with these marks. Passing no marks removes the sketch. */
export function setSketch(windowId: string, ...marks: Element[]): void {
  if (marks.length === 0 && !sketchesByWindow.get(windowId)?.length) return;
  sketchesByWindow.set(windowId, marks);
  getSketchLayer().replaceChildren(...[...sketchesByWindow.values()].flat());
}
