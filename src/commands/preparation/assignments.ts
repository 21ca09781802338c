// This command assigns builders' shifts to sites. An assignment only reserves hours, which the tests then spend.
import * as v from "valibot";
import { sum } from "../../rules/arithmetic.js";
import { groupBy } from "../../rules/group-by.js";
import { LIMITS } from "../../rules/limits.js";
import { trimToWorkableShifts } from "../../rules/preparation/roster.js";
import { canBuildWith } from "../../rules/works/building.js";
import { getBlueprint } from "../../rules/works/plan.js";
import { getJobKey } from "../../state/preparation/preparation.js";
import {
  type Board,
  type BoardBuilder,
  type BoardSite,
  buildRosterProject,
  countAllowedShifts,
  countShiftsLeft,
  countTestsAt,
} from "../../state/seen/board.js";
import { formatWhoName } from "../../state/seen/names.js";
import { toViewer } from "../../state/seen/viewer.js";
import { Id, integerSchema } from "../../storage/values.js";
import { getWorldCounting } from "../../systems/system.js";
import { command, type CommandContext } from "../command.js";
import { refuse } from "../refusal.js";
import { BuilderKey, commitToPreparation, requireBoardBuilder, requireOpenBoard } from "./shared.js";

const requireBoardSite = ({ sites }: Board, id: string): BoardSite =>
  sites.find(({ work }) => work.id === id) ?? refuse("no-site");

interface Assignment {
  site: BoardSite;
  builder: BoardBuilder;
  shifts: number;
}

/**
 * Lists a builder's shifts at each site as the board shows them, counting only the shifts that the builder's hours
 * still allow.
 */
function listShownAssignments(board: Board, builder: BoardBuilder): Assignment[] {
  const { key } = builder.character;
  const { projects } = trimToWorkableShifts({
    hoursLeft: [builder.hours - builder.spent],
    projects: board.sites.map((site) =>
      buildRosterProject(site, [
        { attempt: null, shifts: countShiftsLeft(board, site, key), most: countAllowedShifts(site, key) },
      ]),
    ),
    stores: {},
    counting: getWorldCounting(),
  });
  return board.sites.map((site, index) => ({ site, builder, shifts: projects[index]?.hands[0]?.shifts ?? 0 }));
}

const sumAssignedHours = (assignments: Assignment[]): number =>
  sum(assignments.map(({ site, shifts }) => shifts * site.progress.cost.hours));

/**
 * Returns the assignments to store for one builder, or refuses if the changes need more hours than the builder has
 * free. Shifts that no longer fit are dropped, so that they reserve no hours.
 */
function requireAffordableAssignments(
  context: CommandContext,
  board: Board,
  builder: BoardBuilder,
  changes: Assignment[],
): Assignment[] {
  const { key, who } = builder.character;
  const before = listShownAssignments(board, builder);
  const after = before.map((shown) => changes.findLast(({ site }) => site === shown.site) ?? shown);
  const freeHours = Math.max(0, builder.hours - builder.spent) - sumAssignedHours(before);
  const moreHours = sumAssignedHours(after) - sumAssignedHours(before);
  if (moreHours > freeHours)
    refuse("overbooked", { name: formatWhoName(context.scene, who, toViewer(context.user)), freeHours, moreHours });
  return after.filter(({ site, shifts }) => shifts !== countShiftsLeft(board, site, key));
}

const AssignmentArgument = v.object({ work: Id, builder: BuilderKey, shifts: integerSchema(0, LIMITS.shifts) });

/** The squad plans together, so anyone may assign any builder. `shifts` counts only the shifts still to be worked. */
export const assignShifts = command({
  sender: "anyone",
  args: { assignments: v.pipe(v.array(AssignmentArgument), v.maxLength(LIMITS.builders * LIMITS.worksPerScene)) },
  run(context, { assignments }) {
    const board = requireOpenBoard(context);
    const changes = assignments.map(({ work, builder, shifts }) => ({
      site: requireBoardSite(board, work),
      builder: requireBoardBuilder(board, builder),
      shifts,
    }));
    for (const { site, builder, shifts } of changes) {
      const { key, who } = builder.character;
      if (shifts > 0 && site.progress.canFinish) refuse("paid-for", { name: site.work.name });
      if (shifts <= countAllowedShifts(site, key)) continue;
      if (!canBuildWith(getBlueprint(site.work.plan), site.work.tools)) refuse("rules.needs-tools");
      refuse("one-shift", { name: formatWhoName(context.scene, who, toViewer(context.user)) });
    }
    const stored = [...groupBy(changes, (change) => change.builder)].flatMap(([builder, builderChanges]) =>
      requireAffordableAssignments(context, board, builder, builderChanges),
    );
    const totals = stored.map(({ site, builder: { character }, shifts }) => ({
      job: getJobKey(site.work, site.job),
      builder: character.key,
      total: shifts + countTestsAt(site, character.key),
    }));
    return commitToPreparation(context, { type: "assign", shifts: totals });
  },
});
