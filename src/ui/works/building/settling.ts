// This file holds the buttons and texts for settling for less, and for completing such a work later.
import { refuse } from "../../../commands/refusal.js";
import { t } from "../../../foundry/i18n.js";
import { formatMaterials } from "../../../foundry/interface/amounts.js";
import { findPlanStrength } from "../../../rules/siege/strength.js";
import { hasAnyMaterial } from "../../../rules/works/materials.js";
import { getPlanMeasure, isPartialPlan, type Plan, removeBudget } from "../../../rules/works/plan.js";
import { quotePlanUpgrade } from "../../../rules/works/quote.js";
import { canReopenWork, findKnownWork } from "../../../state/seen/works.js";
import { computeFootprint } from "../../../state/works/footprint.js";
import { findCurrentLaid } from "../../../state/works/laid-regions.js";
import type { SeenWork } from "../../../state/works/work.js";
import { computeJobCost, findSettlement, getJobProgress } from "../../../storage/works/progress.js";
import { findCompletingPlan, findLatestJob, findOpenJob, type Job } from "../../../storage/works/record.js";
import { getWorldCounting } from "../../../systems/system.js";
import { formatProtection } from "../../fighting/cover-text.js";
import { askToConfirm } from "../../framework/ask.js";
import { createRingsSvg } from "../../framework/element.js";
import { submitCommand } from "../../framework/submit-command.js";
import { isSceneDrawn } from "../../framework/viewport.js";
import { setSketch } from "../../overlay/sketches.js";
import { computeUnwornProtection, describePlan, formatDroppedAddons } from "../planning/plan-text.js";

/** A settlement is what an unfinished work would become if the GM settled for less. */
export interface Settlement {
  work: SeenWork;
  job: Job;
  plan: Plan;
}

/** Returns undefined unless this user can settle the work for less. */
export function findWorkSettlement(work: SeenWork): Settlement | undefined {
  const job = game.user.isGM && findOpenJob(work);
  const plan = job && findSettlement(job, getWorldCounting());
  return job && plan ? { work, job, plan } : undefined;
}

function describeWeakening(plan: Plan): (string | false)[] {
  if (!isPartialPlan(plan) || getPlanMeasure(plan) !== "strength") return [];
  const describeCover = (of: Plan): string => formatProtection(computeUnwornProtection(of));
  const whole = removeBudget(plan);
  const [hp, wholeHp] = [findPlanStrength(plan)?.maxHp, findPlanStrength(whole)?.maxHp];
  return [
    describeCover(plan) !== describeCover(whole) &&
      t("Settle.cover", { cover: describeCover(plan), whole: describeCover(whole) }),
    !!hp && !!wholeHp && t("Settle.hp", { hp, whole: wholeHp }),
  ];
}

function describeSettlement({ work, job, plan }: Settlement): string[] {
  const { pool, cost } = getJobProgress(job, getWorldCounting());
  const dropped = formatDroppedAddons(job.plan, plan);
  const { materials } = computeJobCost({ ...job, plan });
  const rest = quotePlanUpgrade(plan, removeBudget(job.plan));
  return [
    t("Settle.becomes", { name: work.name, pool, dos: cost.dos, plan: describePlan(plan) }),
    dropped !== "" && t("Settle.dropped", { addons: dropped }),
    ...describeWeakening(plan),
    hasAnyMaterial(materials) && t("Settle.uses", { materials: formatMaterials(materials) }),
    t(hasAnyMaterial(rest.materials) ? "Settle.restWithMaterials" : "Settle.rest", {
      dos: rest.dos,
      materials: formatMaterials(rest.materials),
    }),
  ].filter((line) => line !== false);
}

const SKETCH_ID = "settlement";

/** Outlines on the map the part of a line that would be built. */
function sketchSettlement({ work, plan }: Settlement): void {
  const laid = isSceneDrawn(work.scene) && getPlanMeasure(plan) === "length" && findCurrentLaid(work);
  if (!laid) return;
  const { ring } = computeFootprint(work.scene, plan, { ...laid, spot: { ...laid.start, elevation: 0 }, exact: true });
  setSketch(SKETCH_ID, createRingsSvg("dig-in-outline", [ring]));
}

export async function confirmAndSettleWork({ scene, id }: SeenWork): Promise<void> {
  function preview(): string[] | null {
    const work = findKnownWork(scene, id);
    const settlement = work && findWorkSettlement(work);
    if (settlement) sketchSettlement(settlement);
    return settlement ? describeSettlement(settlement) : null;
  }
  const isConfirmed = await askToConfirm(t("Settle.title"), preview).finally(() => {
    setSketch(SKETCH_ID);
  });
  if (isConfirmed) await submitCommand(scene, "settleWork", { work: id });
}

/** Returns the label of the button that begins to complete a work, or false if nothing is left to complete. */
export function describeCompletion(work: SeenWork): string | false {
  const plan = findCompletingPlan(work);
  return !!plan && t("Settle.complete", { dos: computeJobCost({ from: work.built, plan }).dos });
}

export const completeWork = (work: SeenWork): Promise<unknown> =>
  submitCommand(work.scene, "replan", { work: work.id, plan: findCompletingPlan(work) ?? refuse("moved-on") });

export const canUndoSettlement = (work: SeenWork): boolean => canReopenWork(work) && !!findLatestJob(work)?.intended;
