// This file lists the skill totals that the board's odds still lack, and saves those that are typed.
import { t } from "../../foundry/i18n.js";
import { groupBy } from "../../rules/group-by.js";
import { createUsualTestForm } from "../works/building/test-options.js";
import { requireCrewCell } from "./assigning.js";
import { type BoardCell, type CrewCell, formatBuilderNames, getCellId, isMyBuilder } from "./roster.js";

const listMembersWithoutTotal = ({ members }: CrewCell): BoardCell[] =>
  members.filter(({ hand }) => hand.most > 0 && !hand.attempt);

/** Saves a typed total for each member of a cell who has none. */
export async function saveMissingTotal(scene: Scene, id: string, total: number): Promise<void> {
  const cell = requireCrewCell(scene, id);
  const members = cell.members.length > 1 ? listMembersWithoutTotal(cell) : [cell];
  for (const { site, builder } of members) await createUsualTestForm(site.work, builder.character).saveTotal(total);
}

export interface MissingTotalView {
  id: string;
  label: string;
  mine: boolean;
}

/** Lists the skill totals that are still unknown, once for each crew and skill. */
export function listMissingTotals(cells: CrewCell[]): MissingTotalView[] {
  const missing = cells.flatMap((cell) => {
    const builders = listMembersWithoutTotal(cell).map(({ builder }) => builder);
    return builders
      .slice(0, 1)
      .map(({ character }) => ({ cell, builders, skill: createUsualTestForm(cell.site.work, character).option.label }));
  });
  return [...groupBy(missing, ({ cell, skill }) => cell.builder.crew + skill).values()].map(
    ([{ cell, builders, skill }]) => ({
      id: getCellId(cell),
      label: t("Forecast.totalOf", { name: formatBuilderNames(builders), skill }),
      mine: builders.some(isMyBuilder),
    }),
  );
}
