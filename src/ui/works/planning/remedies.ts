// This file lists the remedies that this user can apply to a plan that is unlikely to be finished.
import { t, tn } from "../../../foundry/i18n.js";
import { formatHours } from "../../../foundry/interface/amounts.js";
import { LIMITS, MAX_FIGURE } from "../../../rules/limits.js";
import type { CrewMember } from "../../../rules/preparation/crews.js";
import {
  addShiftsUntil,
  computeProspectChance,
  findLeastMoreHours,
  findSmallerProspect,
  type Prospect,
} from "../../../rules/preparation/remedies.js";
import { LOW_CHANCE } from "../../../rules/preparation/roster.js";
import { SURE_ENOUGH } from "../../../rules/preparation/suggestion/goals.js";
import type { Side } from "../../../rules/sitrep/sides.js";
import { isPartialPlan, type Plan } from "../../../rules/works/plan.js";
import { type Character, listCharacters } from "../../../state/characters/identity.js";
import { isOnField } from "../../../state/characters/in-fight.js";
import { findTokenSide } from "../../../state/characters/sides.js";
import { findPreparation } from "../../../state/preparation/preparation.js";
import { computeHoursLeft } from "../../../state/preparation/spending.js";
import { listSeenTokens } from "../../../state/seen/tokens.js";
import { getCurrentViewer } from "../../../state/seen/viewer.js";
import type { RollForm } from "../../rolls/roll-form.js";
import { createBestTestForm, type Site } from "../building/test-options.js";
import { formatChance, toAttempt } from "./forecast.js";
import { describeBuiltPart, formatDroppedAddons } from "./plan-text.js";

export interface Worker extends CrewMember {
  character: Character;
}

/** A situation is a job, which may not be placed yet, with everything that its chance depends on. */
export interface Situation extends Site, Pick<Prospect, "from" | "pool" | "tested"> {
  scene: Scene;
  side: Side;
  /** This is true if a builder may work more than one shift on the job. */
  repeats: boolean;
  workers: Worker[];
  /** A plan that is being edited has no shifts to assign, so its remedies promise what all the builders could do. */
  isUnassignable?: boolean;
}

/** A remedy says what to change. Whatever it leaves out stays as it is. */
export interface Remedy {
  kind: "smaller" | "hands" | "shifts";
  label: string;
  plan?: Plan;
  recruits?: Character[];
  allowsRepeats?: boolean;
  moreHours?: number;
  /** These are the shifts that the remedy's chance counts on, keyed by builder. */
  shifts: Map<string, number>;
}

/** More hands and further shifts are added until the chance is this good. */
const GOOD_CHANCE = 0.9;

const getTargetChance = ({ isUnassignable }: Situation): number => (isUnassignable ? SURE_ENOUGH : GOOD_CHANCE);

/** A remedy is offered only if it raises the chance by this much. */
const LEAST_GAIN = 0.01;

const getShiftsByBuilder = (workers: Worker[], { members }: Prospect): Map<string, number> =>
  new Map(workers.map(({ character }, index) => [character.key, members[index]?.hand.shifts ?? 0]));

/** A proposed remedy has the prospect that it leads to. `describe` writes its label once the new chance is known. */
type ProposedRemedy = Omit<Remedy, "label"> & { prospect: Prospect; describe: (chance: string) => string };

function proposeSmallerPlan({ workers }: Situation, planned: Prospect): ProposedRemedy | undefined {
  const prospect = findSmallerProspect(planned);
  // Building only a part of a work bends the rule of all or nothing, so it is the GM's choice.
  if (!prospect || (isPartialPlan(prospect.plan) && !game.user.isGM)) return undefined;
  const { plan } = prospect;
  const describe = (chance: string): string =>
    isPartialPlan(plan)
      ? t("Remedy.part", { part: describeBuiltPart(plan), chance })
      : t("Remedy.fewerAddons", { addons: formatDroppedAddons(planned.plan, plan), chance });
  return { kind: "smaller", plan, shifts: getShiftsByBuilder(workers, prospect), prospect, describe };
}

/** Returns a character as a worker who has no shift on the job yet. */
export function buildIdleWorker(situation: Omit<Situation, "workers">, character: Character, form: RollForm): Worker {
  const { scene, side, repeats } = situation;
  const preparation = side === "pc" ? findPreparation(scene) : undefined;
  return {
    character,
    hand: { attempt: toAttempt(form), shifts: 0, most: repeats ? LIMITS.shifts : 1 },
    freeHours: preparation ? computeHoursLeft(preparation, character.key, getCurrentViewer()) : Infinity,
  };
}

