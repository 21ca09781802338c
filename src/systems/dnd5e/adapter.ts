// This is the adapter for Dungeons & Dragons Fifth Edition, written against version 5.3.3.
import * as v from "valibot";
import { idOf } from "../../foundry/ids.js";
import { ownsActor } from "../../foundry/ownership.js";
import { POINTS_PER_D20_STEP, toD20Bonus, USUAL_DC } from "../../rules/dice/d20.js";
import type { AdvantageState } from "../../rules/dice/model.js";
import type { Check } from "../../rules/dice/models.js";
import { sumModifiers } from "../../rules/dice/modifiers.js";
import type { RollRequest, SkillOption, SystemAdapter } from "../adapter.js";
import { SkillId } from "../schemas.js";
import { callMethod, hasMethod, Integer, readDocumentType, readPath } from "../untyped.js";
import { watchAttackRolls } from "./attack.js";
import { explainCoverOnCards } from "./cards.js";
import { allowMovingThroughObjectives } from "./movement.js";
import { watchSavingThrows } from "./saves.js";
import { DND5E_SKILLS, toDnd5eSkillId } from "./skills.js";

const ADVANTAGE = 1;
const DISADVANTAGE = -1;

const Rolls = v.nullable(v.looseTuple([v.object({ total: Integer })]));
const Labels = v.record(v.string(), v.object({ label: v.string() }));

/** Reads a skill's bonus from the sheet. Returns undefined for a vehicle or a group, which has no skills. */
function readSkillBonus(actor: Actor, skill: string): number | undefined {
  if (readPath(actor, "system.skills") === undefined) return undefined;
  return v.parse(Integer, readPath(actor, `system.skills.${toDnd5eSkillId(skill)}.total`));
}

function listContestSkills(actor: Actor): SkillOption[] {
  return Object.entries(v.parse(Labels, readPath(CONFIG, "DND5E.skills")))
    .filter(([id]) => v.is(SkillId, id) && readPath(actor, `system.skills.${id}`) !== undefined)
    .map(([id, { label }]) => ({ id, label, total: readSkillBonus(actor, id) }));
}

function readEdge(actor: Actor, skill: string): AdvantageState {
  const onSheet = readPath(actor, `system.skills.${toDnd5eSkillId(skill)}`);
  const ability = readPath(actor, `system.abilities.${String(readPath(onSheet, "ability"))}`);
  const modes = [readPath(onSheet, "roll.mode"), readPath(ability, "check.roll.mode")];
  return { advantage: modes.includes(ADVANTAGE), disadvantage: modes.includes(DISADVANTAGE) };
}

/**
 * Returns the penalty for exhaustion in d100 points. The system computes the penalty, from the world's rules and the
 * actor's immunities.
 */
function getStandingModifier(actor: Actor): number {
  const data = { exhaustion: 0 };
  callMethod(actor, "addRollExhaustion", [], data);
  return sumModifiers([data.exhaustion * POINTS_PER_D20_STEP]);
}

async function rollSkill(
  { actor, skill, modifier, dc = USUAL_DC, contested, advantage, disadvantage }: RollRequest & { actor: Actor },
  dialog: { configure?: boolean },
  message: { create?: boolean },
): Promise<Check | null | undefined> {
  // The system always rolls the sheet's bonus, so a typed bonus is left to Dig In's own dice.
  if (skill.total !== readSkillBonus(actor, skill.id)) return undefined;
  const bonus = toD20Bonus(modifier);
  // Unused keys are left out, because a key that is present overrides the sheet even if its value is undefined.
  const config = {
    skill: toDnd5eSkillId(skill.id),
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
  const readHp = (field: string): unknown => readPath(actor, `system.attributes.hp.${field}`);
  return Number(readHp("max")) > 0 && readHp("value") === 0;
}

const hasActorMethod = (name: string): boolean => hasMethod(CONFIG.Actor.documentClass, `prototype.${name}`);

/**
 * Wild Shape and Polymorph create a second actor, which names the original one and has the same owners. A player can
 * write that name, so it counts only if the owners agree.
 */
function getCharacterKey(actor: Actor): string {
  const original = game.actors.get(String(readPath(actor, "flags.dnd5e.originalActor")));
  const hasSameOwners =
    !!original && game.users.contents.every((user) => ownsActor(user, actor) === ownsActor(user, original));
  return idOf(hasSameOwners ? original : actor);
}

export const dnd5eAdapter: SystemAdapter = {
  id: "dnd5e",
  dice: "d20",
  skillTotal: readSkillBonus,
  contestSkills: listContestSkills,
  edgeOf: readEdge,
  standingModifier: getStandingModifier,
  roll: (request) => rollSkill(request, { configure: true }, {}),
  rollAtOnce: (request) => rollSkill(request, { configure: false }, { create: !request.quiet }),
  characterKey: getCharacterKey,
  isPc: (actor) => readDocumentType(actor) === "character" && !readPath(actor, "flags.dnd5e.summon.origin"),
  isDestroyed,
  isBystander: ({ actor }) => readDocumentType(actor) === "group" || readDocumentType(actor) === "encounter",
  install(host) {
    watchAttackRolls(host);
    watchSavingThrows(host);
    explainCoverOnCards();
    allowMovingThroughObjectives();
  },
  assumptions: {
    "Actor#rollSkill": () => hasActorMethod("rollSkill"),
    "Actor#addRollExhaustion": () => hasActorMethod("addRollExhaustion"),
    // If the system does not know a skill, it silently rolls a plain ability check instead.
    "CONFIG.DND5E.skills": () => Object.values(DND5E_SKILLS).every((id) => !!readPath(CONFIG, `DND5E.skills.${id}`)),
  },
};
