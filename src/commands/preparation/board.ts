// Who is on the board, what they are to work on, and in which order. None of it spends anything.
import * as v from "valibot";
import { idOf } from "../../foundry/ids.js";
import { sum } from "../../rules/arithmetic.js";
import { groupBy } from "../../rules/group-by.js";
import { LIMITS } from "../../rules/limits.js";
import { canBuildWith } from "../../rules/works/building.js";
import { blueprintOf } from "../../rules/works/plan.js";
import { charactersOf } from "../../state/characters.js";
import { jobKey } from "../../state/preparation/preparation.js";
import {
  boardOf,
  mostShiftsAt,
  shiftsAt,
  testsAt,
  type Board,
  type BoardBuilder,
  type BoardSite,
} from "../../state/seen/board.js";
import { nameOfWho } from "../../state/seen/names.js";
import { ANY_GM, viewerOf } from "../../state/seen/viewer.js";
import { Id, wholeBetween } from "../../storage/values.js";
import { Ids } from "../arguments.js";
import { command, needOwnToken, type Context } from "../command.js";
import { refuse } from "../refusal.js";
import { commitToPreparation, GivenHours, needOpenBoard } from "./shared.js";

const BuilderKey = v.pipe(v.string(), v.maxLength(200));

const needBuilder = ({ builders }: Board, key: string): BoardBuilder =>
  builders.find(({ character }) => character.key === key) ?? refuse("not-on-board");

const needSite = ({ sites }: Board, id: string): BoardSite =>
  sites.find(({ work }) => work.id === id) ?? refuse("no-site");

interface Assignment {
  site: BoardSite;
  builder: BoardBuilder;
  shifts: number;
}

/** Only those who are given more are held to their hours, so that an overdrawn builder can always be relieved. */
function checkHours(context: Context, board: Board, builder: BoardBuilder, changes: Assignment[]): void {
  const { key, who } = builder.character;
  const unpaid = board.sites.filter(({ progress }) => !progress.canFinish);
  const hoursOf = (shiftsOn: (site: BoardSite) => number): number =>
    sum(unpaid.map((site) => Math.min(shiftsOn(site), mostShiftsAt(site, key)) * site.progress.cost.hours));
  const before = hoursOf((site) => shiftsAt(board, site, key));
  const after = hoursOf(
    (site) => changes.findLast((change) => change.site === site)?.shifts ?? shiftsAt(board, site, key),
  );
  const left = builder.hours - builder.spent;
  if (after <= before || after <= left) return;
  const name = nameOfWho(context.scene, who, viewerOf(context.user));
  refuse("overbooked", { name, freeHours: Math.max(0, left - before), moreHours: after - before });
}

const GivenAssignment = v.object({ work: Id, builder: BuilderKey, shifts: wholeBetween(0, LIMITS.shifts) });

/** The squad plans together, so anyone may assign any builder. `shifts` are those still to be worked. */
export const assignShifts = command(
  "anyone",
  { assignments: v.pipe(v.array(GivenAssignment), v.maxLength(LIMITS.count)) },
  (context, { assignments }) => {
    const board = needOpenBoard(context);
    const changes = assignments.map(({ work, builder, shifts }) => ({
      site: needSite(board, work),
      builder: needBuilder(board, builder),
      shifts,
    }));
    for (const { site, builder, shifts } of changes) {
      const { key, who } = builder.character;
      if (shifts <= mostShiftsAt(site, key)) continue;
      if (!canBuildWith(blueprintOf(site.work.plan), site.work.tools)) refuse("rules.needs-tools");
      refuse("one-shift", { name: nameOfWho(context.scene, who, viewerOf(context.user)) });
    }
    for (const [builder, theirs] of groupBy(changes, (change) => change.builder))
      checkHours(context, board, builder, theirs);
    const totals = changes.map(({ site, builder: { character }, shifts }) => ({
      job: jobKey(site.work, site.job),
      builder: character.key,
      total: shifts + testsAt(site, character.key),
    }));
    return commitToPreparation(context, { type: "assign", shifts: totals });
  },
);

/** Those that are named take one another's places, so that works which the sender cannot see keep theirs. */
export const rankWorks = command("anyone", { works: Ids }, (context, args) => {
  const known = needOpenBoard(context).works.map(idOf);
  const named = [...new Set(args.works)];
  if (!named.every((id) => known.includes(id))) refuse("no-work");
  const queue = [...named];
  const all = boardOf(context.scene, ANY_GM)?.works.map(idOf) ?? [];
  const works = all.map((id) => (named.includes(id) ? (queue.shift() ?? id) : id));
  return commitToPreparation(context, { type: "rank", works });
});

/** The PCs are on the board anyway. */
export const enlistBuilders = command(
  "gm",
  { tokens: Ids, on: v.optional(v.boolean(), true) },
  (context, { tokens, on }) => {
    needOpenBoard(context);
    const builders = charactersOf(tokens.map((id) => needOwnToken(context, id))).map(({ key }) => key);
    if (builders.length === 0) refuse("no-builders");
    return commitToPreparation(context, { type: "enlist", builders, on });
  },
);

/** Null gives them the squad's hours again. */
export const setBuilderHours = command(
  "gm",
  { builder: BuilderKey, hours: v.nullable(GivenHours) },
  (context, args) => {
    needBuilder(needOpenBoard(context), args.builder);
    return commitToPreparation(context, { type: "allow", ...args });
  },
);
