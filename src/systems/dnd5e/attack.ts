// This file puts cover into attack rolls. Only the roll's own copies of each AC are changed, never the actor.
import * as v from "valibot";
import type { AdapterHost } from "../adapter.js";
import { callMethod, readPath, requireShape, watchSystemHook } from "../untyped.js";
import { findTokenOnCanvas, listTargetedOnCanvas } from "../viewed-tokens.js";
import { COVER_BONUS, toCoverGrade } from "./grades.js";

const RANGED_ACTION_TYPES: unknown[] = ["rwak", "rsak"];

/** An attack card stores this for each target. The `uuid` is the actor's, and total cover makes `ac` null. */
const Target = v.object({ uuid: v.string(), ac: v.nullable(v.number()), digInCover: v.optional(v.string()) });
type Target = v.InferInput<typeof Target>;

/** A flat AC leaves its parts as empty formulas, so a part that is not a number counts as 0. */
const AcPart = v.fallback(v.number(), 0);
const ArmorClass = v.object({
  value: v.number(),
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
  raised: Map<Target, { from: number; to: number }>;
  isRanged: boolean;
}

/**
 * Returns an actor's AC without cover. The actor's own cover is subtracted, because only the best cover counts. Cover
 * does not add to a minimum AC either, such as Barkskin's, so an AC at its minimum is summed from its parts.
 */
function computeAcWithoutCover(actor: Actor | null): number {
  const { value, cover, min, base, shield, bonus } = v.parse(ArmorClass, readPath(actor, "system.attributes.ac"));
  return value === min ? base + shield + bonus : value - cover;
}

/** Restores an AC that Dig In raised. If another module has changed the AC since then, that module's value stays. */
function restoreAc({ raised }: Attack, target: Target): void {
  const change = raised.get(target);
  if (change?.to === target.ac) target.ac = change.from;
  raised.delete(target);
  delete target.digInCover;
}

function raiseAc(host: AdapterHost, { attacker, tokens, raised }: Attack, target: Target): void {
  // Tokens that share an actor have a single entry among the targets, which belongs to the last of them.
  const token = tokens.findLast(({ actor }) => actor?.uuid === target.uuid);
  const grade = toCoverGrade(token ? host.shelterOf(token, attacker) : null);
  if (!token || grade === "none" || target.ac === null) return;
  const ac = computeAcWithoutCover(token.actor) + COVER_BONUS[grade];
  if (ac <= target.ac) return;
  raised.set(target, { from: target.ac, to: ac });
  Object.assign(target, { ac, digInCover: grade });
}

/**
 * Recomputes the AC of each target of an attack. The `copies` are objects whose `target` field repeats the AC when
 * there is only one target, and they are updated to match.
 */
function updateTargetAcs(host: AdapterHost, attack: Attack, message: unknown, copies: unknown[]): void {
  const targets = requireShape(v.array(Target), readPath(message, "data.flags.dnd5e.targets"));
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

  function applyAttackMode(attack: Attack, config: unknown, mode: unknown): void {
    const isRanged = RANGED_ACTION_TYPES.includes(callMethod(readPath(config, "subject"), "getActionType", mode));
    if (isRanged && !attack.isRanged && attack.attacker) host.attacking(attack.attacker);
    attack.isRanged = isRanged;
  }

  // This hook fires after `preRollAttack`, in which Simple Cover 5e resets each target to its actor's AC.
  watchSystemHook("dnd5e.preRollAttackV2", "attack", (config, _dialog, message) => {
    const attacker = findTokenOnCanvas(readPath(config, "subject.actor"));
    const attack: Attack = { attacker, tokens: listTargetedOnCanvas(), raised: new Map(), isRanged: false };
    attacks.set(config as object, attack);
    applyAttackMode(attack, config, readPath(config, "attackMode"));
    updateTargetAcs(host, attack, message, [config]);
  });

  // Cover is applied again after the prompt, where the player may have chosen to throw a dagger after all, or another
  // module may have set the AC again.
  watchSystemHook("dnd5e.postAttackRollConfiguration", "attack", (rolls, config, _dialog, message) => {
    const attack = attacks.get(config as object);
    const [roll] = v.parse(v.array(v.unknown()), rolls);
    if (!attack || !roll) return;
    applyAttackMode(attack, config, readPath(roll, "options.attackMode") ?? readPath(config, "attackMode"));
    updateTargetAcs(host, attack, message, [config, readPath(roll, "options"), readPath(roll, "d20.options")]);
  });
}
