// This file puts cover into attack rolls. Only the roll's own copies of each AC are changed, never the actor.
import * as v from "valibot";
import type { AdapterHost } from "../adapter.js";
import { watchSystemHook } from "../hooking.js";
import { callMethod, readPath, requireShape } from "../untyped.js";
import { findTokenOnCanvas, listTargetedOnCanvas } from "../viewed-tokens.js";
import { type CoverNote, readCardTargets, storeCoverNotes } from "./cards.js";
import { listGradesIgnoredByAttack, readCoverFromMidi } from "./cover-exceptions.js";
import { COVER_BONUS, type CoverGrade, toCoverGrade } from "./grades.js";

export const RANGED_ACTION_TYPES: unknown[] = ["rwak", "rsak"];

/**
 * An attack's card stores this for each target. Version 6 has an entry for each `token`, and version 5 one for each
 * actor, by its `uuid`. Total cover makes `ac` null.
 */
const Target = v.object({
  name: v.string(),
  token: v.nullish(v.string()),
  uuid: v.optional(v.string()),
  ac: v.nullable(v.number()),
});
type Target = v.InferInput<typeof Target>;

/** A flat AC leaves its parts as empty formulas, so a part that is not a number counts as 0. */
const AcPart = v.fallback(v.number(), 0);
const ArmorClass = v.object({
  value: v.number(),
  calc: v.optional(v.unknown()),
  override: v.nullish(v.number()),
  cover: AcPart,
  min: AcPart,
  base: AcPart,
  shield: AcPart,
  bonus: AcPart,
});

interface Attack {
  attacker: TokenDocument | undefined;
  /** The targeted tokens are remembered, because the system reads them only once, before its prompt opens. */
  tokens: TokenDocument[];
  /** This map holds each AC that Dig In raised, with its value before and after. */
  raised: Map<Target, { from: number; to: number; note: CoverNote }>;
  activity: unknown;
  isRanged: boolean;
  ignoredGrades: readonly CoverGrade[];
}

/**
 * Returns an actor's AC without cover. The actor's own cover is subtracted, because only the best cover counts. Cover
 * does not add to a minimum AC either, such as Barkskin's, so an AC at its minimum is summed from its parts. A flat or
 * overridden AC has no cover in it.
 */
export function computeAcWithoutCover(actor: Actor | null): number {
  const { value, calc, override, cover, min, base, shield, bonus } = v.parse(
    ArmorClass,
    readPath(actor, "system.attributes.ac"),
  );
  if (typeof override === "number" || calc === "flat") return value;
  return value === min ? base + shield + bonus : value - cover;
}

/** Restores an AC that Dig In raised. If another module has changed the AC since then, that module's value stays. */
function restoreAc({ raised }: Attack, target: Target): void {
  const change = raised.get(target);
  if (change?.to === target.ac) target.ac = change.from;
  raised.delete(target);
}

/**
 * In version 5, tokens that share an actor have a single entry among the targets, which belongs to the last of them.
 */
const findTargetToken = ({ tokens }: Attack, target: Target): TokenDocument | undefined =>
  tokens.findLast(({ uuid, actor }) => (target.token ? uuid === target.token : actor?.uuid === target.uuid));

function raiseAc(host: AdapterHost, attack: Attack, target: Target): void {
  const { attacker, activity, ignoredGrades, raised } = attack;
  const token = findTargetToken(attack, target);
  const grade = toCoverGrade(token ? host.shelterOf(token, attacker) : null);
  if (!token || grade === "none" || ignoredGrades.includes(grade) || target.ac === null) return;
  const ac = computeAcWithoutCover(token.actor) + COVER_BONUS[grade] - readCoverFromMidi(attacker, token, activity);
  if (ac <= target.ac) return;
  const note = { grade, target: { uuid: target.token ?? target.uuid ?? "", name: target.name } };
  raised.set(target, { from: target.ac, to: ac, note });
  target.ac = ac;
}

/**
 * Recomputes the AC of each target of an attack. The `copies` are objects whose `target` field repeats the AC when
 * there is only one target, and they are updated to match.
 */
function updateTargetAcs(host: AdapterHost, attack: Attack, message: unknown, copies: unknown[]): void {
  const targets = requireShape(v.array(Target), readCardTargets(readPath(message, "data")));
  for (const target of targets) {
    const previousAc = target.ac;
    restoreAc(attack, target);
    if (attack.isRanged) raiseAc(host, attack, target);
    const copiesToUpdate = targets.length === 1 ? copies.filter((copy) => readPath(copy, "target") === previousAc) : [];
    for (const copy of copiesToUpdate) Object.assign(copy as object, { target: target.ac });
  }
}

export function watchAttackRolls(host: AdapterHost): void {
  /** The attacks in progress are keyed by the configuration object of their roll. */
  const attacks = new WeakMap<object, Attack>();

  function applyAttackMode(attack: Attack, mode: unknown): void {
    const actionType = callMethod(attack.activity, "getActionType", mode);
    const isRanged = RANGED_ACTION_TYPES.includes(actionType);
    if (isRanged && !attack.isRanged && attack.attacker) host.attacking(attack.attacker);
    attack.isRanged = isRanged;
    attack.ignoredGrades = listGradesIgnoredByAttack(readPath(attack.activity, "actor") as Actor | null, actionType);
  }

  // This hook fires after `preRollAttack`, in which Simple Cover 5e resets each target to its actor's AC.
  watchSystemHook("dnd5e.preRollAttackV2", "attack", (config, _dialog, message) => {
    const activity = readPath(config, "subject");
    const attack: Attack = {
      activity,
      attacker: findTokenOnCanvas(readPath(activity, "actor")),
      tokens: listTargetedOnCanvas(),
      raised: new Map(),
      isRanged: false,
      ignoredGrades: [],
    };
    attacks.set(config as object, attack);
    applyAttackMode(attack, readPath(config, "attackMode"));
    updateTargetAcs(host, attack, message, [config]);
  });

  // Cover is applied again after the prompt, where the player may have chosen to throw a dagger after all, or another
  // module may have set the AC again.
  watchSystemHook("dnd5e.postAttackRollConfiguration", "attack", (rolls, config, _dialog, message) => {
    const attack = attacks.get(config as object);
    const [roll] = v.parse(v.array(v.unknown()), rolls);
    if (!attack || !roll) return;
    applyAttackMode(attack, readPath(roll, "options.attackMode") ?? readPath(config, "attackMode"));
    updateTargetAcs(host, attack, message, [config, readPath(roll, "options"), readPath(roll, "d20.options")]);
    storeCoverNotes(
      message,
      [...attack.raised.values()].map(({ note }) => note),
    );
  });
}
