// This is the adapter for Lancer, written against version 3.1.3.
import * as v from "valibot";
import { markedDefeated } from "../../foundry/combats.js";
import { bodyOf, spacesBetween } from "../../foundry/grid.js";
import { t } from "../../foundry/i18n.js";
import { hasDefeatedStatus } from "../../foundry/tokens.js";
import { LANCER_SKILLS, lancerAccuracy } from "../../rules/dice/lancer.js";
import type { Check } from "../../rules/dice/models.js";
import { sumModifiers } from "../../rules/dice/modifiers.js";
import { SKILLS } from "../../rules/dice/skills.js";
import { TEMPLATES, type Template } from "../../rules/sitrep/numbers.js";
import type { RollRequest, SkillOption, SystemAdapter } from "../adapter.js";
import { guarded } from "../guard.js";
import { callMethod, isMethod, needShape, typeOf, valueAt, Whole } from "../untyped.js";
import { followTemplates, presetCover } from "./attack.js";
import { ATTACKS, canInsert, CHECK, flowClass, insertStep } from "./flows.js";
import { STAT_IDS } from "./wording.js";

const PATHS = {
  hull: "system.hull",
  agility: "system.agi",
  systems: "system.sys",
  engineering: "system.eng",
  grit: "system.grit",
};
type Stat = keyof typeof PATHS;

const Link = v.nullable(v.object({ id: v.string(), value: v.optional(v.unknown()) }));

const bonusOf = (actor: Actor, stat: Stat): number => v.parse(Whole, valueAt(actor, PATHS[stat]));

function characterKey(actor: Actor): string {
  return (typeOf(actor) === "mech" ? v.parse(Link, valueAt(actor, "system.pilot"))?.id : undefined) ?? actor.uuid;
}

/** Lists a pilot's triggers. A mech uses the triggers of its pilot. */
function triggersOf(actor: Actor): (SkillOption & { item: Item })[] {
  const pilot = typeOf(actor) === "mech" ? v.parse(Link, valueAt(actor, "system.pilot"))?.value : actor;
  if (!(pilot instanceof Actor) || typeOf(pilot) !== "pilot") return [];
  return pilot.items
    .filter((item) => typeOf(item) === "skill")
    .map((item) => {
      const total = 2 * v.parse(Whole, valueAt(item, "system.curr_rank"));
      return { id: `trigger-${item.id ?? ""}`, label: item.name, total, item };
    });
}

function contestSkills(actor: Actor): SkillOption[] {
  const stats = STAT_IDS.filter((stat) => stat !== "grit" || typeOf(actor) !== "npc");
  return [
    ...stats.map((stat) => ({ id: stat, label: t(`System.Lancer.${stat}`), total: bonusOf(actor, stat) })),
    ...triggersOf(actor).map(({ id, label, total }) => ({ id, label, total, trigger: true })),
  ];
}

/**
 * Returns whether the actor is a hand-built mech that still works. Such a mech has no structure and no stress until its
 * first Full Repair, but it does have hit points.
 */
const isHandBuilt = (actor: Actor): boolean =>
  typeOf(actor) === "mech" &&
  valueAt(actor, "system.stress.value") === 0 &&
  !(Number(valueAt(actor, "system.hp.value")) <= 0);

/** Returns whether the actor is a wreck. A sheet with no frame or class also has no structure, but is not a wreck. */
function isDestroyed(actor: Actor): boolean {
  if (typeOf(actor) === "npc" && valueAt(actor, "system.destroyed") === true) return true;
  if (isHandBuilt(actor)) return false;
  const chassis = valueAt(actor, typeOf(actor) === "mech" ? "system.loadout.frame.value" : "system.class");
  return !!chassis && v.parse(Whole, valueAt(actor, "system.structure.value")) <= 0;
}

function isWorking(scene: Scene, mech: TokenDocument): boolean {
  return !!mech.actor && !isDestroyed(mech.actor) && !hasDefeatedStatus(mech) && !markedDefeated(scene).has(mech.id);
}

/**
 * Returns whether the token is a deployable or a mounted pilot. The system does not record who is mounted, so a pilot
 * counts as mounted while they share a space with a working mech of their own.
 */