/** Lists the tokens of the job's side that could build and are not among its workers. Only a GM can bring them in. */
function listAllies({ scene, side, workers }: Situation): Character[] {
  const keys = new Set(workers.map(({ character }) => character.key));
  const tokens = game.user.isGM ? listSeenTokens(scene) : [];
  return listCharacters(tokens.filter((token) => findTokenSide(token) === side && isOnField(token)))
    .filter(({ key }) => !keys.has(key))
    .slice(0, Math.max(0, LIMITS.builders - workers.length));
}

/** Adds the workers who have no shift on the job and, if they are not enough, the allies on the map. */
function proposeMoreHands(situation: Situation, planned: Prospect): ProposedRemedy {
  const { scene, workers } = situation;
  const keepingShifts = planned.members.map(({ hand, freeHours }) => ({
    hand: hand.shifts > 0 ? { ...hand, most: hand.shifts } : hand,
    freeHours,
  }));
  const withIdle = addShiftsUntil({ ...planned, members: keepingShifts }, getTargetChance(situation));
  const allies = computeProspectChance(withIdle) < LOW_CHANCE ? listAllies(situation) : [];
  const newcomers = allies.map((ally) => buildIdleWorker(situation, ally, createBestTestForm(scene, situation, ally)));
  const prospect = addShiftsUntil(
    { ...withIdle, members: [...withIdle.members, ...newcomers] },
    getTargetChance(situation),
  );
  const countWorking = ({ members }: Prospect): number => members.filter(({ hand }) => hand.shifts > 0).length;
  const describe = (chance: string): string => {
    if (allies.length === 0) return tn("Remedy.assign", countWorking(prospect) - countWorking(planned), { chance });
    const isKnown = newcomers.every(({ hand }) => hand.attempt);
    return tn(isKnown ? "Remedy.allies" : "Remedy.alliesWithoutTotals", allies.length, { chance });
  };
  return {
    kind: "hands",
    recruits: allies,
    shifts: getShiftsByBuilder([...workers, ...newcomers], prospect),
    prospect,
    describe,
  };
}

/** Lets the workers test again. If their hours are too few for that, a GM is offered a later deadline with it. */
function proposeFurtherShifts(situation: Situation, planned: Prospect): ProposedRemedy | undefined {
  const { scene, side, repeats, workers } = situation;
  const { isGM } = game.user;
  if (!repeats && !isGM) return undefined;
  const allowsRepeats = !repeats;
  const members = planned.members.map(({ hand, freeHours }) => ({
    hand: allowsRepeats ? { ...hand, most: LIMITS.shifts } : hand,
    freeHours,
  }));
  const inTime = addShiftsUntil({ ...planned, members }, getTargetChance(situation));
  const preparation = isGM && side === "pc" ? findPreparation(scene) : undefined;
  const deadline = computeProspectChance(inTime) < LOW_CHANCE ? preparation?.hours : undefined;
  // A later deadline does nothing for a builder who has hours of their own.
  const addHours = (hours: number): Prospect => ({
    ...inTime,
    members: inTime.members.map(({ hand, freeHours }, index) => ({
      hand,
      freeHours: freeHours + (preparation?.allowed.has(workers[index]?.character.key ?? "") ? 0 : hours),
    })),
  });
  const moreHours = typeof deadline === "number" ? findLeastMoreHours(inTime, addHours, MAX_FIGURE - deadline) : 0;
  const prospect = addShiftsUntil(addHours(moreHours), getTargetChance(situation));
  const describe = (chance: string): string =>
    moreHours > 0
      ? t("Remedy.moreHours", { hours: formatHours(moreHours), chance })
      : t(allowsRepeats ? "Remedy.allowShifts" : "Remedy.assignShifts", { chance });
  return {
    kind: "shifts",
    allowsRepeats,
    moreHours,
    shifts: getShiftsByBuilder(workers, prospect),
    prospect,
    describe,
  };
}

export function listRemedies(situation: Situation, planned: Prospect, chance: number): Remedy[] {
  const proposals = [proposeSmallerPlan, proposeMoreHands, proposeFurtherShifts].flatMap(
    (propose) => propose(situation, planned) ?? [],
  );
  return proposals.flatMap(({ prospect, describe, ...remedy }) => {
    const newChance = computeProspectChance(prospect);
    // Allies whose totals are unknown add nothing to the chance until those are typed.
    const isWorthwhile = newChance >= chance + LEAST_GAIN || prospect.members.some(({ hand }) => !hand.attempt);
    return isWorthwhile ? { ...remedy, label: describe(formatChance(newChance)) } : [];
  });
}
