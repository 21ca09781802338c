// An update to a game system can break its adapter. When a feature of the adapter throws, Dig In falls back to its
// generic behaviour and warns the GM once.
import type { Key } from "../foundry/i18n.js";
import { isSwitchedOff } from "./switch.js";

export type Feature =
  | "load"
  | "counting"
  | "countingOf"
  | "skillTotal"
  | "contestSkills"
  | "hasLeapUp"
  | "standingModifier"
  | "edgeOf"
  | "roll"
  | "dice"
  | "reroll"
  | "characterKey"
  | "isPc"
  | "isDestroyed"
  | "isBystander"
  | "templatesOf"
  | "activation"
  | "attack"
  | "damage";

const failed = new Set<Feature>();
let warn: (key: Key) => void = console.warn;

export function warnThrough(listener: (key: Key) => void): void {
  warn = listener;
}

export const hasFailed = (feature: Feature): boolean => failed.has(feature);

function reportFailure(feature: Feature, error: unknown): undefined {
  if (failed.has(feature)) return;
  failed.add(feature);
  console.warn(`Dig In | ${game.system.id}: ${feature}`, error);
  if (!isSwitchedOff()) warn(`System.Fallback.${feature}`);
}

/** Runs an action and returns its result. If the action throws, reports the feature as failed and returns undefined. */
export function guarded<T>(feature: Feature, action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    reportFailure(feature, error);
    return undefined;
  }
}

export async function guardedAsync<T>(feature: Feature, action: () => Promise<T>): Promise<T | undefined> {
  try {
    return await action();
  } catch (error) {
    reportFailure(feature, error);
    return undefined;
  }
}
