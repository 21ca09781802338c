// Dragging on the board, and moving about it by the arrow keys.
import { closestTo } from "../../foundry/interface/elements.js";
import { oneTo } from "../../rules/arithmetic.js";
import { tryOrWarn } from "../framework/try-or-warn.js";

/** Not plain text, so that the map does not try to read a builder who is dropped on it. */
const SHIFT = "application/x-dig-in-shift";

/** `from` is the work's id, or empty for a builder's heading. */
export type Moved = (builder: string, from: string, to: string) => unknown;

export function acceptShiftDrags(content: HTMLElement, moved: Moved): void {
  const rowUnder = (event: DragEvent): HTMLElement | null =>
    event.dataTransfer?.types.includes(SHIFT) ? closestTo(event, "[data-site]") : null;
  content.addEventListener("dragstart", (event) => {
    const shift = closestTo(event, "[data-shift]")?.dataset.shift;
    if (shift) event.dataTransfer?.setData(SHIFT, shift);
  });
  content.addEventListener("dragover", (event) => {
    if (rowUnder(event)) event.preventDefault();
  });
  content.addEventListener("drop", (event) => {
    const to = rowUnder(event)?.dataset.site;
    const [from = "", ...builder] = event.dataTransfer?.getData(SHIFT).split(":") ?? [];
    if (to && to !== from) void tryOrWarn(() => moved(builder.join(":"), from, to));
  });
}

const ARROWS: Partial<Record<string, { across: number; down: number }>> = {
  ArrowLeft: { across: -1, down: 0 },
  ArrowRight: { across: 1, down: 0 },
  ArrowUp: { across: 0, down: -1 },
  ArrowDown: { across: 0, down: 1 },
};

/** An arrow goes to the next cell that has a button. */
export function followArrowKeys(content: HTMLElement): void {
  content.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    const from = closestTo(event, "[data-cell]");
    if (!arrow || !from) return;
    // Foundry would move the selected token.
    event.stopPropagation();
    event.preventDefault();
    const grid = [...content.querySelectorAll("[data-site]")].map((row) => [...row.querySelectorAll("[data-cell]")]);
    const row = grid.findIndex((cells) => cells.includes(from));
    const column = grid[row]?.indexOf(from) ?? 0;
    const beyond = oneTo(grid.flat().length).map(
      (steps) => grid[row + steps * arrow.down]?.[column + steps * arrow.across],
    );
    beyond.flatMap((cell) => cell?.querySelector("button") ?? [])[0]?.focus();
  });
}
