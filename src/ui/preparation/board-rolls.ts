// This file rolls tests from the board.
import { countAssignedShifts } from "../../rules/preparation/crews.js";
import { buildBoard } from "../../state/seen/board.js";
import { rollAsCharacter } from "../works/building/roll-button.js";
import { rollBuildingTest, rollCrewTests } from "../works/building/rolling.js";
import { askForMissingTotals } from "../works/building/squad.js";
import { createUsualTestForm } from "../works/building/test-options.js";
import { WorkPage } from "../works/work-page.js";
import { requireCrewCell } from "./assigning.js";
import { type CrewCell, getCellId, groupByCrew, listCurrentCells, listMyAssignedMembers } from "./roster.js";

/** Rolls one shift for each of this user's members of a cell. A lone builder's roll may have its game system's card. */
async function rollCellOnce(cell: CrewCell): Promise<boolean> {
  const { work } = cell.site;
  const characters = listMyAssignedMembers(cell).map(({ builder }) => builder.character);
  if (!(await askForMissingTotals(work, characters))) return false;
  return cell.members.length > 1
    ? rollCrewTests(work, characters)
    : rollBuildingTest(work, createUsualTestForm(work, cell.builder.character));
}

/**
 * Rolls this user's assigned shifts in order of priority, or only those of the cell with this id. The board is
 * recomputed after each roll, so that no hour is spent on a pool that has filled.
 */
export async function rollMyShifts(scene: Scene, cellId?: string): Promise<void> {
  function listCells(): CrewCell[] {
    const board = buildBoard(scene);
    const cells = groupByCrew(board ? listCurrentCells(board) : []);
    return cells.filter(
      (cell) => listMyAssignedMembers(cell).length > 0 && (cellId === undefined || getCellId(cell) === cellId),
    );
  }
  const shiftCount = countAssignedShifts(listCells().flatMap(listMyAssignedMembers));
  for (let rolled = 0; rolled < shiftCount; rolled++) {
    const [next] = listCells();
    if (!next || !(await rollCellOnce(next))) return;
  }
}

/**
 * Rolls a cell's shifts if it is a crew's, and otherwise one test. The odds are for the usual test, so that is rolled.
 */
export function rollCell(scene: Scene, id: string): Promise<unknown> {
  const { site, builder, hand, members } = requireCrewCell(scene, id);
  if (members.length > 1) return rollMyShifts(scene, id);
  if (!hand.attempt) return rollAsCharacter(site.work, builder.character, true);
  return rollBuildingTest(site.work, createUsualTestForm(site.work, builder.character));
}

/** Shows a lone builder's page with their latest test, or the work's page with all the tests of a crew. */
export function showCellResult(scene: Scene, id: string): Promise<unknown> {
  const { site, builder, members } = requireCrewCell(scene, id);
  return members.length > 1
    ? new WorkPage(scene, site.work.id).show()
    : rollAsCharacter(site.work, builder.character, true);
}
