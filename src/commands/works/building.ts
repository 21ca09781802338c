// These commands call for, record and correct the tests that builders make on a work.
import * as v from "valibot";
import { idOf } from "../../foundry/ids.js";
import { ownsActor } from "../../foundry/ownership.js";
import { checkTestAllowed } from "../../rules/checked/plan.js";
import { SKILLS } from "../../rules/dice/skills.js";
import { uniqueBy } from "../../rules/group-by.js";
import { LIMITS } from "../../rules/limits.js";
import { getBlueprint } from "../../rules/works/plan.js";
import {
  type Character,
  getActorCharacter,
  getTokenCharacter,
  listCharacters,
} from "../../state/characters/identity.js";
import { buildPreparedField } from "../../state/preparation/preparation.js";
import { toViewer } from "../../state/seen/viewer.js";
import { buildAgainField, mayTestOn } from "../../state/works/further-shifts.js";
import type { Work } from "../../state/works/work.js";
import { listBuilderTests, listWorks } from "../../state/works/works.js";
import { Id } from "../../storage/values.js";
import type { WorkEntry } from "../../storage/works/entries.js";
import type { Test } from "../../storage/works/record.js";
import { getActorCounting } from "../../systems/system.js";
import { CheckArgument, Figure, Ids, Name, Overrule } from "../arguments.js";
import { command, type CommandContext } from "../command.js";
import { requireKnownWork, requireOpenJob, requireOwnToken } from "../lookups.js";
import { checkObjection, whyNotAmend, whyNoTime, whyNotRestore } from "../preparation/objections.js";
import { refuse, throwIfRefused } from "../refusal.js";
import { buildReplacementCheck } from "../replaced-check.js";
import { commitAllToWork, commitToWork } from "../writes.js";
import { whyNotTest, whyNotTestNow } from "./why-not-test.js";

function requireOwnBuilder(
  context: CommandContext,
  { token, actor: actorId }: { token?: string; actor?: string },
): Character {
  if (token) return getTokenCharacter(requireOwnToken(context, token));
  const actor = game.actors.get(actorId ?? "") ?? refuse("no-token");
  return ownsActor(context.user, actor) ? getActorCharacter(context.scene, actor) : refuse("not-owner");
}

const TestArgument = v.object({
  token: v.optional(Id),
  actor: v.optional(Id),
  skill: v.picklist(SKILLS),
  trigger: v.optional(v.object({ id: Name, label: Name })),
  comrade: v.optional(v.boolean(), false),
  other: v.optional(Figure, 0),
  check: CheckArgument,
});

/** Builds the entry of a builder's test, or refuses if the builder may not make it. */
function requireTestEntry(
  context: CommandContext,
  work: Work,
  { skill, trigger, comrade, other, check, ...roller }: v.InferOutput<typeof TestArgument>,
  overrule: boolean,
): Extract<WorkEntry, { type: "test" }> {
  const builder = requireOwnBuilder(context, roller);
  throwIfRefused(whyNotTest(work, builder));
  checkTestAllowed(getBlueprint(work.plan), skill, work.tools);
  checkObjection(context, overrule, whyNoTime(work, builder, toViewer(context.user)));
  const { key, who, actor, token } = builder;
  return {
    type: "test",
    job: work.jobs.indexOf(requireOpenJob(work)),
    builder: key,
    actor: actor && (!token || token.actorLink) ? idOf(actor) : null,
    who,
    skill,
    ...(trigger && { trigger }),
    comrade,
    other,
    check: { ...check, ...getActorCounting(actor) },
    nth: 1 + (listBuilderTests(listWorks(context.scene), key).at(-1)?.nth ?? 0),
    ...buildPreparedField(work),
    ...buildAgainField(work),
  };
}

export const contribute = command({
  sender: "anyone",
  args: { work: Id, ...TestArgument.entries, overrule: Overrule },
  overrulable: true,
  run(context, { work: id, overrule, ...test }) {
    const work = requireKnownWork(context, id);
    return commitToWork(context, work, requireTestEntry(context, work, test, overrule));
  },
});

/** Adds one test for each of several builders, in one write. If any test is refused, none is added. */
export const contributeCrew = command({
  sender: "anyone",
  args: {
    work: Id,
    tests: v.pipe(v.array(TestArgument), v.minLength(1), v.maxLength(LIMITS.builders)),
    overrule: Overrule,
  },
  overrulable: true,
  run(context, { tests, overrule, ...args }) {
    const work = requireKnownWork(context, args.work);
    const entries = tests.map((test) => requireTestEntry(context, work, test, overrule));
    // Each test was checked against the hours as they are now, so no builder may have two.
    if (uniqueBy(entries, ({ builder }) => builder).length < entries.length) refuse("builder-twice");
    return commitAllToWork(context, work, entries);
  },
});

const requireTest = (work: Work, id: string): Test =>
  requireOpenJob(work).tests.find((test) => test.id === id) ?? refuse("no-test");

/** Replaces a test's check with another, for a Fate re-roll, Fate's +1 DoS or a correction by the GM. */
export const amendTest = command({
  sender: "anyone",
  args: { work: Id, test: Id, check: CheckArgument, overrule: Overrule },
  overrulable: true,
  run(context, args) {
    const work = requireKnownWork(context, args.work);
    const { actor, who, check: oldCheck } = requireTest(work, args.test);
    if (!context.user.isGM) requireOwnBuilder(context, actor ? { actor } : { token: who.token ?? undefined });
    checkObjection(context, args.overrule, whyNotAmend(work));
    const check = buildReplacementCheck(oldCheck, args.check);
    return commitToWork(context, work, { type: "amend", test: args.test, check });
  },
});

export const strikeTest = command({
  sender: "gm",
  args: { work: Id, test: Id },
  run(context, args) {
    const work = requireKnownWork(context, args.work);
    return commitToWork(context, work, { type: "strike", test: requireTest(work, args.test).id });
  },
});

export const restoreTest = command({
  sender: "gm",
  args: { work: Id, test: Id, overrule: Overrule },
  overrulable: true,
  run(context, args) {
    const work = requireKnownWork(context, args.work);
    const job = requireOpenJob(work);
    const test = job.struck.find(({ id }) => id === args.test) ?? refuse("no-test");
    if (!mayTestOn(work, job, test.builder)) refuse("already-tested", { name: test.who.name });
    checkObjection(context, args.overrule, whyNotRestore(work, job, test));
    return commitToWork(context, work, { type: "restore", test: test.id, ...buildAgainField(work) });
  },
});

export const callForTests = command({
  sender: "gm",
  args: { work: Id, tokens: Ids },
  run(context, args) {
    const work = requireKnownWork(context, args.work);
    const squad = listCharacters(args.tokens.map((id) => requireOwnToken(context, id)));
    const [first] = squad;
    if (!first) refuse("no-builders");
    const ableBuilders = squad.filter((builder) => !whyNotTestNow(work, builder));
    if (ableBuilders.length === 0) throw whyNotTestNow(work, first) ?? refuse("no-builders");
    const builders = ableBuilders.map(({ key, who }) => ({ builder: key, token: who.token ?? "" }));
    return commitToWork(context, work, { type: "call", builders });
  },
});
