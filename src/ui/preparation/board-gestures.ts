// This file handles dragging on the board, and moving the focus around it with the arrow keys.
import { findClosestElement } from "../../foundry/interface/elements.js";
import { listOneTo } from "../../rules/arithmetic.js";
import { tryOrWarn } from "../framework/try-or-warn.js";

/** A dragged shift has its own data type. As plain text, the map would try to read a builder who is dropped on it. */
const SHIFT_DATA_TYPE = "application/x-dig-in-shift";

/** Handles a dragged shift. `from` is a work's id, or is empty if the drag began at a builder's heading. */
type ShiftMoveHandler = (builder: string, from: string, to: string) => unknown;

export function acceptShiftDrags(content: HTMLElement, onMove: ShiftMoveHandler): void {
  const findTargetRow = (event: DragEvent): HTMLElement | null =>
    event.dataTransfer?.types.includes(SHIFT_DATA_TYPE) ? findClosestElement(event, "[data-site]") : null;
  content.addEventListener("dragstart", (event) => {
    const shift = findClosestElement(event, "[data-shift]")?.dataset.shift;
    if (shift) event.dataTransfer?.setData(SHIFT_DATA_TYPE, shift);
  });
  content.addEventListener("dragover", (event) => {
    if (findTargetRow(event)) event.preventDefault();
  });
  content.addEventListener("drop", (event) => {
    const to = findTargetRow(event)?.dataset.site;
    const [from = "", ...builder] = event.dataTransfer?.getData(SHIFT_DATA_TYPE).split(":") ?? [];
    if (to && to !== from) void tryOrWarn(() => onMove(builder.join(":"), from, to));
  });
}

const ARROWS: Partial<Record<string, { across: number; down: number }>> = {
  ArrowLeft: { across: -1, down: 0 },
  ArrowRight: { across: 1, down: 0 },
  ArrowUp: { across: 0, down: -1 },
  ArrowDown: { across: 0, down: 1 },
};

/** Makes each arrow key move the focus to the next cell in its direction that has a button. */
export function followArrowKeys(content: HTMLElement): void {
  content.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    const from = findClosestElement(event, "[data-cell]");
    if (!arrow || !from || findClosestElement(event, "input")) return;
    // The event stops here, because Foundry would otherwise move the selected token.
    event.stopPropagation();
    event.preventDefault();
    const grid = [...content.querySelectorAll("[data-site]")].map((row) => [...row.querySelectorAll("[data-cell]")]);
    const row = grid.findIndex((cells) => cells.includes(from));
    const column = grid[row]?.indexOf(from) ?? 0;
    const cellsAhead = listOneTo(grid.flat().length).map(
      (steps) => grid[row + steps * arrow.down]?.[column + steps * arrow.across],
    );
    cellsAhead.flatMap((cell) => cell?.querySelector("button") ?? [])[0]?.focus();
  });
}
