// A sketch is a temporary drawing that one of this user's windows shows on the map while it is open, such as a line
// that is being drawn, or a blast.
import { element } from "../framework/element.js";

let layer: HTMLElement | undefined;

export const sketchLayer = (): HTMLElement => (layer ??= element("div", ""));

const byWindow = new Map<string, Element[]>();

/** Replaces a window's sketch with these marks. Passing no marks removes the sketch. */
export function sketch(windowId: string, ...marks: Element[]): void {
  if (marks.length === 0 && !byWindow.get(windowId)?.length) return;
  byWindow.set(windowId, marks);
  sketchLayer().replaceChildren(...[...byWindow.values()].flat());
}
