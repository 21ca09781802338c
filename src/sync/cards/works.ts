// A work's one card, and the offer to put its hours on the clock.
import { insiders } from "../../foundry/audience.js";
import { idOf } from "../../foundry/ids.js";
import { sum } from "../../rules/arithmetic.js";
import { groupBy } from "../../rules/group-by.js";

import { sceneRecord } from "../../state/scene-journal.js";
import { diceSeenBy, named, namedToken } from "../../state/seen/names.js";
import { viewerFor, type Viewer } from "../../state/seen/viewer.js";
import { audienceAt, calledOn, isPublic } from "../../state/seen/works.js";
import { stageOf } from "../../state/works/cover.js";
import { unplacedOf } from "../../state/works/hazards.js";
import { mayBeDue, unclockedShifts } from "../../state/works/shifts.js";
import type { Work } from "../../state/works/work.js";
import type { WorkFacts } from "../../storage/cards.js";
import { progressOf } from "../../storage/works/progress.js";
import { openJob, type Job } from "../../storage/works/record.js";
import { counting } from "../../systems/system.js";
import type { Card } from "./card.js";

export const filedUnder = ({ id, opened }: Work): Pick<Card, "subject" | "within"> => ({
  subject: id,
  within: `${id}:${opened}`,
});

/** A card shows the dice of each builder's latest tests, and the work's window those of all. */
const TESTS_SHOWN = 6;

function buildersOf({ scene }: Work, job: Job, viewer: Viewer): WorkFacts["builders"] {
  const byBuilder = groupBy(progressOf(job, counting()).tests, ({ builder }) => builder);
  return [...byBuilder.values()].flatMap((tests) =>
    tests.slice(0, 1).map(({ who }) => ({
      who: named(scene, who, viewer),
      seenBy: diceSeenBy(...tests.map((test) => test.who)),
      dos: sum(tests.map(({ dos }) => dos)),
      tests: tests.slice(-TESTS_SHOWN).map(({ check, earlier }) => ({ check, earlier })),
      ...(tests.length > TESTS_SHOWN && { unshown: tests.length - TESTS_SHOWN }),
    })),
  );
}

const latestJob = ({ jobs }: Work): Job | undefined => jobs.findLast(({ status }) => status !== "abandoned");

/** Undefined for works that were placed finished, which are scenery. */
export function workFacts(work: Work, viewer: Viewer): WorkFacts | undefined {
  const job = latestJob(work);
  const isScenery = job?.status === "finished" && !job.counting && !job.from && job.tests.length === 0;
  if (!job || isScenery) return undefined;
  const { pool, cost, canFinish } = progressOf(job, counting());
  return {
    kind: "work",
    name: work.name,
    plan: job.plan,
    ...stageOf(work),
    pool,
    cost,
    canFinish,
    builders: buildersOf(work, job, viewer),
    earlier: work.jobs
      .filter((other) => other !== job && other.status === "finished")
      .flatMap((other) => buildersOf(work, other, viewer)),
    unplaced: unplacedOf(work),
    waiting: calledOn(work, viewer).map((token) => namedToken(token, viewer)),
  };
}

/** The note of the preparation that its latest job was finished in, if any. */
export const finishedIn = (work: Work): string | undefined => latestJob(work)?.finish?.prepared;

/** The squad's works have no card of their own while a preparation's tells of them, nor if they were finished in one. */
export const isOnPreparationCard = (work: Work, isPreparing: boolean): boolean =>
  isPublic(work) && (openJob(work) ? isPreparing : !!finishedIn(work));

export function workCards(work: Work): Card[] {
  const audience = audienceAt(work);
  const facts = workFacts(work, viewerFor(audience));
  if (!facts) return [];
  const open = !!openJob(work);
  // A finish of format 1 does not say how it was counted, so a change of counting must not be news.
  const news = open ? undefined : [audience, { ...facts, pool: 0, builders: facts.builders.length, earlier: 0 }];
  return [{ ...filedUnder(work), key: work.opened, audience, facts, open, news }];
}

/** Once some work is over, the GMs are offered the hours worked, until one of them answers. */
export function clockCards(scene: Scene): Card[] {
  const unclocked = mayBeDue(scene) && unclockedShifts(scene);
  if (!unclocked || !unclocked.due) return [];
  const subject = idOf(scene);
  const key = `clock-${sceneRecord(scene).clockAnswers}`;
  const facts = { kind: "clock", hours: unclocked.hours } as const;
  return [{ subject, within: subject, key, audience: insiders(), facts, open: true }];
}
