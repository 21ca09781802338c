// This file builds the board's table, which has a group of rows for each work and a column for each builder or crew.
import { formatNumber, formatSigned, t, tn } from "../../foundry/i18n.js";
import { formatHours, formatMaterials } from "../../foundry/interface/amounts.js";
import { roundOffError, sum } from "../../rules/arithmetic.js";
import type { NonEmpty } from "../../rules/group-by.js";
import { countAssignedShifts } from "../../rules/preparation/crews.js";
import { computeAssignedHours, computeProjectChance, type Roster } from "../../rules/preparation/roster.js";
import { hasAnyMaterial } from "../../rules/works/materials.js";
import { type Board, type BoardBuilder, listCrews } from "../../state/seen/board.js";
import type { BarView } from "../framework/bar.js";
import { buildComradeView, type ComradeView } from "../works/building/comrade-checkbox.js";
import { findWorkSettlement } from "../works/building/settling.js";
import { formatChance } from "../works/planning/forecast.js";
import type { LowChanceView } from "../works/planning/low-chance.js";
import { getPlanIcon } from "../works/planning/plan-text.js";
import { buildProgressBar } from "../works/work-text.js";
import {
  type CrewCell,
  formatBuilderNames,
  getCellId,
  groupByCrew,
  isMyBuilder,
  isToggle,
  listBoardCells,
  listMyAssignedMembers,
} from "./roster.js";

interface ColumnView {
  key: string;
  name: string;
  drag: string;
  /** `spent` and `assigned` are percentages of the builder's hours. */
  hours: { text: string; label: string; spent: number; assigned: number; over: boolean } | false;
  /** A crew has no checkbox for a Comrade. */
  comrade: ComradeView | false;
}

interface CellView {
  /** A cell's id is the work's id, a colon, and the builder's key. */
  id: string;
  shifts: number;
  suggested: string | false;
  /** This is the label of the field in which a crew's shifts are typed. */
  count: string | false;
  /** This is true if the cell has a lone builder's shift, which can be dragged to another work. */
  hasLoneShift: boolean;
  /**
   * `toggles` is true if the builder can work only one shift. The button that assigns that shift then removes it too.
   */
  assign: { label: string; toggles: boolean } | false;
  relieve: string | false;
  roll: string | false;
  result: { text: string; label: string; mine: boolean } | false;
}

interface RowView {
  id: string;
  name: string;
  icon: string;
  hidden: boolean;
  bar: BarView;
  shift: string;
  short: string | false;
  canFinish: boolean;
  /** Settling for less is offered once no shift is left to roll. */
  settle: string | false;
  chance: string;
  suggested: string | false;
  /** This is the label of the button that leads to the work's warning, which is under the table. */
  warning: string | false;
  raise: string | false;
  cells: CellView[];
}

export interface RosterView {
  /** This is the game's word for a Comrade. */
  comrade: string;
  columnCount: number;
  columns: ColumnView[];
  rows: RowView[];
}

function buildColumnView(scene: Scene, crew: NonEmpty<BoardBuilder>, assigned: number): ColumnView {
  const [{ character }] = crew;
  const name = formatBuilderNames(crew);
  const hours = sum(crew.map((member) => member.hours));
  const spent = sum(crew.map((member) => member.spent));
  const free = roundOffError(hours - spent - assigned);
  const toPercent = (part: number): number => Math.round((100 * part) / Math.max(hours, spent + assigned, 1e-9));
  const figures = { name, hours: formatHours(hours), spent: formatNumber(spent), assigned: formatNumber(assigned) };
  const freeKey = crew.length > 1 ? "Board.freeInAll" : "Board.free";
  return {
    key: character.key,
    name,
    drag: t("Board.drag", { name }),
    hours: Number.isFinite(hours) && {
      text: t(free < 0 ? "Board.over" : freeKey, { hours: formatNumber(Math.abs(free)) }),
      label: t("Board.hoursOf", figures),
      spent: toPercent(spent),
      assigned: toPercent(assigned),
      over: free < 0,
    },
    comrade: crew.length === 1 && { ...buildComradeView(scene, character), label: t("Board.comradeOf", { name }) },
  };
}

