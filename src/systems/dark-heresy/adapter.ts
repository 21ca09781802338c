// This is the adapter for Dark Heresy 2E, written against version 4.4.0.1 and the two forks that share its id:
// DroiD16's 5.2.1 and Apex Heresy 1.2.0. It also serves Only War 4.3.2.1, which is a fork with another id.
import type { SystemAdapter } from "../adapter.js";
import { hasLeapUp } from "../d100-sheets.js";
import { installGuarded } from "../guard.js";
import { hasActorMethod, hasMethod, isOfType } from "../untyped.js";
import { offerConcealment } from "./attack.js";
import { watchAttackers } from "./attacker.js";
import { countUnnaturalDos, listContestSkills, readSkillTotal, rollThroughSystem, watchRerolls } from "./checks.js";
import { getDarkHeresyStandingModifier } from "./conditions.js";
import { installDamageCover } from "./damage.js";
import { listDarkHeresyWeapons, readDarkHeresyWeapon } from "./item-weapon.js";
import { darkHeresyDamage } from "./sheet-damage.js";
import { darkHeresyVolleys } from "./volleys.js";

export const darkHeresyAdapter: SystemAdapter = {
  id: "dark-heresy",
  counting: "dark-heresy",
  skillTotal: readSkillTotal,
  contestSkills: listContestSkills,
  hasLeapUp,
  standingModifier: getDarkHeresyStandingModifier,
  bonusDosOf: countUnnaturalDos,
  roll: rollThroughSystem,
  isPc: (actor) => isOfType(actor, "acolyte", "heretic"),
  damage: darkHeresyDamage,
  volleys: darkHeresyVolleys,
  readWeapon: readDarkHeresyWeapon,
  weaponsOf: listDarkHeresyWeapons,
  absorbsDamage: true,

  install(host) {
    watchRerolls(host);
    watchAttackers();
    offerConcealment(host);
    installGuarded("damage", () => {
      installDamageCover(host);
    });
  },
  assumptions: {
    "game.darkHeresy.tests.commonRoll": {
      features: ["roll"],
      holds: () => hasMethod(game, "darkHeresy.tests.commonRoll"),
    },
    "Actor#applyDamage": { features: ["damage", "applyDamage"], holds: () => hasActorMethod("applyDamage") },
  },
};

/**
 * Only War's rulebook counts DoS by the margin, but this system's own code counts by tens digits, as Dark Heresy does.
 * Its Apply Damage uses a hook that v13 no longer calls, so players are still offered Take a hit.
 */
export const onlyWarAdapter: SystemAdapter = { ...darkHeresyAdapter, id: "only-war", absorbsDamage: false };
