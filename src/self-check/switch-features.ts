// When the self-check ends, this file switches the adapter's features off or on, according to what was found.
import { formatList, type Params, t } from "../foundry/i18n.js";
import { showNotification } from "../foundry/interface/notifications.js";
import { findActiveAdapter } from "../systems/active.js";
import type { AdapterFeature } from "../systems/guard.js";
import {
  listSwitchedOffFeatures,
  storeSwitchedOffFeatures,
  SWITCHABLE_FEATURES,
  type SwitchableFeature,
} from "../systems/switch.js";

/**
 * This map holds what a run has found of the adapter's features. A feature is `untried` until its trial has ended, and
 * is missing if nothing was found against it.
 */
export type FeatureFindings = Map<AdapterFeature, "failed" | "untried">;

/** Returns whether the active adapter has a feature, so that the GM is not told of one that was never there. */
function hasFeature(feature: SwitchableFeature, featuresWithTrials: AdapterFeature[]): boolean {
  const adapter = findActiveAdapter();
  if (!adapter) return false;
  // The other features each have the name of the adapter's method.
  const featuresWithOtherNames = {
    roll: "roll" in adapter || "rollAtOnce" in adapter,
    attack: "install" in adapter,
    save: adapter.coversSaves,
    damage: !!adapter.absorbsDamage || featuresWithTrials.includes("damage"),
    movement: featuresWithTrials.includes("movement"),
    applyDamage: adapter.damage,
    blastSave: !!adapter.saves?.roll,
    volley: adapter.volleys,
  };
  return !!{ ...adapter, ...featuresWithOtherNames }[feature];
}

const describeFeatures = (features: SwitchableFeature[]): Params => ({
  features: formatList(features.map((feature) => t(`System.Feature.${feature}.name`))),
});

/** Switches off the features that failed, and switches on those that passed. An untried feature stays as it was. */
export async function switchFeatures(findings: FeatureFindings, featuresWithTrials: AdapterFeature[]): Promise<void> {
  const before = listSwitchedOffFeatures();
  const belongsOff = (feature: SwitchableFeature): boolean =>
    findings.get(feature) === "failed" || (findings.get(feature) === "untried" && before.includes(feature));
  const after = SWITCHABLE_FEATURES.filter((feature) => hasFeature(feature, featuresWithTrials) && belongsOff(feature));
  const switchedOff = after.filter((feature) => !before.includes(feature));
  const switchedOn = before.filter((feature) => !after.includes(feature));
  if (switchedOff.length + switchedOn.length === 0) return;
  await storeSwitchedOffFeatures(after);
  if (switchedOff.length > 0) showNotification("warn", t("System.switchedOff", describeFeatures(switchedOff)));
  if (switchedOn.length > 0) showNotification("info", t("System.switchedOn", describeFeatures(switchedOn)));
}
