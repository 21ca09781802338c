// This is the adapter for Lancer, written against version 3.1.3.
import * as v from "valibot";
import { getTokenBody, measureSpacesBetween } from "../../foundry/grid.js";
import { t } from "../../foundry/i18n.js";
import { isSameLevel } from "../../foundry/levels.js";
import { findTokenLevel } from "../../foundry/versions.js";
import { LANCER_SKILLS, toLancerAccuracy } from "../../rules/dice/lancer.js";
import type { Check } from "../../rules/dice/models.js";
import { sumModifiers } from "../../rules/dice/modifiers.js";
import { SKILLS } from "../../rules/dice/skills.js";
import { NPC_TEMPLATES, type NpcTemplate } from "../../rules/sitrep/numbers.js";
import type { RollRequest, SkillOption, SystemAdapter } from "../adapter.js";
import { installGuarded } from "../guard.js";
import {
  callMethod,
  hasActorMethod,
  hasMethod,
  Integer,
  isOfType,
  readDocumentType,
  readPath,
  requireShape,
} from "../untyped.js";
import { keepOpenPromptCurrent, presetCover, watchBlastTemplates } from "./attack.js";
import { ATTACK_INSERTIONS, canInsertStep, CHECK_INSERTION, findFlowClass, insertStep } from "./flows.js";
import { listLancerWeapons, readLancerWeapon } from "./item-weapon.js";
import { lancerDamage } from "./sheet-damage.js";
import { getImpairedModifier, lancerVolleys } from "./volleys.js";
import { STAT_IDS } from "./wording.js";

const STAT_PATHS = {
  hull: "system.hull",
  agility: "system.agi",
  systems: "system.sys",
  engineering: "system.eng",
  grit: "system.grit",
};
type Stat = keyof typeof STAT_PATHS;

const PilotLink = v.nullable(v.object({ id: v.string(), value: v.optional(v.unknown()) }));

const readStatBonus = (actor: Actor, stat: Stat): number => v.parse(Integer, readPath(actor, STAT_PATHS[stat]));

function getCharacterKey(actor: Actor): string {
  return (
    (readDocumentType(actor) === "mech" ? v.parse(PilotLink, readPath(actor, "system.pilot"))?.id : undefined) ??
    actor.uuid
  );
}

/** Lists a pilot's triggers. A mech uses the triggers of its pilot. */
function listTriggers(actor: Actor): (SkillOption & { item: Item })[] {
  const pilot = readDocumentType(actor) === "mech" ? v.parse(PilotLink, readPath(actor, "system.pilot"))?.value : actor;
  if (!(pilot instanceof Actor) || readDocumentType(pilot) !== "pilot") return [];
  return pilot.items
    .filter((item) => readDocumentType(item) === "skill")
    .map((item) => {
      const total = 2 * v.parse(Integer, readPath(item, "system.curr_rank"));
      return { id: `trigger-${item.id ?? ""}`, label: item.name, total, item };
    });
}

function listContestSkills(actor: Actor): SkillOption[] {
  const stats = STAT_IDS.filter((stat) => stat !== "grit" || readDocumentType(actor) !== "npc");
  return [
    ...stats.map((stat) => ({ id: stat, label: t(`System.Lancer.${stat}`), total: readStatBonus(actor, stat) })),
    ...listTriggers(actor).map(({ id, label, total }) => ({ id, label, total, trigger: true })),
  ];
}

/**
 * Returns whether the actor is a hand-built mech that still works. Such a mech has no structure and no stress until its
 * first Full Repair, but it does have hit points.
 */
const isHandBuilt = (actor: Actor): boolean =>
  readDocumentType(actor) === "mech" &&
  readPath(actor, "system.stress.value") === 0 &&
  !(Number(readPath(actor, "system.hp.value")) <= 0);

/** Returns whether the actor is a wreck. A sheet with no frame or class also has no structure, but is not a wreck. */
function isDestroyed(actor: Actor): boolean {
  if (readDocumentType(actor) === "npc" && readPath(actor, "system.destroyed") === true) return true;
  if (isHandBuilt(actor)) return false;
  const chassis = readPath(actor, readDocumentType(actor) === "mech" ? "system.loadout.frame.value" : "system.class");
  return !!chassis && v.parse(Integer, readPath(actor, "system.structure.value")) <= 0;
}

/**
 * Returns whether the token is a mounted pilot. The system does not record who is mounted, so a pilot counts as mounted
 * while they share a space with a working mech of their own.
 */
function isMounted(token: TokenDocument, isDefeated: (other: TokenDocument) => boolean): boolean {
  const { actor, parent: scene } = token;
  if (!actor || !scene || readDocumentType(actor) !== "pilot") return false;
  return scene.tokens.some(
    (other) =>
      !!other.actor &&
      readDocumentType(other.actor) === "mech" &&
      getCharacterKey(other.actor) === actor.uuid &&
      isSameLevel(findTokenLevel(token), findTokenLevel(other)) &&
      !isDefeated(other) &&
      measureSpacesBetween(scene, getTokenBody(scene, token), getTokenBody(scene, other)) < 0.5,
  );
}

/**
 * Lists an NPC's templates. Each is recognised by its id in the core book's data, or by its name if it was made by
 * hand.
 */
function listNpcTemplates(actor: Actor): NpcTemplate[] {
  const items = actor.items.filter((item) => readDocumentType(item) === "npc_template");
  return NPC_TEMPLATES.filter((template) =>
    items.some(
      (item) => readPath(item, "system.lid") === `npct_${template}` || item.name.trim().toLowerCase() === template,
    ),
  );
}

/**
 * Counts the activations that a combatant has spent. This count stays the same when the GM grants another activation in
 * mid-turn.
 */
function countSpentActivations(combatant: Combatant): number {
  const { max, value } = v.parse(v.object({ max: Integer, value: Integer }), readPath(combatant, "system.activations"));
  return max - value;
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

async function rollThroughSystem({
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

export const lancerAdapter: SystemAdapter = {
  id: "lancer",
  dice: "lancer",
  skillTotal: (actor, skill) => readStatBonus(actor, LANCER_SKILLS[skill]),
  contestSkills: listContestSkills,
  standingModifier: getImpairedModifier,
  roll: rollThroughSystem,
  characterKey: getCharacterKey,
  isPc: (actor) => readDocumentType(actor) === "mech" || readDocumentType(actor) === "pilot",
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
