// This file reads mech skills and triggers from a sheet, and rolls them through the system.
import * as v from "valibot";
import { t } from "../../foundry/i18n.js";
import { LANCER_SKILLS, POINTS_PER_ACCURACY, toLancerAccuracy } from "../../rules/dice/lancer.js";
import type { Check } from "../../rules/dice/models.js";
import { sumModifiers } from "../../rules/dice/modifiers.js";
import { SKILLS } from "../../rules/dice/skills.js";
import type { RollRequest, SkillOption } from "../adapter.js";
import { callMethod, Integer, readDocumentType, readPath, requireShape } from "../untyped.js";
import { readPilotLink } from "./characters.js";
import { CHECK_INSERTION, findFlowClass, insertStep } from "./flows.js";
import { STAT_IDS } from "./wording.js";

const STAT_PATHS = {
  hull: "system.hull",
  agility: "system.agi",
  systems: "system.sys",
  engineering: "system.eng",
  grit: "system.grit",
};
export type Stat = keyof typeof STAT_PATHS;

export const getImpairedModifier = (actor: Actor): number =>
  actor.statuses.has("impaired") ? -POINTS_PER_ACCURACY : 0;

export const readStatBonus = (actor: Actor, stat: Stat): number => v.parse(Integer, readPath(actor, STAT_PATHS[stat]));

/** Lists a pilot's triggers. A mech uses the triggers of its pilot. */
function listTriggers(actor: Actor): (SkillOption & { item: Item })[] {
  const pilot = readPilotLink(actor)?.value ?? actor;
  if (!(pilot instanceof Actor) || readDocumentType(pilot) !== "pilot") return [];
  return pilot.items
    .filter((item) => readDocumentType(item) === "skill")
    .map((item) => {
      const total = 2 * v.parse(Integer, readPath(item, "system.curr_rank"));
      return { id: `trigger-${item.id ?? ""}`, label: item.name, total, item };
    });
}

export function listContestSkills(actor: Actor): SkillOption[] {
  const stats = STAT_IDS.filter((stat) => stat !== "grit" || readDocumentType(actor) !== "npc");
  return [
    ...stats.map((stat) => ({ id: stat, label: t(`System.Lancer.${stat}`), total: readStatBonus(actor, stat) })),
    ...listTriggers(actor).map(({ id, label, total }) => ({ id, label, total, trigger: true })),
  ];
}

/**
 * This map holds the Accuracy for each check that Dig In began, keyed by the flow's state. The Accuracy cannot travel
 * in the flow itself, because a flow drops data that it does not know.
 */
const accuracyByFlowState = new Map<unknown, number>();

function presetAccuracy(state: unknown): void {
  const accuracy = accuracyByFlowState.get(state);
  // Difficulty is entered as negative Accuracy, as in the prompt's own adjuster, where the player can change it.
  if (accuracy)
    requireShape(v.object({ accuracy: Integer }), readPath(state, "data.acc_diff.base")).accuracy += accuracy;
}

export async function rollThroughSystem({
  actor,
  skill,
  modifier,
  title,
}: RollRequest & { actor: Actor }): Promise<Check | null | undefined> {
  const rulesSkill = SKILLS.find((id) => id === skill.id);
  const stat = rulesSkill ? LANCER_SKILLS[rulesSkill] : STAT_IDS.find((id) => id === skill.id);
  const trigger = listTriggers(actor).find(({ id }) => id === skill.id);
  // The system always rolls the sheet's bonus, so a typed bonus is left to Dig In's own dice.
  if (skill.total !== (stat ? readStatBonus(actor, stat) : trigger?.total)) return undefined;
  insertStep(CHECK_INSERTION, "roll", presetAccuracy);
  const Flow = v.parse(v.function(), findFlowClass(CHECK_INSERTION.flow));
  const flow: unknown = Reflect.construct(Flow, [trigger?.item ?? actor, { path: stat && STAT_PATHS[stat], title }]);
  const state = readPath(flow, "state");
  // The system adds the Impaired penalty of the actor that it rolls as. For a mech's trigger, that actor is the pilot.
  const roller = trigger?.item.parent ?? actor;
  accuracyByFlowState.set(
    state,
    toLancerAccuracy(sumModifiers([modifier, getImpairedModifier(actor)])) -
      toLancerAccuracy(getImpairedModifier(roller)),
  );
  try {
    if (!v.parse(v.boolean(), await callMethod(flow, "begin"))) return null;
  } finally {
    accuracyByFlowState.delete(state);
  }
  return { dice: "lancer", total: v.parse(Integer, readPath(state, "data.result.roll.total")), bonus: 0 };
}
