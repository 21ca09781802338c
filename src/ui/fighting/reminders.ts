// This file holds the scoreboard's buttons for a weapon that the GM lands every round.
import { refuse } from "../../commands/refusal.js";
import type { Weapon } from "../../rules/fighting/weapon.js";
import { listRemindedWeapons } from "../../state/seen/reminders.js";
import type { Actions } from "../framework/panel.js";
import { panIfCovered } from "../framework/panning.js";
import { submitCommand } from "../framework/submit-command.js";
import { listPcBoxes } from "../framework/viewport.js";
import { BlastPage } from "./blast-page.js";

const requireRemindedWeapon = (scene: Scene, name: string): Weapon =>
  listRemindedWeapons(scene).find((weapon) => weapon.name === name) ?? refuse("no-entry", { name });

export const buildReminderActions = (scene: Scene): Actions<"aimWeapon" | "stopReminding"> => ({
  async aimWeapon(name) {
    const page = await new BlastPage(scene).show();
    if (!page.isShown) return;
    await page.choose(requireRemindedWeapon(scene, name));
    // The page may have opened over the squad, which is what the GM is about to click.
    panIfCovered(scene, listPcBoxes(scene));
  },
  stopReminding: (name) =>
    submitCommand(scene, "setBlastReminder", { weapon: requireRemindedWeapon(scene, name), on: false }),
});
