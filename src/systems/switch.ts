// An adapter that fails the self-check is switched off for the whole world, until the next self-check tries it again or
// the game system or Dig In has a new version.
import { MODULE_ID } from "../foundry/module.js";

const versions = (): string => [game.system.version, game.modules.get(MODULE_ID)?.version].join(" ");

export const isSwitchedOff = (): boolean => game.settings.get(MODULE_ID, "adapterFailedIn") === versions();

export async function switchAdapter(to: "on" | "off"): Promise<void> {
  if (isSwitchedOff() === (to === "off")) return;
  await game.settings.set(MODULE_ID, "adapterFailedIn", to === "off" ? versions() : "");
}
