// This file rolls tests from the board, and lists the skill totals that the board's odds still lack.
import { t } from "../../foundry/i18n.js";
import { sum } from "../../rules/arithmetic.js";
import { groupBy } from "../../rules/group-by.js";
import { boardOf } from "../../state/seen/board.js";
import { nameOfCharacter } from "../../state/seen/names.js";
import { dig, usualForm } from "../works/building/digging.js";
import { askTotals } from "../works/building/squad.js";
import { cellId, isMine } from "./roster-part.js";
import { cellsOf, rosterOf, type Cell } from "./roster.js";

function myCells(scene: Scene): Cell[] {
  const board = boardOf(scene);
  const cells = board ? cellsOf(board, rosterOf(board)).flat() : [];
  return cells.filter(({ builder, hand }) => hand.shifts > 0 && isMine(builder));
}

/**
 * Rolls this user's assigned shifts in order of priority. The board is recomputed after each roll, so that no hour is
 * spent on a pool that has filled.
 */
export async function rollMyShifts(scene: Scene): Promise<void> {
  const shiftCount = sum(myCells(scene).map(({ hand }) => hand.shifts));
  for (let rolled = 0; rolled < shiftCount; rolled++) {
    const [next] = myCells(scene);
    if (!next) return;
    const { work } = next.site;
    const { character } = next.builder;
    if (!(await askTotals(work, [character])) || !(await dig(work, usualForm(work, character)))) return;
  }
}

export interface MissingTotalView {
  id: string;
  label: string;
  mine: boolean;
}

/** Lists the skill totals that are still unknown, once for each builder and skill. */
export function missingTotals(cells: Cell[]): MissingTotalView[] {
  const missing = cells
    .filter(({ hand }) => hand.most > 0 && !hand.attempt)
    .map((cell) => ({ cell, skill: usualForm(cell.site.work, cell.builder.character).option.label }));
  return [...groupBy(missing, ({ cell, skill }) => cell.builder.character.key + skill).values()].flatMap((group) =>
    group.slice(0, 1).map(({ cell, skill }) => ({
      id: cellId(cell),
      label: t("Forecast.totalOf", { name: nameOfCharacter(cell.builder.character), skill }),
      mine: isMine(cell.builder),
    })),
  );
}
