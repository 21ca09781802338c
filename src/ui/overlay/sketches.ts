// What a window of this user's sketches on the map for as long as it is open: a line being drawn, or a blast.
import { element } from "../framework/element.js";

let layer: HTMLElement | undefined;

export const sketchLayer = (): HTMLElement => (layer ??= element("div", ""));

const byWindow = new Map<string, Element[]>();

/** With no marks, it takes that window's away. */
export function sketch(window: string, ...marks: Element[]): void {
  if (marks.length === 0 && !byWindow.get(window)?.length) return;
  byWindow.set(window, marks);
  sketchLayer().replaceChildren(...[...byWindow.values()].flat());
}
