// This file warns of a plan that is unlikely to be finished.
import { refuse } from "../../../commands/refusal.js";
import { t } from "../../../foundry/i18n.js";
import { countAssignedShifts } from "../../../rules/preparation/crews.js";
import { addShiftsUntil, computeProspectChance, EVEN_CHANCE } from "../../../rules/preparation/remedies.js";
import { LOW_CHANCE } from "../../../rules/preparation/roster.js";
import { canBuildWith } from "../../../rules/works/building.js";
import { getBlueprint } from "../../../rules/works/plan.js";
import type { SeenWork } from "../../../state/works/work.js";
import { getWorldCounting } from "../../../systems/system.js";
import { formatChance } from "./forecast.js";
import { listRemedies, type Remedy, type Situation } from "./remedies.js";

interface LowChance {
  chance: number;
  remedies: Remedy[];
}

/**
 * Returns undefined unless the job's chance is known and low. The chance is that of the assigned shifts or, while there
 * are none, of every shift that the rules and the workers' free hours allow.
 */
function findLowChance(situation: Situation): LowChance | undefined {
  const { workers, plan, tools } = situation;
  const isKnown = workers.length > 0 && workers.every(({ hand }) => hand.attempt);
  if (!isKnown || !canBuildWith(getBlueprint(plan), tools)) return undefined;
  const assigned = { ...situation, members: workers, counting: getWorldCounting() };
  const isEndless = situation.repeats && workers.some(({ freeHours }) => freeHours === Infinity);
  if (countAssignedShifts(workers) === 0 && isEndless) return undefined;
  const planned = countAssignedShifts(workers) > 0 ? assigned : addShiftsUntil(assigned, EVEN_CHANCE);
  const chance = computeProspectChance(planned);
  if (chance >= LOW_CHANCE) return undefined;
  return { chance, remedies: listRemedies(situation, planned, chance) };
}

export const requireRemedy = (situation: Situation | undefined, kind: string): Remedy =>
  (situation && findLowChance(situation))?.remedies.find((remedy) => remedy.kind === kind) ?? refuse("moved-on");

/** The `remedies` template part draws this view. */
export interface LowChanceView {
  /** This is the id of the work on the board, or is empty for the plan that is being edited. */
  work: string;
  text: string;
  remedies: { id: string; label: string }[];
}

function describeWarning(chance: number, work: SeenWork | undefined, isAssigned: boolean): string {
  const shifts = isAssigned ? "assigned" : "atBest";
  return t(`Remedy.${chance > 0 ? "low" : "none"}.${work ? shifts : "plan"}`, {
    name: work?.name ?? "",
    chance: formatChance(chance),
  });
}

/** Builds the warning. A remedy's id is its kind, followed by a colon and the id of the `work`, if one is given. */
export function buildLowChanceView(situation: Situation, work?: SeenWork): LowChanceView | false {
  const low = findLowChance(situation);
  if (!low) return false;
  const isAssigned = countAssignedShifts(situation.workers) > 0;
  return {
    work: work?.id ?? "",
    text: describeWarning(low.chance, work, isAssigned),
    remedies: low.remedies.map(({ kind, label }) => ({ id: work ? `${kind}:${work.id}` : kind, label })),
  };
}
