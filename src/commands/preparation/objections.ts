// These functions find the reasons why the deadline or the stores forbid a test, a change of plan or finishing a job.
// The GM can overrule each of them.
import { computeShortfall } from "../../rules/preparation/stores.js";
import { MENDING_HOURS } from "../../rules/siege/strength.js";
import { hasAnyMaterial, type Materials } from "../../rules/works/materials.js";
import type { Plan } from "../../rules/works/plan.js";
import { quotePlan } from "../../rules/works/quote.js";
import type { Character } from "../../state/characters/identity.js";
import {
  findPreparation,
  findWorkLull,
  findWorkPreparation,
  type Preparation,
} from "../../state/preparation/preparation.js";
import { computeHoursLeft, computeStoresLeft, isSinceSetting } from "../../state/preparation/spending.js";
import { formatWhoName } from "../../state/seen/names.js";
import { ANY_GM, getCurrentViewer, type Viewer } from "../../state/seen/viewer.js";
import { findInPlay } from "../../state/sitrep/in-play.js";
import type { SeenWork } from "../../state/works/work.js";
import { computeJobCost } from "../../storage/works/progress.js";
import { findOpenJob, type Job, type Test } from "../../storage/works/record.js";
import { checkSenderIsGm, type CommandContext } from "../command.js";
import { Refusal, type RefusalCode } from "../refusal.js";

export const OVERRULABLE_CODES: RefusalCode[] = ["attack-begun", "out-of-hours", "would-overdraw", "short-of-stores"];

/**
 * Runs a check without revealing secrets. The true totals, as a GM sees them, decide whether to refuse. A player's
 * refusal quotes only the totals that the player knows, or no figure at all if a secret is the only obstacle.
 */
function findObjectionForViewer(viewer: Viewer, findRefusal: (viewer: Viewer) => Refusal | null): Refusal | null {
  return findRefusal(ANY_GM) && (findRefusal(viewer) ?? new Refusal("ask-gm"));
}

function whyNoTimeForShift(
  preparation: Preparation,
  shiftHours: number,
  builder: Pick<Character, "key" | "who">,
  viewer: Viewer,
): Refusal | null {
  return findObjectionForViewer(viewer, (knownTo) => {
    const left = computeHoursLeft(preparation, builder.key, knownTo);
    if (left >= shiftHours) return null;
    return new Refusal("out-of-hours", { name: builder.who.name, leftHours: Math.max(0, left), shiftHours });
  });
}

export function whyNoTime(work: SeenWork, builder: Character, viewer = getCurrentViewer()): Refusal | null {
  const preparation = findWorkPreparation(work);
  const job = findOpenJob(work);
  if (!preparation || !job) return null;
  return preparation.attacked
    ? new Refusal("attack-begun")
    : whyNoTimeForShift(preparation, computeJobCost(job).hours, builder, viewer);
}

/** Restoring a struck test spends its hours again, so the builder must have enough hours left. */
export function whyNotRestore({ scene }: SeenWork, job: Job, { builder: key, who, prepared }: Test): Refusal | null {
  const preparation = findPreparation(scene);
  if (!preparation || !isSinceSetting(preparation, preparation.id, prepared)) return null;
  return whyNoTimeForShift(preparation, computeJobCost(job).hours, { key, who }, ANY_GM);
}

/**
 * A plan with longer shifts also lengthens the shifts already worked, so each builder must have the extra hours left.
 */
export function whyNotReplan(work: SeenWork, plan: Plan, viewer: Viewer): Refusal | null {
  const { scene } = work;
  const preparation = findPreparation(scene);
  const job = findOpenJob(work);
  if (!preparation || !job) return null;
  const extraHoursPerShift = quotePlan(plan).hours - computeJobCost(job).hours;
  if (extraHoursPerShift <= 0) return null;
  const tests = job.tests.filter(({ prepared }) => isSinceSetting(preparation, preparation.id, prepared));
  return findObjectionForViewer(viewer, (knownTo) => {
    for (const { builder, who } of tests) {
      const isHidden = who.token !== null && scene.tokens.get(who.token)?.hidden;
      const moreHours = extraHoursPerShift * tests.filter((test) => test.builder === builder).length;
      const left = computeHoursLeft(preparation, builder, knownTo);
      if (left >= moreHours || (isHidden && !knownTo.isGM)) continue;
      return new Refusal("would-overdraw", {
        name: formatWhoName(scene, who, knownTo),
        leftHours: Math.max(0, left),
        moreHours,
      });
    }
    return null;
  });
}

export function whyShortOfStores(work: SeenWork, materials: Materials, viewer: Viewer): Refusal | null {
  const preparation = findWorkPreparation(work);
  if (!preparation) return null;
  return findObjectionForViewer(viewer, (knownTo) => {
    const short = computeShortfall(materials, computeStoresLeft(preparation, knownTo));
    return hasAnyMaterial(short) ? new Refusal("short-of-stores", short) : null;
  });
}

export const whyNotSupplied = (work: SeenWork, job: Job, viewer: Viewer): Refusal | null =>
  whyShortOfStores(work, computeJobCost(job).materials, viewer);

/** Throws the refusal, unless the sender overrules it, which only a GM may do. */
export function checkObjection(context: CommandContext, overrule: boolean, refusal: Refusal | null): void {
  if (overrule) checkSenderIsGm(context);
  else if (refusal) throw refusal;
}

/** A test can no longer be re-rolled or changed once the attack has begun. */
export const whyNotAmend = (work: SeenWork): Refusal | null =>
  findWorkPreparation(work)?.attacked ? new Refusal("attack-begun") : null;

/** Without a deadline the squad needs no lull, because it can build whenever the GM likes. */
export function whyNoLull(scene: Scene): Refusal | null {
  const preparation = findPreparation(scene);
  if (findInPlay(scene)?.state.outcome !== null) return new Refusal("lull-needs-sitrep");
  if (typeof preparation?.hours !== "number") return new Refusal("lull-needs-deadline");
  return preparation.attacked ? null : new Refusal("still-building");
}

export function whyNoTimeToMend(work: SeenWork, mender: Character, viewer: Viewer): Refusal | null {
  const lull = findWorkLull(work);
  return lull ? whyNoTimeForShift(lull, MENDING_HOURS, mender, viewer) : null;
}
