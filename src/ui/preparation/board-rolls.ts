// This file rolls tests from the board, and lists the skill totals that the board's odds still lack.
import { t } from "../../foundry/i18n.js";
import { sum } from "../../rules/arithmetic.js";
import { groupBy } from "../../rules/group-by.js";
import { buildBoard } from "../../state/seen/board.js";
import { formatCharacterName } from "../../state/seen/names.js";
import { createUsualTestForm, rollBuildingTest } from "../works/building/digging.js";
import { askForMissingTotals } from "../works/building/squad.js";
import { getCellId, isMyBuilder } from "./roster-part.js";
import { type BoardCell, buildRoster, listBoardCells } from "./roster.js";

function listMyAssignedCells(scene: Scene): BoardCell[] {
  const board = buildBoard(scene);
  const cells = board ? listBoardCells(board, buildRoster(board)).flat() : [];
  return cells.filter(({ builder, hand }) => hand.shifts > 0 && isMyBuilder(builder));
}

/**
 * Rolls this user's assigned shifts in order of priority. The board is recomputed after each roll, so that no hour is
 * spent on a pool that has filled.
 */
export async function rollMyShifts(scene: Scene): Promise<void> {
  const shiftCount = sum(listMyAssignedCells(scene).map(({ hand }) => hand.shifts));
  for (let rolled = 0; rolled < shiftCount; rolled++) {
    const [next] = listMyAssignedCells(scene);
    if (!next) return;
    const { work } = next.site;
    const { character } = next.builder;
    if (
      !(await askForMissingTotals(work, [character])) ||
      !(await rollBuildingTest(work, createUsualTestForm(work, character)))
    )
      return;
  }
}

export interface MissingTotalView {
  id: string;
  label: string;
  mine: boolean;
}

/** Lists the skill totals that are still unknown, once for each builder and skill. */
export function listMissingTotals(cells: BoardCell[]): MissingTotalView[] {
  const missing = cells
    .filter(({ hand }) => hand.most > 0 && !hand.attempt)
    .map((cell) => ({ cell, skill: createUsualTestForm(cell.site.work, cell.builder.character).option.label }));
  return [...groupBy(missing, ({ cell, skill }) => cell.builder.character.key + skill).values()].flatMap((group) =>
    group.slice(0, 1).map(({ cell, skill }) => ({
      id: getCellId(cell),
      label: t("Forecast.totalOf", { name: formatCharacterName(cell.builder.character), skill }),
      mine: isMyBuilder(cell.builder),
    })),
  );
}
