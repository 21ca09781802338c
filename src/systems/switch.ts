// A feature of the adapter that fails the self-check is switched off for the whole world. It stays off until the GM
// switches it back on, a later self-check passes it, or the game system or Dig In changes version.
import { MODULE_ID } from "../foundry/module.js";

/** These features call or change the game system's own code, whereas the others only read its sheets. */
export const HOOKED_FEATURES = ["roll", "attack", "save", "damage", "movement"] as const;

/**
 * The features that say who a character is cannot be switched off, because a score depends on them. Each of those falls
 * back for the one actor that it fails on.
 */
export const SWITCHABLE_FEATURES = [
  "skillTotal",
  "contestSkills",
  "standingModifier",
  "edgeOf",
  "dieRulesOf",
  "bonusDosOf",
  ...HOOKED_FEATURES,
  "applyDamage",
  "blastSave",
  "volley",
] as const;
export type SwitchableFeature = (typeof SWITCHABLE_FEATURES)[number];

export const isSwitchable = (feature: string): feature is SwitchableFeature =>
  SWITCHABLE_FEATURES.some((other) => other === feature);

/** The setting holds this prefix, and then the names of the features that are off. */
const getVersionPrefix = (): string => `${game.system.version} ${game.modules.get(MODULE_ID)?.version ?? ""}: `;

let isUnderTest = false;

/** Enables every feature in this tab alone, so that the self-check can try those that stay off for everyone else. */
export function setAdapterUnderTest(on: boolean): void {
  isUnderTest = on;
}

export function listSwitchedOffFeatures(): SwitchableFeature[] {
  const stored = game.settings.get(MODULE_ID, "adapterFailedIn");
  if (stored === "" || !stored.startsWith(getVersionPrefix())) return [];
  return stored.slice(getVersionPrefix().length).split(" ").filter(isSwitchable);
}

export const isFeatureSwitchedOff = (feature: string): boolean =>
  isSwitchable(feature) && !isUnderTest && listSwitchedOffFeatures().includes(feature);

export async function storeSwitchedOffFeatures(features: SwitchableFeature[]): Promise<void> {
  await game.settings.set(
    MODULE_ID,
    "adapterFailedIn",
    features.length > 0 ? getVersionPrefix() + features.join(" ") : "",
  );
}
