// This is the adapter for Dark Heresy 2E, written against version 4.4.0.1 and the two forks that share its id:
// DroiD16's 5.2.1 and Apex Heresy 1.2.0.
import * as v from "valibot";
import { t } from "../../foundry/i18n.js";
import type { Check } from "../../rules/dice/models.js";
import type { Skill } from "../../rules/dice/skills.js";
import type { RollRequest, SkillOption, SystemAdapter } from "../adapter.js";
import { filledTotal, hasLeapUp } from "../d100-sheets.js";
import { guarded } from "../guard.js";
import { SkillId } from "../shapes.js";
import { callMethod, isMethod, onHook, typeOf, valueAt, Whole } from "../untyped.js";
import { offerConcealment } from "./attack.js";
import { followAttackers } from "./attacker.js";
import { coverDamage } from "./damage.js";

/** These paths are relative to `system.skills`. Demolition is a use of Tech-Use in this game, as in Only War. */
const PATHS: Record<Skill, string> = {
  athletics: "athletics",
  "lore-tactica": "scholasticLore.specialities.tacticaImperialis",
  "lore-war": "commonLore.specialities.war",
  technomat: "trade.specialities.technomat",
  awareness: "awareness",
  dodge: "dodge",
  parry: "parry",
  demolition: "techUse",
};

const Rated = v.object({ label: v.string(), total: Whole });
const Skills = v.record(
  v.string(),
  v.object({
    ...Rated.entries,
    isSpecialist: v.optional(v.boolean()),
    specialities: v.optional(v.record(v.string(), v.object({ ...Rated.entries, isKnown: v.boolean() })), {}),
  }),
);
const Characteristics = v.record(v.string(), v.object({ ...Rated.entries, displayTotal: v.optional(Whole) }));
const Rolled = v.object({ result: Whole, target: v.object({ final: Whole }) });
const Reroll = v.object({ digInReference: v.string(), flags: v.object({ isReRoll: v.literal(true) }) });

const isOfType = (actor: Actor, ...types: unknown[]): boolean => types.includes(typeOf(actor));
const isMachine = (actor: Actor): boolean => isOfType(actor, "vehicle", "voidship");

/** Lists every skill, the specialities that the actor knows, and the plain characteristics. */
function contestSkills(actor: Actor): SkillOption[] {
  if (isMachine(actor)) return [];
  const localize = (label: string): string => game.i18n.localize(label);
  const skills = Object.entries(v.parse(Skills, valueAt(actor, "system.skills"))).flatMap(([id, skill]) => {
    if (!skill.isSpecialist) return { id, label: localize(skill.label), total: filledTotal(skill.total) };
    return Object.entries(skill.specialities)
      .filter(([, { isKnown }]) => isKnown)
      .map(([key, { label, total }]) => ({
        id: `${id}-${key}`,
        label: t("System.speciality", { skill: localize(skill.label), speciality: localize(label) }),
        total: filledTotal(total),
      }));
  });
  const characteristics = Object.entries(v.parse(Characteristics, valueAt(actor, "system.characteristics"))).map(
    ([id, { label, total, displayTotal }]) => ({
      id,
      label: localize(label),
      total: filledTotal(displayTotal ?? total),
    }),
  );
  return [...skills, ...characteristics].filter(({ id, label }) => label && v.is(SkillId, id));
}

/**
 * Returns the penalty for conditions in Apex Heresy, which applies them to the roll and is recognised by its
 * `displayTotal` field. The other versions need none, because they subtract fatigue from the sheet's totals.
 */
function standingModifier(actor: Actor): number {
  if (valueAt(actor, "system.characteristics.strength.displayTotal") === undefined) return 0;
  const fatigue = Number(valueAt(actor, "system.fatigue.value")) > 0 ? -10 : 0;
  return fatigue + (actor.statuses.has("fear") ? -10 : 0) + (actor.statuses.has("grappled") ? -20 : 0);
}

function checkFrom(data: unknown): Check {
  const { result, target } = v.parse(Rolled, data);
  return { dice: "d100", roll: result, target: target.final, bonus: 0 };
}

/**
 * Rolls a test through the system. The system writes the result into `data`, and copies all of `data` to its card and
 * from there to the card of a Fate re-roll. That is how the reference reaches a re-roll.
 */
async function roll({ actor, skill, modifier, title, reference }: RollRequest & { actor: Actor }): Promise<Check> {
  const data = {
    name: title,
    rolledWith: skill.label,
    ownerId: actor.id,
    actorUuid: actor.uuid,
    target: { base: skill.total, modifier },
    flags: { isAttack: false },
    ...(reference && { digInReference: reference }),
  };
  await callMethod(valueAt(game, "darkHeresy.tests"), "commonRoll", data);
  return checkFrom(data);
}

export const darkHeresyAdapter: SystemAdapter = {
  id: "dark-heresy",
  counting: "dark-heresy",
  skillTotal: (actor, skill) =>
    isMachine(actor) ? undefined : filledTotal(valueAt(actor, `system.skills.${PATHS[skill]}.total`)),
  contestSkills,
  hasLeapUp,
  standingModifier,
  roll,
  isPc: (actor) => isOfType(actor, "acolyte", "heretic"),
  install(host) {
    onHook("createChatMessage", "reroll", (message, _options, userId) => {
      const data = valueAt(message, "flags.dark-heresy.rollData");
      if (userId === game.user.id && v.is(Reroll, data)) host.rerolled(data.digInReference, checkFrom(data));
    });
    followAttackers();
    offerConcealment(host);
    guarded("damage", () => {
      coverDamage(host);
    });
  },
  assumptions: {
    "game.darkHeresy.tests.commonRoll": () => isMethod(game, "darkHeresy.tests.commonRoll"),
    "Actor#applyDamage": () => isMethod(CONFIG.Actor.documentClass, "prototype.applyDamage"),
  },
};
