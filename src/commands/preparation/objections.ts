// These functions find the reasons why the deadline or the stores forbid a test, a change of plan or finishing a job.
// The GM can overrule each of them.
import { hasAny, shortfall } from "../../rules/preparation/stores.js";
import type { Plan } from "../../rules/works/plan.js";
import { quote } from "../../rules/works/quote.js";
import type { Character } from "../../state/characters.js";
import { type Preparation, preparationFor, preparationOn } from "../../state/preparation/preparation.js";
import { hoursLeft, isSince, storesLeft } from "../../state/preparation/spending.js";
import { nameOfWho } from "../../state/seen/names.js";
import { ANY_GM, me, type Viewer } from "../../state/seen/viewer.js";
import type { SeenWork } from "../../state/works/work.js";
import { costOf } from "../../storage/works/progress.js";
import { type Job, openJob, type Test } from "../../storage/works/record.js";
import { type Context, needGm } from "../command.js";
import { Refusal, type RefusalCode } from "../refusal.js";

export const OVERRULABLE: RefusalCode[] = ["attack-begun", "out-of-hours", "would-overdraw", "short-of-stores"];

/**
 * Runs a check without revealing secrets. The true totals, as a GM sees them, decide whether to refuse. A player's
 * refusal quotes only the totals that the player knows, or no figure at all if a secret is the only obstacle.
 */
function objection(viewer: Viewer, findRefusal: (viewer: Viewer) => Refusal | null): Refusal | null {
  return findRefusal(ANY_GM) && (findRefusal(viewer) ?? new Refusal("ask-gm"));
}

function lacksShift(
  preparation: Preparation,
  job: Job,
  builder: Pick<Character, "key" | "who">,
  viewer: Viewer,
): Refusal | null {
  const shiftHours = costOf(job).hours;
  return objection(viewer, (knownTo) => {
    const left = hoursLeft(preparation, builder.key, knownTo);
    if (left >= shiftHours) return null;
    return new Refusal("out-of-hours", { name: builder.who.name, leftHours: Math.max(0, left), shiftHours });
  });
}

export function whyNoTime(work: SeenWork, builder: Character, viewer = me()): Refusal | null {
  const preparation = preparationFor(work);
  const job = openJob(work);
  if (!preparation || !job) return null;
  return preparation.attacked ? new Refusal("attack-begun") : lacksShift(preparation, job, builder, viewer);
}

/** Restoring a struck test spends its hours again, so the builder must have enough hours left. */
export function whyNotRestore({ scene }: SeenWork, job: Job, { builder: key, who, prepared }: Test): Refusal | null {
  const preparation = preparationOn(scene);
  if (!preparation || !isSince(preparation, preparation.id, prepared)) return null;
  return lacksShift(preparation, job, { key, who }, ANY_GM);
}

/**
 * A plan with longer shifts also lengthens the shifts already worked, so each builder must have the extra hours left.
 */
export function whyNotReplan(work: SeenWork, plan: Plan, viewer: Viewer): Refusal | null {
  const { scene } = work;
  const preparation = preparationOn(scene);
  const job = openJob(work);
  if (!preparation || !job) return null;
  const extraHoursPerShift = quote(plan).hours - costOf(job).hours;
  if (extraHoursPerShift <= 0) return null;
  const tests = job.tests.filter(({ prepared }) => isSince(preparation, preparation.id, prepared));
  return objection(viewer, (knownTo) => {
    for (const { builder, who } of tests) {
      const isHidden = who.token !== null && scene.tokens.get(who.token)?.hidden;
      const moreHours = extraHoursPerShift * tests.filter((test) => test.builder === builder).length;
      const left = hoursLeft(preparation, builder, knownTo);
      if (left >= moreHours || (isHidden && !knownTo.isGM)) continue;
      return new Refusal("would-overdraw", {
        name: nameOfWho(scene, who, knownTo),
        leftHours: Math.max(0, left),
        moreHours,
      });
    }
    return null;
  });
}

export function whyNotSupplied(work: SeenWork, job: Job, viewer: Viewer): Refusal | null {
  const preparation = preparationFor(work);
  if (!preparation) return null;
  return objection(viewer, (knownTo) => {
    const short = shortfall(costOf(job).materials, storesLeft(preparation, knownTo));
    return hasAny(short) ? new Refusal("short-of-stores", short) : null;
  });
}

export function checkObjection(context: Context, overrule: boolean, refusal: Refusal | null): void {
  if (overrule) needGm(context);
  else if (refusal) throw refusal;
}