function buildCellView(cell: CrewCell, suggested: number): CellView {
  const { site, members } = cell;
  const builders = members.map(({ builder }) => builder);
  const isCrew = members.length > 1;
  const shifts = countAssignedShifts(members);
  const names = { name: formatBuilderNames(builders), work: site.work.name };
  const keys = new Set(builders.map(({ character }) => character.key));
  const tests = site.progress.tests.filter((test) => keys.has(test.builder));
  const dos = sum(tests.map((test) => test.dos));
  const toggles = isToggle(cell);
  const isOpen = members.some(({ hand }) => hand.most > 0) && !site.progress.canFinish;
  const loneLabel = toggles ? t("Board.assign", names) : tn("Board.assignMore", shifts, names);
  return {
    id: getCellId(cell),
    shifts,
    suggested: suggested > shifts && formatSigned(suggested - shifts),
    count: isCrew && isOpen && t("Crew.shifts", names),
    hasLoneShift: !isCrew && shifts > 0,
    assign: isOpen && { label: isCrew ? t("Crew.assignAll", names) : loneLabel, toggles },
    relieve: !isCrew && !toggles && shifts > 0 && t("Board.relieve", names),
    roll: listMyAssignedMembers(cell).length > 0 && t("Board.roll", names),
    result: tests.length > 0 && {
      text: t("Price.work", { dos }),
      label: t("Board.result", { ...names, dos }),
      mine: builders.some(isMyBuilder),
    },
  };
}

/** Builds the board's table. The `suggestion` is shown beside the roster wherever the two differ. */
export function buildRosterView(
  board: Board,
  roster: Roster,
  warnings: LowChanceView[],
  suggestion = roster,
): RosterView {
  const assigned = computeAssignedHours(roster);
  const crews = listCrews(board);
  const cells = listBoardCells(board, roster).map(groupByCrew);
  const suggestedCells = listBoardCells(board, suggestion).map(groupByCrew);
  const listChances = ({ projects }: Roster): string[] =>
    projects.map((project) => formatChance(computeProjectChance(project, roster.counting)));
  const chances = listChances(roster);
  const suggestedChances = suggestion === roster ? chances : listChances(suggestion);
  return {
    comrade: t("Modifier.comrade"),
    columnCount: Math.max(1, crews.length),
    columns: crews.map((crew) => {
      const hours = sum(crew.map((member) => assigned[board.builders.indexOf(member)] ?? 0));
      return buildColumnView(board.preparation.scene, crew, hours);
    }),
    rows: board.sites.map(({ work, progress, short }, row) => ({
      id: work.id,
      name: work.name,
      icon: getPlanIcon(work.plan),
      hidden: work.hidden,
      bar: buildProgressBar(progress),
      shift: tn("Card.shift", progress.cost.hours),
      short: hasAnyMaterial(short) && t("Board.short", { materials: formatMaterials(short) }),
      canFinish: progress.canFinish,
      settle:
        !cells[row]?.some(({ members }) => countAssignedShifts(members) > 0) &&
        !!findWorkSettlement(work) &&
        t("Settle.this", { name: work.name }),
      chance: chances[row] ?? "",
      suggested: suggestedChances[row] !== chances[row] && t("Board.wouldBe", { chance: suggestedChances[row] ?? "" }),
      warning: warnings.some((warning) => warning.work === work.id) && t("Remedy.show", { name: work.name }),
      raise: row > 0 && !board.preparation.attacked && t("Board.raise", { work: work.name }),
      cells: (cells[row] ?? []).map((cell, column) =>
        buildCellView(cell, countAssignedShifts(suggestedCells[row]?.[column]?.members ?? [])),
      ),
    })),
  };
}
