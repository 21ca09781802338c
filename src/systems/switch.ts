// An adapter that fails the self-check is switched off for the whole world, until the next self-check tries it again or
// the game system or Dig In has a new version.
import { MODULE_ID } from "../foundry/module.js";

const versions = (): string => [game.system.version, game.modules.get(MODULE_ID)?.version].join(" ");

let onTrial = false;

/** The self-check tries the adapter in its own tab, while it stays off for everyone else. */
export function putOnTrial(on: boolean): void {
  onTrial = on;
}

export const isSwitchedOff = (): boolean => !onTrial && game.settings.get(MODULE_ID, "adapterFailedIn") === versions();

export async function switchAdapter(to: "on" | "off"): Promise<void> {
  await game.settings.set(MODULE_ID, "adapterFailedIn", to === "off" ? versions() : "");
}
