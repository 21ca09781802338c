// An update to a game system can break its adapter. When a feature of the adapter throws, Dig In falls back to its
// generic behaviour and warns the GM once.
import type { Key } from "../foundry/i18n.js";
import { isAdapterSwitchedOff } from "./switch.js";

export type AdapterFeature =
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

const failedFeatures = new Set<AdapterFeature>();
let warn: (key: Key) => void = console.warn;

export function setWarningListener(listener: (key: Key) => void): void {
  warn = listener;
}

export const hasFeatureFailed = (feature: AdapterFeature): boolean => failedFeatures.has(feature);

function reportFailure(feature: AdapterFeature, error: unknown): undefined {
  if (failedFeatures.has(feature)) return;
  failedFeatures.add(feature);
  console.warn(`Dig In | ${game.system.id}: ${feature}`, error);
  if (!isAdapterSwitchedOff()) warn(`System.Fallback.${feature}`);
}

/** Runs an action and returns its result. If the action throws, reports the feature as failed and returns undefined. */
export function runGuarded<T>(feature: AdapterFeature, action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    reportFailure(feature, error);
    return undefined;
  }
}

export async function runGuardedAsync<T>(feature: AdapterFeature, action: () => Promise<T>): Promise<T | undefined> {
  try {
    return await action();
  } catch (error) {
    reportFailure(feature, error);
    return undefined;
  }
}
