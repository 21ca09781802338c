// This file puts cover into ranged attacks. Only the roll's own copy of the target's AC is changed, never the actor.
import * as v from "valibot";
import type { AdapterHost } from "../adapter.js";
import { runGuarded } from "../guard.js";
import { watchSystemHook } from "../hooking.js";
import { Integer, readPath, requireShape } from "../untyped.js";
import { findContextToken, hasRollTag } from "./context.js";
import { PF2E_COVER_BONUS, toPf2eCover } from "./grades.js";
import { createCoverModifier, findBestCircumstanceBonus, isCircumstanceBonus } from "./modifiers.js";

/** A Strike is rolled against `armor` in version 8, and against `ac` in version 7, as a spell is in both. */
const ARMOR_CLASS_SLUGS: unknown[] = ["ac", "armor"];

const DifficultyClass = v.object({
  value: Integer,
  statistic: v.nullish(v.object({ modifiers: v.array(v.unknown()) })),
});

const isRangedAttack = (context: unknown): boolean =>
  readPath(context, "type") === "attack-roll" &&
  ["item:ranged", "ranged-attack-roll"].some((tag) => hasRollTag(context, tag));

const isAgainstArmorClass = (context: unknown): boolean =>
  ARMOR_CLASS_SLUGS.includes(readPath(context, "dc.slug") ?? readPath(context, "dc.statistic.parent.slug"));

/**
 * Raises the attack's DC by as much as the target's cover is better than its best circumstance bonus. Calling this
 * again adds nothing more, because the cover is then among those bonuses.
 */
export function raiseArmorClass(host: AdapterHost, context: unknown): void {
  const target = findContextToken(context, "target.token");
  if (!target || !isRangedAttack(context) || !isAgainstArmorClass(context)) return;
  const degree = toPf2eCover(host.shelterOf(target, findContextToken(context, "origin.token")));
  if (degree === "none") return;
  const dc = requireShape(DifficultyClass, readPath(context, "dc"));
  const modifiers = dc.statistic?.modifiers ?? [];
  const gain = PF2E_COVER_BONUS[degree] - findBestCircumstanceBonus(modifiers);
  if (gain <= 0) return;
  dc.value += gain;
  // The statistic may be the actor's own, so it is extended and not changed. The card lists the modifiers of the
  // result.
  dc.statistic = Object.assign(Object.create(dc.statistic ?? null) as object, {
    modifiers: [...modifiers.filter((modifier) => !isCircumstanceBonus(modifier)), createCoverModifier(degree)],
  });
}

export function warnOfDuckedAttacker(host: AdapterHost, context: unknown): void {
  const attacker =
    isRangedAttack(context) && (findContextToken(context, "origin.token") ?? findContextToken(context, "token"));
  if (attacker) host.attacking(attacker);
}

/**
 * Raises the DC again as the system's prompt is answered. Visioner and Toolbelt rebuild the DC from the actor when Roll
 * is pressed, and the prompt has no hook after that, so its `resolve` is wrapped.
 */
export function watchAttackPrompts(host: AdapterHost): void {
  const wrappedPrompts = new WeakSet<object>();
  watchSystemHook("renderCheckModifiersDialog", "attack", (app) => {
    const prompt = requireShape(v.object({ resolve: v.function(), context: v.unknown() }), app);
    if (wrappedPrompts.has(prompt)) return;
    wrappedPrompts.add(prompt);
    const resolve = prompt.resolve.bind(prompt);
    prompt.resolve = (...args) => {
      runGuarded("attack", () => {
        raiseArmorClass(host, prompt.context);
      });
      return resolve(...args);
    };
  });
}
