// This is the adapter for Dungeons & Dragons Fifth Edition, written against versions 5.3.3 and 6.
import * as v from "valibot";
import { idOf } from "../../foundry/ids.js";
import { ownsActor } from "../../foundry/ownership.js";
import { toD20Bonus, USUAL_DC } from "../../rules/dice/d20.js";
import type { Check } from "../../rules/dice/models.js";
import type { RollRequest, SystemAdapter } from "../adapter.js";
import { hasLostAllHp } from "../d20-sheets.js";
import { callMethod, hasActorMethod, isOfType, readDocumentType, readPath } from "../untyped.js";
import { watchAttackRolls } from "./attack.js";
import { dnd5eSaves } from "./blast-saves.js";
import { explainCoverOnCards } from "./cards.js";
import { linkAreasToCasts } from "./casts.js";
import { listDnd5eWeapons, readDnd5eWeapon } from "./item-weapon.js";
import { allowMovingThroughObjectives } from "./movement.js";
import { watchSavingThrows } from "./saves.js";
import { dnd5eDamage } from "./sheet-damage.js";
import { getStandingModifier, listContestSkills, readDieRules, readEdge, readSkillBonus } from "./sheet.js";
import { DND5E_SKILLS, toDnd5eSkillId } from "./skills.js";
import { dnd5eVolleys } from "./volleys.js";

const Rolls = v.nullable(v.looseTuple([v.object({ total: v.number() })]));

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
  return rolls && { dice: "d20", total: Math.floor(rolls[0].total), dc, bonus: 0 };
}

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
  dieRulesOf: readDieRules,
  standingModifier: getStandingModifier,
  roll: (request) => rollSkill(request, { configure: true }, {}),
  rollAtOnce: (request) => rollSkill(request, { configure: false }, { create: !request.quiet }),
  characterKey: getCharacterKey,
  isPc: (actor) => readDocumentType(actor) === "character" && !readPath(actor, "flags.dnd5e.summon.origin"),
  isDestroyed: hasLostAllHp,
  isBystander: ({ actor }) => isOfType(actor, "group", "encounter"),
  objectiveFlags: { dnd5e: { lockSize: true } },
  damage: dnd5eDamage,
  saves: dnd5eSaves,
  volleys: dnd5eVolleys,
  readWeapon: readDnd5eWeapon,
  weaponsOf: listDnd5eWeapons,
  coversSaves: true,
  install(host) {
    watchAttackRolls(host);
    watchSavingThrows(host);
    linkAreasToCasts();
    explainCoverOnCards();
    allowMovingThroughObjectives();
  },
  assumptions: {
    "Actor#rollSkill": { features: ["roll"], holds: () => hasActorMethod("rollSkill") },
    "Actor#applyDamage": { features: ["applyDamage"], holds: () => hasActorMethod("applyDamage") },
    "Actor#rollSavingThrow": { features: ["blastSave"], holds: () => hasActorMethod("rollSavingThrow") },
    // If the system does not know a skill, it silently rolls a plain ability check instead.
    "CONFIG.DND5E.skills": {
      features: ["roll"],
      holds: () => Object.values(DND5E_SKILLS).every((id) => !!readPath(CONFIG, `DND5E.skills.${id}`)),
    },
  },
};
