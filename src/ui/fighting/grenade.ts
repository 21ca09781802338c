// This file marks where a grenade lands, and asks for the scene's scale if that is needed to measure a sump's reach.
import { refuse } from "../../commands/refusal.js";
import { tellGm } from "../../commands/transport/notices.js";
import { t } from "../../foundry/i18n.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import type { Spot } from "../../foundry/versions.js";
import type { Weapon } from "../../rules/fighting/weapon.js";
import { findSumpsAround } from "../../state/seen/grenades.js";
import { askNumber } from "../framework/ask.js";
import { FieldError, parseDecimal } from "../framework/parse-fields.js";
import { submitCommand } from "../framework/submit-command.js";

function parseMetres(text: string): number {
  const metres = parseDecimal(text);
  if (metres <= 0) throw new FieldError("positive");
  return metres;
}

export async function askForScale(scene: Scene): Promise<boolean> {
  const metres = await askNumber(t("Grenade.scaleTitle"), t("Grenade.scaleHint"), {
    label: t("Grenade.metres"),
    read: parseMetres,
  });
  if (metres !== undefined) await submitCommand(scene, "setScale", { metres });
  return metres !== undefined;
}

/**
 * Marks where a grenade lands, so that nearby occupants are asked to sump it. A player is not told whether works that
 * they do not know had a sump.
 */
export async function markGrenade(scene: Scene, spot: Spot, weapon?: Weapon): Promise<void> {
  const { isGM } = game.user;
  if (findSumpsAround(scene, spot).needsScale) {
    if (!isGM) tellGm("Refusal.no-scale");
    else if (!(await askForScale(scene))) return;
  }
  const { works, seen } = findSumpsAround(scene, spot);
  for (const work of works) await submitCommand(scene, "landGrenade", { work, at: spot, weapon });
  if (!isGM) showNotification("info", t(seen ? "Grenade.marked" : "Grenade.unknown"));
  else if (!seen) refuse("no-sump");
}
