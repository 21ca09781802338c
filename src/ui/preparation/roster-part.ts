// This file builds the board's table, which has a group of rows for each work and a column for each builder.
import { formatNumber, formatSigned, t, tn } from "../../foundry/i18n.js";
import { formatHours, formatMaterials } from "../../foundry/interface/amounts.js";
import { ownsActor } from "../../foundry/ownership.js";
import { sum } from "../../rules/arithmetic.js";
import { computeAssignedHours, computeProjectChance, type Roster } from "../../rules/preparation/roster.js";
import { hasAnyMaterial } from "../../rules/works/materials.js";
import type { Board, BoardBuilder } from "../../state/seen/board.js";
import { formatCharacterName } from "../../state/seen/names.js";
import type { BarView } from "../framework/bar.js";
import { buildComradeView, type ComradeView } from "../works/building/digging.js";
import { formatChance } from "../works/planning/forecast.js";
import { getPlanIcon } from "../works/planning/plan-text.js";
import { buildProgressBar } from "../works/work-text.js";
import { type BoardCell, listBoardCells } from "./roster.js";

interface ColumnView {
  key: string;
  name: string;
  drag: string;
  /** `spent` and `assigned` are percentages of the builder's hours. */
  hours: { text: string; label: string; spent: number; assigned: number; over: boolean } | false;
  comrade: ComradeView;
}

interface CellView {
  /** A cell's id is the work's id, a colon, and the builder's key. */
  id: string;
  shifts: number;
  suggested: string | false;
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
  chance: string;
  suggested: string | false;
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

export const getCellId = ({ site, builder }: BoardCell): string => `${site.work.id}:${builder.character.key}`;

export const isMyBuilder = ({ character }: BoardBuilder): boolean => ownsActor(game.user, character.actor);

function buildColumnView(scene: Scene, builder: BoardBuilder, assigned: number): ColumnView {
  const { character, hours, spent } = builder;
  const name = formatCharacterName(character);
  const free = hours - spent - assigned;
  const toPercent = (part: number): number => Math.round((100 * part) / Math.max(hours, spent + assigned, 1e-9));
  const figures = { name, hours: formatHours(hours), spent: formatNumber(spent), assigned: formatNumber(assigned) };
  return {
    key: character.key,
    name,
    drag: t("Board.drag", { name }),
    hours: Number.isFinite(hours) && {
      text: t(free < 0 ? "Board.over" : "Board.free", { hours: formatNumber(Math.abs(free)) }),
      label: t("Board.hoursOf", figures),
      spent: toPercent(spent),
      assigned: toPercent(assigned),
      over: free < 0,
    },
    comrade: { ...buildComradeView(scene, character), label: t("Board.comradeOf", { name }) },
  };
}

function buildCellView(cell: BoardCell, suggested: number): CellView {
  const { site, builder, hand } = cell;
  const { shifts, most } = hand;
  const names = { name: formatCharacterName(builder.character), work: site.work.name };
  const tests = site.progress.tests.filter((test) => test.builder === builder.character.key);
  const dos = sum(tests.map((test) => test.dos));
  const toggles = most === 1;
  return {
    id: getCellId(cell),
    shifts,
    suggested: suggested > shifts && formatSigned(suggested - shifts),
    assign: most > 0 &&
      !site.progress.canFinish && {
        label: toggles ? t("Board.assign", names) : tn("Board.assignMore", shifts, names),
        toggles,
      },
    relieve: !toggles && shifts > 0 && t("Board.relieve", names),
    roll: shifts > 0 && isMyBuilder(builder) && t("Board.roll", names),
    result: tests.length > 0 && {
      text: t("Price.work", { dos }),
      label: t("Board.result", { ...names, dos }),
      mine: isMyBuilder(builder),
    },
  };
}

/** Builds the board's table. The `suggestion` is shown beside the roster wherever the two differ. */
export function buildRosterView(board: Board, roster: Roster, suggestion = roster): RosterView {
  const assigned = computeAssignedHours(roster);
  const cells = listBoardCells(board, roster);
  const listChances = ({ projects }: Roster): string[] =>
    projects.map((project) => formatChance(computeProjectChance(project, roster.counting)));
  const chances = listChances(roster);
  const suggestedChances = suggestion === roster ? chances : listChances(suggestion);
  return {
    comrade: t("Modifier.comrade"),
    columnCount: Math.max(1, board.builders.length),
    columns: board.builders.map((builder, column) =>
      buildColumnView(board.preparation.scene, builder, assigned[column] ?? 0),
    ),
    rows: board.sites.map(({ work, progress, short }, row) => ({
      id: work.id,
      name: work.name,
      icon: getPlanIcon(work.plan),
      hidden: work.hidden,
      bar: buildProgressBar(progress),
      shift: tn("Card.shift", progress.cost.hours),
      short: hasAnyMaterial(short) && t("Board.short", { materials: formatMaterials(short) }),
      canFinish: progress.canFinish,
      chance: chances[row] ?? "",
      suggested: suggestedChances[row] !== chances[row] && t("Board.wouldBe", { chance: suggestedChances[row] ?? "" }),
      raise: row > 0 && !board.preparation.attacked && t("Board.raise", { work: work.name }),
      cells: (cells[row] ?? []).map((cell, column) =>
        buildCellView(cell, suggestion.projects[row]?.hands[column]?.shifts ?? 0),
      ),
    })),
  };
}
