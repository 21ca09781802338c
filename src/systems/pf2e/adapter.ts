// This is the adapter for Pathfinder Second Edition, written against versions 7.5.1 and 8. It also serves Starfinder
// Second Edition, which is the same code under another id.
import * as v from "valibot";
import type { Side } from "../../rules/sitrep/sides.js";
import type { AdapterHost, SystemAdapter } from "../adapter.js";
import { hasLostAllHp } from "../d20-sheets.js";
import { runGuarded } from "../guard.js";
import { wrapMethod } from "../hooking.js";
import { hasActorMethod, hasMethod, isOfType, readPath } from "../untyped.js";
import { raiseArmorClass, warnOfDuckedAttacker, watchAttackPrompts } from "./attack.js";
import { pf2eSaves } from "./blast-saves.js";
import { computeDcByLevel, listPf2eSkills, readSkillModifier, rollStatistic, watchRerolls } from "./checks.js";
import { listPf2eWeapons, readPf2eWeapon } from "./item-weapon.js";
import { addCoverToReflexSave, watchClickedCards } from "./saves.js";
import { findDamageRollClass, pf2eDamage } from "./sheet-damage.js";
import { pf2eVolleys } from "./volleys.js";

const SIDES_BY_ALLIANCE = { party: "pc", opposition: "npc" } as const;
const Alliance = v.nullable(v.picklist(["party", "opposition"]));

function readSide(actor: Actor): Side | null {
  const alliance = v.parse(Alliance, readPath(actor, "alliance"));
  return alliance && SIDES_BY_ALLIANCE[alliance];
}

const hasTrait = (actor: Actor, trait: string): boolean =>
  v.parse(v.optional(v.array(v.string()), []), readPath(actor, "system.traits.value")).includes(trait);

/**
 * The system knows when a creature is dead, which a dying character is not. An eidolon has no hit points of its own,
 * and a hazard or a vehicle is destroyed at 0.
 */
function isDestroyed(actor: Actor): boolean {
  if (isOfType(actor, "hazard", "vehicle")) return hasLostAllHp(actor);
  return !hasTrait(actor, "eidolon") && v.parse(v.boolean(), readPath(actor, "isDead"));
}

/** The system fires no hook before the dice, so the one method that rolls every check is wrapped. */
function wrapChecks(host: AdapterHost): void {
  function rollWithCover(wrapped: (...args: unknown[]) => unknown, ...args: unknown[]): unknown {
    const [check, context] = args;
    runGuarded("attack", () => {
      warnOfDuckedAttacker(host, context);
      raiseArmorClass(host, context);
    });
    runGuarded("save", () => {
      addCoverToReflexSave(host, check, context);
    });
    return wrapped(...args);
  }
  // This wrapper must run after those of Visioner and Toolbelt, which rebuild the DC from the actor.
  wrapMethod("game.pf2e.Check.roll", rollWithCover, "MIXED");
}

const createAdapter = (id: "pf2e" | "sf2e"): SystemAdapter => ({
  id,
  dice: "d20",
  skillTotal: readSkillModifier,
  contestSkills: listPf2eSkills,
  dcOf: computeDcByLevel,
  roll: (request) => rollStatistic(request, { skipDialog: false, createMessage: true }),
  rollAtOnce: (request) => rollStatistic(request, { skipDialog: true, createMessage: !request.quiet }),
  // An animal companion or an eidolon often has a character's sheet.
  isPc: (actor) => isOfType(actor, "character") && !hasTrait(actor, "minion") && !hasTrait(actor, "eidolon"),
  sideOf: readSide,
  isDestroyed,
  isBystander: ({ actor }) => isOfType(actor, "party", "loot"),
  objectiveFlags: { [id]: { linkToActorSize: false } },
  // The stand-in is a neutral NPC. Loot would do less, but it cannot join a combat, and players can always open it.
  standInData: { details: { alliance: null } },
  damage: pf2eDamage,
  saves: pf2eSaves,
  volleys: pf2eVolleys,
  readWeapon: readPf2eWeapon,
  weaponsOf: listPf2eWeapons,
  coversSaves: true,
  install(host) {
    watchRerolls(host);
    watchClickedCards();
    watchAttackPrompts(host);
    wrapChecks(host);
  },
  assumptions: {
    "game.pf2e.Check.roll": { features: ["attack", "save"], holds: () => hasMethod(game, "pf2e.Check.roll") },
    "game.pf2e.Modifier": {
      features: ["roll", "attack", "save", "blastSave"],
      holds: () => hasMethod(game, "pf2e.Modifier"),
    },
    "Actor#applyDamage": { features: ["applyDamage"], holds: () => hasActorMethod("applyDamage") },
    "CONFIG.Dice.rolls: DamageRoll": { features: ["applyDamage"], holds: () => !!findDamageRollClass() },
  },
});

export const pf2eAdapter = createAdapter("pf2e");
export const sf2eAdapter = createAdapter("sf2e");