function isBystander(token: TokenDocument): boolean {
  const { actor, parent: scene } = token;
  if (!actor || !scene || typeOf(actor) !== "pilot") return typeOf(actor) === "deployable";
  return scene.tokens.some(
    (other) =>
      !!other.actor &&
      typeOf(other.actor) === "mech" &&
      characterKey(other.actor) === actor.uuid &&
      isWorking(scene, other) &&
      spacesBetween(scene, bodyOf(scene, token), bodyOf(scene, other)) < 0.5,
  );
}

/**
 * Lists an NPC's templates. Each is recognised by its id in the core book's data, or by its name if it was made by
 * hand.
 */
function templatesOf(actor: Actor): Template[] {
  const items = actor.items.filter((item) => typeOf(item) === "npc_template");
  return TEMPLATES.filter((template) =>
    items.some(
      (item) => valueAt(item, "system.lid") === `npct_${template}` || item.name.trim().toLowerCase() === template,
    ),
  );
}

/**
 * Counts the activations that a combatant has spent. This count stays the same when the GM grants another activation in
 * mid-turn.
 */
function activation(combatant: Combatant): number {
  const { max, value } = v.parse(v.object({ max: Whole, value: Whole }), valueAt(combatant, "system.activations"));
  return max - value;
}

/**
 * This map holds the Accuracy for each check that Dig In began, keyed by the flow's state. The Accuracy cannot travel
 * in the flow itself, because a flow drops data that it does not know.
 */
const accuracies = new Map<unknown, number>();

const standingModifier = (actor: Actor): number => (actor.statuses.has("impaired") ? -10 : 0);

function presetAccuracy(state: unknown): void {
  const accuracy = accuracies.get(state);
  // Difficulty is entered as negative Accuracy, as in the prompt's own adjuster, where the player can change it.
  if (accuracy) needShape(v.object({ accuracy: Whole }), valueAt(state, "data.acc_diff.base")).accuracy += accuracy;
}

async function roll({
  actor,
  skill,
  modifier,
  title,
}: RollRequest & { actor: Actor }): Promise<Check | null | undefined> {
  const rulesSkill = SKILLS.find((id) => id === skill.id);
  const stat = rulesSkill ? LANCER_SKILLS[rulesSkill] : STAT_IDS.find((id) => id === skill.id);
  const trigger = triggersOf(actor).find(({ id }) => id === skill.id);
  // The system always rolls the sheet's bonus, so a typed bonus is left to Dig In's own dice.
  if (skill.total !== (stat ? bonusOf(actor, stat) : trigger?.total)) return undefined;
  insertStep(CHECK, "roll", presetAccuracy);
  const Flow = v.parse(v.function(), flowClass(CHECK.flow));
  const flow: unknown = Reflect.construct(Flow, [trigger?.item ?? actor, { path: stat && PATHS[stat], title }]);
  const state = valueAt(flow, "state");
  // The system adds the Impaired penalty of the actor that it rolls as. For a mech's trigger, that actor is the pilot.
  const roller = trigger?.item.parent ?? actor;
  accuracies.set(
    state,
    lancerAccuracy(sumModifiers([modifier, standingModifier(actor)])) - lancerAccuracy(standingModifier(roller)),
  );
  try {
    if (!v.parse(v.boolean(), await callMethod(flow, "begin"))) return null;
  } finally {
    accuracies.delete(state);
  }
  return { dice: "lancer", total: v.parse(Whole, valueAt(state, "data.result.roll.total")), bonus: 0 };
}

export const lancerAdapter: SystemAdapter = {
  id: "lancer",
  dice: "lancer",
  skillTotal: (actor, skill) => bonusOf(actor, LANCER_SKILLS[skill]),
  contestSkills,
  standingModifier,
  roll,
  characterKey,
  isPc: (actor) => typeOf(actor) === "mech" || typeOf(actor) === "pilot",
  isDestroyed,
  isBystander,
  templatesOf,
  activation,
  objectiveFlags: { lancer: { manual_token_size: true } },
  standInType: "deployable",
  groundActions: ["forced"],
  install(host) {
    followTemplates();
    for (const insertion of ATTACKS) {
      guarded("attack", () => {
        insertStep(insertion, "attack", (state) => {
          presetCover(host, state);
        });
      });
    }
  },
  assumptions: {
    "game.lancer.flowSteps": () => isMethod(game, "lancer.flowSteps.set"),
    ...Object.fromEntries(
      [CHECK, ...ATTACKS].map((insertion) => [`${insertion.flow}: ${insertion.prompt}`, () => canInsert(insertion)]),
    ),
  },
};
