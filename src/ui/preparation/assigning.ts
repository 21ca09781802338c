// This file holds the board's buttons, fields and drops that assign shifts.
import { refuse } from "../../commands/refusal.js";
import { sum } from "../../rules/arithmetic.js";
import { LIMITS } from "../../rules/limits.js";
import { countPossibleShifts, shareOutShifts } from "../../rules/preparation/crews.js";
import { getWorldCounting } from "../../systems/system.js";
import { FieldError, parseWholeOrZero } from "../framework/parse-fields.js";
import { submitCommand } from "../framework/submit-command.js";
import { requireSeenBoard } from "./require-board.js";
import {
  type Assignment,
  type BoardCell,
  type CrewCell,
  getCellId,
  groupByCrew,
  isToggle,
  listCurrentCells,
  formatBuilderNames,
  toAssignment,
} from "./roster.js";

/** Returns the cell with this id, as the board is now. */
export function requireCrewCell(scene: Scene, id: string): CrewCell {
  return (
    groupByCrew(listCurrentCells(requireSeenBoard(scene))).find((cell) => getCellId(cell) === id) ?? refuse("no-site")
  );
}

export const assignOnBoard = (scene: Scene, assignments: Assignment[]): Promise<unknown> =>
  submitCommand(scene, "assignShifts", { assignments });

const getShiftHours = ({ site }: BoardCell): number => site.progress.cost.hours;

/**
 * Gives one more shift to each member who can work it. If nobody can, the first is tried, so that the refusal says why.
 */
function addShiftToEach(cell: CrewCell): Assignment[] {
  const able = cell.members.filter((member) => countPossibleShifts(member, getShiftHours(cell)) > member.hand.shifts);
  return (able.length > 0 ? able : [cell]).map((member) => toAssignment(member, member.hand.shifts + 1));
}

const removeShift = (cell: BoardCell): Assignment => toAssignment(cell, Math.max(0, cell.hand.shifts - 1));

export function assignShiftInCell(scene: Scene, id: string): Promise<unknown> {
  const cell = requireCrewCell(scene, id);
  return assignOnBoard(scene, isToggle(cell) && cell.hand.shifts > 0 ? [removeShift(cell)] : addShiftToEach(cell));
}

export const removeShiftFromCell = (scene: Scene, id: string): Promise<unknown> =>
  assignOnBoard(scene, [removeShift(requireCrewCell(scene, id))]);

/** Sets how many shifts a crew works at a site. */
export function setCrewShifts(scene: Scene, id: string, text: string): Promise<unknown> {
  const cell = requireCrewCell(scene, id);
  const total = parseWholeOrZero(text, 0, LIMITS.builders * LIMITS.shifts);
  const shifts = shareOutShifts(cell.members, getShiftHours(cell), total, getWorldCounting());
  if (sum(shifts) < total)
    throw new FieldError("tooManyShifts", {
      name: formatBuilderNames(cell.members.map(({ builder }) => builder)),
      most: sum(shifts),
    });
  return assignOnBoard(
    scene,
    cell.members.map((member, index) => toAssignment(member, shifts[index] ?? 0)),
  );
}

/** `from` is a work's id, or is empty if the drag began at a heading. */
export const dropShift = (scene: Scene, builder: string, from: string, to: string): Promise<unknown> =>
  assignOnBoard(scene, [
    ...(from ? [removeShift(requireCrewCell(scene, `${from}:${builder}`))] : []),
    ...addShiftToEach(requireCrewCell(scene, `${to}:${builder}`)),
  ]);
