// An adapter that fails the self-check is switched off for the whole world. It stays off until the next self-check
// tries it again, or until the game system or Dig In changes version.
import { MODULE_ID } from "../foundry/module.js";

const versions = (): string => [game.system.version, game.modules.get(MODULE_ID)?.version].join(" ");

let onTrial = false;

/** Enables the adapter in this tab alone, so that the self-check can try it while it stays off for everyone else. */
export function putOnTrial(on: boolean): void {
  onTrial = on;
}

export const isSwitchedOff = (): boolean => !onTrial && game.settings.get(MODULE_ID, "adapterFailedIn") === versions();

export async function switchAdapter(state: "on" | "off"): Promise<void> {
  await game.settings.set(MODULE_ID, "adapterFailedIn", state === "off" ? versions() : "");
}
