// An adapter that fails the self-check is switched off for the whole world. It stays off until the next self-check
// tries it again, or until the game system or Dig In changes version.
import { MODULE_ID } from "../foundry/module.js";

const getVersionStamp = (): string => [game.system.version, game.modules.get(MODULE_ID)?.version].join(" ");

let isUnderTest = false;

/** Enables the adapter in this tab alone, so that the self-check can try it while it stays off for everyone else. */
export function setAdapterUnderTest(on: boolean): void {
  isUnderTest = on;
}

export const isAdapterSwitchedOff = (): boolean =>
  !isUnderTest && game.settings.get(MODULE_ID, "adapterFailedIn") === getVersionStamp();

export async function switchAdapter(state: "on" | "off"): Promise<void> {
  await game.settings.set(MODULE_ID, "adapterFailedIn", state === "off" ? getVersionStamp() : "");
}
