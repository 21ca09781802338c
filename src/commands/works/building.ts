import * as v from "valibot";
import { idOf } from "../../foundry/ids.js";
import { owns } from "../../foundry/tokens.js";
import { checkTestAllowed } from "../../rules/checked/plan.js";
import { SKILLS } from "../../rules/dice/skills.js";
import { blueprintOf } from "../../rules/works/plan.js";
import { type Character, characterOfActor, characterOfToken, charactersOf } from "../../state/characters.js";
import { preparedNote } from "../../state/preparation/preparation.js";
import { viewerOf } from "../../state/seen/viewer.js";
import { againNote, mayTestOn } from "../../state/works/further-shifts.js";
import { unclockedShifts } from "../../state/works/shifts.js";
import type { Work } from "../../state/works/work.js";
import { testsBy, worksOf } from "../../state/works/works.js";
import { Id } from "../../storage/values.js";
import { progressOf } from "../../storage/works/progress.js";
import { type Job, openJob, reopenableJob, type Test } from "../../storage/works/record.js";
import { counting, ownCounting } from "../../systems/system.js";
import { Figure, GivenCheck, Ids, Name, Overrule } from "../arguments.js";
import { command, commit, commitToScene, type Context, needGm, needKnownWork, needOwnToken } from "../command.js";
import { checkObjection, whyNoTime, whyNotRestore, whyNotSupplied } from "../preparation/objections.js";
import { refuse } from "../refusal.js";
import { whyNotNow, whyNotTest } from "./why-not-test.js";

const needJob = (work: Work): Job => openJob(work) ?? refuse("no-site");

function needBuilder(context: Context, { token, actor: actorId }: { token?: string; actor?: string }): Character {
  if (token) return characterOfToken(needOwnToken(context, token));
  const actor = game.actors.get(actorId ?? "") ?? refuse("no-token");
  return owns(context.user, actor) ? characterOfActor(context.scene, actor) : refuse("not-owner");
}

export const contribute = command({
  sender: "anyone",
  args: {
    work: Id,
    token: v.optional(Id),
    actor: v.optional(Id),
    skill: v.picklist(SKILLS),
    trigger: v.optional(v.object({ id: Name, label: Name })),
    comrade: v.optional(v.boolean(), false),
    other: v.optional(Figure, 0),
    check: GivenCheck,
    overrule: Overrule,
  },
  overrulable: true,
  run(context, { skill, trigger, comrade, other, check, ...args }) {
    const work = needKnownWork(context, args.work);
    const builder = needBuilder(context, args);
    const refusal = whyNotTest(work, builder);
    if (refusal) throw refusal;
    checkTestAllowed(blueprintOf(work.plan), skill, work.tools);
    checkObjection(context, args.overrule, whyNoTime(work, builder, viewerOf(context.user)));
    const { key, who, actor, token } = builder;
    const job = work.jobs.indexOf(needJob(work));
    const actorId = actor && (!token || token.actorLink) ? idOf(actor) : null;
    return commit(context, work, {
      type: "test",
      job,
      builder: key,
      actor: actorId,
      who,
      skill,
      ...(trigger && { trigger }),
      comrade,
      other,
      check: { ...check, ...ownCounting(actor) },
      nth: 1 + (testsBy(worksOf(context.scene), key).at(-1)?.nth ?? 0),
      ...preparedNote(work),
      ...againNote(work),
    });
  },
});

const needTest = (work: Work, id: string): Test =>
  needJob(work).tests.find((test) => test.id === id) ?? refuse("no-test");

/** Replaces a test's check with another, for a Fate re-roll, Fate's +1 DoS or a correction by the GM. */
export const amendTest = command({
  sender: "anyone",
  args: { work: Id, test: Id, check: GivenCheck },
  run(context, args) {
    const work = needKnownWork(context, args.work);
    const { actor, who, check: oldCheck } = needTest(work, args.test);
    if (!context.user.isGM) needBuilder(context, actor ? { actor } : { token: who.token ?? undefined });
    const check = { ...args.check, ...("counting" in oldCheck && { counting: oldCheck.counting }) };
    return commit(context, work, { type: "amend", test: args.test, check });
  },
});

export const strikeTest = command({
  sender: "gm",
  args: { work: Id, test: Id },
  run(context, args) {
    const work = needKnownWork(context, args.work);
    return commit(context, work, { type: "strike", test: needTest(work, args.test).id });
  },
});

export const restoreTest = command({
  sender: "gm",
  args: { work: Id, test: Id, overrule: Overrule },
  overrulable: true,
  run(context, args) {
    const work = needKnownWork(context, args.work);
    const job = needJob(work);
    const test = job.struck.find(({ id }) => id === args.test) ?? refuse("no-test");
    if (!mayTestOn(work, job, test.builder)) refuse("already-tested", { name: test.who.name });
    checkObjection(context, args.overrule, whyNotRestore(work, job, test));
    return commit(context, work, { type: "restore", test: test.id, ...againNote(work) });
  },
});

function checkPaidFor(context: Context, work: Work, job: Job, overrule: boolean): void {
  const { canFinish, needed } = progressOf(job, counting());
  if (!canFinish) refuse(needed > 0 ? "pool-short" : "needs-shift", { needed });
  checkObjection(context, overrule, whyNotSupplied(work, job, viewerOf(context.user)));
}

export const finishWork = command({
  sender: "anyone",
  args: { work: Id, outright: v.optional(v.boolean(), false), overrule: Overrule },
  overrulable: true,
  run(context, args) {
    const work = needKnownWork(context, args.work);
    const job = needJob(work);
    if (args.outright) needGm(context);
    else checkPaidFor(context, work, job, args.overrule);
    return commit(context, work, {
      type: "finish",
      job: work.jobs.indexOf(job),
      plan: job.plan,
      counting: counting(),
      outright: args.outright,
      ...preparedNote(work),
    });
  },
});

/** Undoes "Finish outright", so that the job is open again. */
export const reopenWork = command({
  sender: "gm",
  args: { work: Id },
  run(context, args) {
    const work = needKnownWork(context, args.work);
    const job = reopenableJob(work) ?? refuse("no-outright");
    return commit(context, work, { type: "reopen", job: work.jobs.indexOf(job) });
  },
});

export const callForTests = command({
  sender: "gm",
  args: { work: Id, tokens: Ids },
  run(context, args) {
    const work = needKnownWork(context, args.work);
    const squad = charactersOf(args.tokens.map((id) => needOwnToken(context, id)));
    const [first] = squad;
    if (!first) refuse("no-builders");
    const ableBuilders = squad.filter((builder) => !whyNotNow(work, builder));
    if (ableBuilders.length === 0) throw whyNotNow(work, first) ?? refuse("no-builders");
    const builders = ableBuilders.map(({ key, who }) => ({ builder: key, token: who.token ?? "" }));
    return commit(context, work, { type: "call", builders });
  },
});

/**
 * Records that the hours of these tests are accounted for. This command does not move the world clock: the GM who
 * accepted the offer to advance it does that.
 */
export const clockShifts = command({
  sender: "gm",
  args: { tests: v.array(v.string()) },
  run(context, { tests }) {
    // A second click, or a second GM, must not move the clock again.
    const worked = unclockedShifts(context.scene).worked.filter(({ id }) => tests.includes(id));
    if (worked.length !== tests.length) refuse("clocked");
    return commitToScene(context, { type: "clock", worked });
  },
});
