// This file reads skills from a sheet, rolls them through the system, and follows a Fate re-roll.
import * as v from "valibot";
import { t } from "../../foundry/i18n.js";
import { clamp } from "../../rules/arithmetic.js";
import type { Check } from "../../rules/dice/models.js";
import type { Skill } from "../../rules/dice/skills.js";
import { MAX_BONUS } from "../../rules/limits.js";
import type { AdapterHost, RollRequest, SkillOption } from "../adapter.js";
import { readFilledTotal } from "../d100-sheets.js";
import { watchSystemHook } from "../hooking.js";
import { SkillId } from "../schemas.js";
import { callMethod, Integer, isOfType, readNumber, readPath } from "../untyped.js";
import { isApexHeresy } from "./conditions.js";
import { readRollData } from "./roll-data.js";

/** These paths are relative to `system.skills`. Demolition is a use of Tech-Use in this game, as in Only War. */
const SKILL_PATHS: Record<Skill, string> = {
  athletics: "athletics",
  "lore-tactica": "scholasticLore.specialities.tacticaImperialis",
  "lore-war": "commonLore.specialities.war",
  technomat: "trade.specialities.technomat",
  awareness: "awareness",
  dodge: "dodge",
  parry: "parry",
  demolition: "techUse",
};

const LabelAndTotal = v.object({ label: v.string(), total: Integer });
const Skills = v.record(
  v.string(),
  v.object({
    ...LabelAndTotal.entries,
    isSpecialist: v.optional(v.boolean()),
    specialities: v.optional(v.record(v.string(), v.object({ ...LabelAndTotal.entries, isKnown: v.boolean() })), {}),
  }),
);
const Characteristics = v.record(
  v.string(),
  v.object({ ...LabelAndTotal.entries, short: v.string(), displayTotal: v.optional(Integer) }),
);
const RollResult = v.object({ result: Integer, target: v.object({ final: Integer }) });
const Reroll = v.object({ digInReference: v.string(), flags: v.object({ isReRoll: v.literal(true) }) });

/** Vehicles and voidships have no skills or characteristics. */
const isMachine = (actor: Actor): boolean => isOfType(actor, "vehicle", "voidship");

export const readSkillTotal = (actor: Actor, skill: Skill): number | undefined =>
  isMachine(actor) ? undefined : readFilledTotal(readPath(actor, `system.skills.${SKILL_PATHS[skill]}.total`));

/**
 * Finds the key of the characteristic that is tested. The id is one of Dig In's skills, or is listed for contests. A
 * skill names its characteristics by their abbreviations, and the first is the one that its total is based on.
 */
function findTestedCharacteristic(actor: Actor, id: string): string | undefined {
  if (isMachine(actor)) return undefined;
  const characteristics = v.parse(Characteristics, readPath(actor, "system.characteristics"));
  if (id in characteristics) return id;
  const [skill] = (id in SKILL_PATHS ? SKILL_PATHS[id as Skill] : id).split(/[.-]/);
  const short = readPath(actor, `system.skills.${skill}.characteristics.0`);
  return Object.keys(characteristics).find((key) => characteristics[key]?.short === short);
}

/**
 * A success gains DoS equal to half of the Unnatural bonus of the tested characteristic. The rulebook rounds up, but
 * Apex Heresy's own card rounds down, and Dig In agrees with the card.
 */
export function countUnnaturalDos(actor: Actor, skill: string): number {
  const key = findTestedCharacteristic(actor, skill);
  const unnatural = key ? readNumber(actor, `system.characteristics.${key}.unnatural`) : 0;
  return clamp((isApexHeresy(actor) ? Math.floor : Math.ceil)(unnatural / 2), 0, MAX_BONUS);
}

/** Lists every skill, the specialities that the actor knows, and the plain characteristics. */
export function listContestSkills(actor: Actor): SkillOption[] {
  if (isMachine(actor)) return [];
  const localize = (label: string): string => game.i18n.localize(label);
  const skills = Object.entries(v.parse(Skills, readPath(actor, "system.skills"))).flatMap(([id, skill]) => {
    if (!skill.isSpecialist) return { id, label: localize(skill.label), total: readFilledTotal(skill.total) };
    return Object.entries(skill.specialities)
      .filter(([, { isKnown }]) => isKnown)
      .map(([key, { label, total }]) => ({
        id: `${id}-${key}`,
        label: t("System.speciality", { skill: localize(skill.label), speciality: localize(label) }),
        total: readFilledTotal(total),
      }));
  });
  const characteristics = Object.entries(v.parse(Characteristics, readPath(actor, "system.characteristics"))).map(
    ([id, { label, total, displayTotal }]) => ({
      id,
      label: localize(label),
      total: readFilledTotal(displayTotal ?? total),
    }),
  );
  return [...skills, ...characteristics].filter(({ id, label }) => label && v.is(SkillId, id));
}

function toCheck(data: unknown): Check {
  const { result, target } = v.parse(RollResult, data);
  return { dice: "d100", roll: result, target: target.final, bonus: 0 };
}

/**
 * Rolls a test through the system. The system writes the result into `data`, and copies all of `data` to its card and
 * from there to the card of a Fate re-roll. That is how the reference reaches a re-roll.
 */
export async function rollThroughSystem({
  actor,
  skill,
  modifier,
  title,
  reference,
}: RollRequest & { actor: Actor }): Promise<Check> {
  const data = {
    name: title,
    rolledWith: skill.label,
    ownerId: actor.id,
    actorUuid: actor.uuid,
    characteristicKey: findTestedCharacteristic(actor, skill.id),
    target: { base: skill.total, modifier },
    flags: { isAttack: false },
    ...(reference && { digInReference: reference }),
  };
  await callMethod(readPath(game, "darkHeresy.tests"), "commonRoll", data);
  return toCheck(data);
}

export function watchRerolls(host: AdapterHost): void {
  watchSystemHook("createChatMessage", "reroll", (message, _options, userId) => {
    const data = readRollData(message);
    if (userId === game.user.id && v.is(Reroll, data)) host.rerolled(data.digInReference, toCheck(data));
  });
}
