// These commands set who is on the board, which sites they work on, and in which order. None of them spends hours or
// stores.
import * as v from "valibot";
import { idOf } from "../../foundry/ids.js";
import { sum } from "../../rules/arithmetic.js";
import { groupBy } from "../../rules/group-by.js";
import { LIMITS } from "../../rules/limits.js";
import { trimToWorkableShifts } from "../../rules/preparation/roster.js";
import { canBuildWith } from "../../rules/works/building.js";
import { getBlueprint } from "../../rules/works/plan.js";
import { listCharacters } from "../../state/characters/identity.js";
import { getJobKey } from "../../state/preparation/preparation.js";
import {
  type Board,
  type BoardBuilder,
  type BoardSite,
  buildBoard,
  buildRosterProject,
  countAllowedShifts,
  countShiftsLeft,
  countTestsAt,
} from "../../state/seen/board.js";
import { formatWhoName } from "../../state/seen/names.js";
import { ANY_GM, toViewer } from "../../state/seen/viewer.js";
import { Id, integerSchema } from "../../storage/values.js";
import { getWorldCounting } from "../../systems/system.js";
import { Ids } from "../arguments.js";
import { command, type CommandContext, requireOwnToken } from "../command.js";
import { refuse } from "../refusal.js";
import { commitToPreparation, HoursArgument, requireOpenBoard } from "./shared.js";

const BuilderKey = v.pipe(v.string(), v.maxLength(200));

const requireBoardBuilder = ({ builders }: Board, key: string): BoardBuilder =>
  builders.find(({ character }) => character.key === key) ?? refuse("not-on-board");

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

/**
 * Sets the priority of works. The listed works only swap places among themselves, so that works which the sender cannot
 * see keep their places.
 */
export const rankWorks = command({
  sender: "anyone",
  args: { works: Ids },
  run(context, args) {
    const knownIds = requireOpenBoard(context).works.map(idOf);
    const listedIds = [...new Set(args.works)];
    if (!listedIds.every((id) => knownIds.includes(id))) refuse("no-work");
    const queue = [...listedIds];
    const allIds = buildBoard(context.scene, ANY_GM)?.works.map(idOf) ?? [];
    const works = allIds.map((id) => (listedIds.includes(id) ? (queue.shift() ?? id) : id));
    return commitToPreparation(context, { type: "rank", works });
  },
});

/** Returns the keys of these tokens' characters, and refuses if the board has no room for those that are `added`. */
function requireBuilderKeys(context: CommandContext, tokens: string[], added: boolean): string[] {
  const onBoard = requireOpenBoard(context).builders.map(({ character }) => character.key);
  const builders = listCharacters(tokens.map((id) => requireOwnToken(context, id))).map(({ key }) => key);
  if (builders.length === 0) refuse("no-builders");
  if (added && new Set([...onBoard, ...builders]).size > LIMITS.builders)
    refuse("too-many-builders", { limit: LIMITS.builders });
  return builders;
}

const BUILDER_LIST_ARGS = { tokens: Ids, on: v.optional(v.boolean(), true) };

/** Adds builders to the board or removes them. The PCs are on the board without being enlisted. */
export const enlistBuilders = command({
  sender: "gm",
  args: BUILDER_LIST_ARGS,
  run: (context, { tokens, on }) =>
    commitToPreparation(context, { type: "enlist", builders: requireBuilderKeys(context, tokens, on), on }),
});

/** Puts builders on the board as one crew or, if `on` is false, gives each of them a column of their own. */
export const groupBuilders = command({
  sender: "gm",
  args: BUILDER_LIST_ARGS,
  run: (context, { tokens, on }) =>
    commitToPreparation(context, { type: "group", builders: requireBuilderKeys(context, tokens, on), on }),
});

/**
 * Sets one builder's own hours or, with `wholeCrew`, those of everyone in their crew. If `hours` is null, they have the
 * same hours as the squad again.
 */
export const setBuilderHours = command({
  sender: "gm",
  args: { builder: BuilderKey, hours: v.nullable(HoursArgument), wholeCrew: v.optional(v.boolean(), false) },
  run(context, { wholeCrew, ...args }) {
    const board = requireOpenBoard(context);
    const builder = requireBoardBuilder(board, args.builder);
    const others = board.builders.filter((other) => wholeCrew && other !== builder && other.crew === builder.crew);
    const crew = others.map(({ character }) => character.key);
    return commitToPreparation(context, { type: "allow", ...args, ...(crew.length > 0 && { crew }) });
  },
});
