// This is the adapter for Lancer, written against version 3.1.3.
import { LANCER_SKILLS } from "../../rules/dice/lancer.js";
import type { SystemAdapter } from "../adapter.js";
import { installGuarded } from "../guard.js";
import { hasActorMethod, hasMethod, isOfType } from "../untyped.js";
import { keepOpenPromptCurrent, presetCover, watchBlastTemplates } from "./attack.js";
import { countSpentActivations, getCharacterKey, isDestroyed, isMounted, listNpcTemplates } from "./characters.js";
import { getImpairedModifier, listContestSkills, readStatBonus, rollThroughSystem, type Stat } from "./checks.js";
import { ATTACK_INSERTIONS, canInsertStep, CHECK_INSERTION, insertStep } from "./flows.js";
import { listLancerWeapons, readLancerWeapon } from "./item-weapon.js";
import { lancerDamage } from "./sheet-damage.js";
import { lancerVolleys } from "./volleys.js";

export const lancerAdapter: SystemAdapter = {
  id: "lancer",
  dice: "lancer",
  skillTotal: (actor, skill) => readStatBonus(actor, LANCER_SKILLS[skill]),
  contestSkills: listContestSkills,
  standingModifier: getImpairedModifier,
  roll: rollThroughSystem,
  characterKey: getCharacterKey,
  isPc: (actor) => isOfType(actor, "mech", "pilot"),
  isDestroyed,
  isBystander: (token, isDefeated) => isOfType(token.actor, "deployable") || isMounted(token, isDefeated),
  isMounted,
  damage: lancerDamage,
  // The system rolls a save as it rolls a check.
  saves: {
    kinds: ["agility", "hull", "systems", "engineering"] satisfies Stat[],
    totalOf: (actor, kind) => readStatBonus(actor, kind as Stat),
  },
  volleys: lancerVolleys,
  readWeapon: readLancerWeapon,
  weaponsOf: listLancerWeapons,
  templatesOf: listNpcTemplates,
  activation: countSpentActivations,
  objectiveFlags: { lancer: { manual_token_size: true } },
  standInType: "deployable",
  groundActions: ["forced"],
  install(host) {
    watchBlastTemplates();
    keepOpenPromptCurrent(host);
    for (const insertion of ATTACK_INSERTIONS) {
      installGuarded("attack", () => {
        insertStep(insertion, "attack", (state) => {
          presetCover(host, state);
        });
      });
    }
  },
  assumptions: {
    "Actor#damageCalc": { features: ["applyDamage"], holds: () => hasActorMethod("damageCalc") },
    "game.lancer.flowSteps": () => hasMethod(game, "lancer.flowSteps.set"),
    ...Object.fromEntries(
      [CHECK_INSERTION, ...ATTACK_INSERTIONS].map((insertion) => [
        `${insertion.flow}: ${insertion.prompt}`,
        { features: [insertion === CHECK_INSERTION ? "roll" : "attack"], holds: () => canInsertStep(insertion) },
      ]),
    ),
  },
};
