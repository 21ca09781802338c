// This is the adapter for Warhammer 40,000 RPG, written against version 0.0.1-alpha.2. The system's sheet rolls report
// no result, so Dig In always rolls its own dice.
import * as v from "valibot";
import type { Counting } from "../../rules/dice/model.js";
import type { SystemAdapter } from "../adapter.js";
import { hasLeapUp } from "../d100-sheets.js";
import { runGuarded } from "../guard.js";
import { callMethod, readDocumentType, readPath } from "../untyped.js";
import { readAutoApplySetting, watchWh40kAttackDialogs } from "./attack.js";
import { listWh40kWeapons, readWh40kWeapon } from "./item-weapon.js";
import { wh40kDamage } from "./sheet-damage.js";
import { isActorKind, listContestSkills, readFatigueModifier, readSkillTotal } from "./skills.js";
import { wh40kVolleys } from "./volleys.js";

const readDegreesMode = (): unknown => callMethod(game.settings, "get", "wh40k-rpg", "degrees-mode");

/** These game lines count DoS by the margin of the roll, whereas the later ones count by tens digits. */
const FIRST_GENERATION = ["dh1", "dw", "rt"];

function readCounting(actor: Actor): Counting {
  const mode = runGuarded("counting", readDegreesMode);
  const line = readPath(actor, "system.gameSystem") ?? String(readDocumentType(actor)).split("-")[0];
  const byMargin = mode === "raw" ? FIRST_GENERATION.some((earlyLine) => earlyLine === line) : mode === "gen1";
  return byMargin ? "only-war" : "dark-heresy";
}

export const wh40kAdapter: SystemAdapter = {
  id: "wh40k-rpg",
  get counting() {
    return runGuarded("counting", readDegreesMode) === "gen1" ? "only-war" : "dark-heresy";
  },
  countingOf: readCounting,
  skillTotal: readSkillTotal,
  contestSkills: listContestSkills,
  hasLeapUp,
  standingModifier: readFatigueModifier,
  isPc: (actor) => isActorKind(actor, "character"),
  damage: wh40kDamage,
  volleys: wh40kVolleys,
  readWeapon: readWh40kWeapon,
  weaponsOf: listWh40kWeapons,
  install: watchWh40kAttackDialogs,
  assumptions: {
    "wh40k-rpg.degrees-mode": {
      features: [],
      holds: () => v.is(v.picklist(["raw", "gen1", "gen2"]), readDegreesMode()),
    },
    "wh40k-rpg.auto-apply-damage": { features: ["attack"], holds: () => v.is(v.boolean(), readAutoApplySetting()) },
  },
};
