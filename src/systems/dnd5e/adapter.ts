// This is the adapter for Dungeons & Dragons Fifth Edition, written against version 5.3.3.
import * as v from "valibot";
import { d20Bonus, POINTS_PER_PIP, USUAL_DC } from "../../rules/dice/d20.js";
import type { Edge } from "../../rules/dice/model.js";
import type { Check } from "../../rules/dice/models.js";
import { sumModifiers } from "../../rules/dice/modifiers.js";
import type { RollRequest, SkillOption, SystemAdapter } from "../adapter.js";
import { SkillId } from "../shapes.js";
import { callMethod, isMethod, typeOf, valueAt, Whole } from "../untyped.js";
import { coverAttacks } from "./attack.js";
import { explainOnCards } from "./cards.js";
import { passOverObjectives } from "./movement.js";
import { coverSaves } from "./saves.js";
import { DND5E_SKILLS, idInSystem } from "./skills.js";

const ADVANTAGE = 1;
const DISADVANTAGE = -1;

const Rolls = v.nullable(v.looseTuple([v.object({ total: Whole })]));
const Labels = v.record(v.string(), v.object({ label: v.string() }));

/** Reads a skill's bonus from the sheet. Returns undefined for a vehicle or a group, which has no skills. */
function bonusOf(actor: Actor, skill: string): number | undefined {
  if (valueAt(actor, "system.skills") === undefined) return undefined;
  return v.parse(Whole, valueAt(actor, `system.skills.${idInSystem(skill)}.total`));
}

function contestSkills(actor: Actor): SkillOption[] {
  return Object.entries(v.parse(Labels, valueAt(CONFIG, "DND5E.skills")))
    .filter(([id]) => v.is(SkillId, id) && valueAt(actor, `system.skills.${id}`) !== undefined)
    .map(([id, { label }]) => ({ id, label, total: bonusOf(actor, id) }));
}

function edgeOf(actor: Actor, skill: string): Edge {
  const onSheet = valueAt(actor, `system.skills.${idInSystem(skill)}`);
  const ability = valueAt(actor, `system.abilities.${String(valueAt(onSheet, "ability"))}`);
  const modes = [valueAt(onSheet, "roll.mode"), valueAt(ability, "check.roll.mode")];
  return { advantage: modes.includes(ADVANTAGE), disadvantage: modes.includes(DISADVANTAGE) };
}

/**
 * Returns the penalty for exhaustion in d100 points. The system computes the penalty, from the world's rules and the
 * actor's immunities.
 */
function standingModifier(actor: Actor): number {
  const data = { exhaustion: 0 };
  callMethod(actor, "addRollExhaustion", [], data);
  return sumModifiers([data.exhaustion * POINTS_PER_PIP]);
}

async function rollSkill(
  { actor, skill, modifier, dc = USUAL_DC, contested, advantage, disadvantage }: RollRequest & { actor: Actor },
  dialog: { configure?: boolean },
  message: { create?: boolean },
): Promise<Check | null | undefined> {
  // The system always rolls the sheet's bonus, so a typed bonus is left to Dig In's own dice.
  if (skill.total !== bonusOf(actor, skill.id)) return undefined;
  const bonus = d20Bonus(modifier);
  // Unused keys are left out, because a key that is present overrides the sheet even if its value is undefined.
  const config = {
    skill: idInSystem(skill.id),
    ...(!contested && { target: dc }),
    ...(bonus !== 0 && { bonus: String(bonus) }),
    ...(advantage !== undefined && { advantage, disadvantage }),
  };
  const rolls = v.parse(Rolls, await callMethod(actor, "rollSkill", config, dialog, message));
  return rolls && { dice: "d20", total: rolls[0].total, dc, bonus: 0 };
}

/**
 * Returns whether the actor is at 0 hit points. A sheet with no maximum is just not filled in, so it does not count.
 */
function isDestroyed(actor: Actor): boolean {
  const readHp = (field: string): unknown => valueAt(actor, `system.attributes.hp.${field}`);
  return Number(readHp("max")) > 0 && readHp("value") === 0;
}

const hasActorMethod = (name: string): boolean => isMethod(CONFIG.Actor.documentClass, `prototype.${name}`);

export const dnd5eAdapter: SystemAdapter = {
  id: "dnd5e",
  dice: "d20",
  skillTotal: bonusOf,
  contestSkills,
  edgeOf,
  standingModifier,
  roll: (request) => rollSkill(request, { configure: true }, {}),
  rollAtOnce: (request) => rollSkill(request, { configure: false }, { create: !request.quiet }),
  isPc: (actor) => typeOf(actor) === "character",
  isDestroyed,
  isBystander: ({ actor }) => typeOf(actor) === "group" || typeOf(actor) === "encounter",
  install(host) {
    coverAttacks(host);
    coverSaves(host);
    explainOnCards();
    passOverObjectives();
  },
  assumptions: {
    "Actor#rollSkill": () => hasActorMethod("rollSkill"),
    "Actor#addRollExhaustion": () => hasActorMethod("addRollExhaustion"),
    // If the system does not know a skill, it silently rolls a plain ability check instead.
    "CONFIG.DND5E.skills": () => Object.values(DND5E_SKILLS).every((id) => !!valueAt(CONFIG, `DND5E.skills.${id}`)),
  },
};
