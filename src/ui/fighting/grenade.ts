// This file marks where a grenade lands, and asks for the scene's scale if that is needed to measure a sump's reach.
import { refuse } from "../../commands/refusal.js";
import { tellGm } from "../../commands/transport/notices.js";
import { t } from "../../foundry/i18n.js";
import { notify } from "../../foundry/interface/notifications.js";
import type { Spot } from "../../foundry/versions.js";
import { sumpsAround } from "../../state/seen/hazards.js";
import { askNumber } from "../framework/ask.js";
import { order } from "../framework/order.js";
import { FieldError, parseDecimal } from "../framework/typed.js";

function parseMetres(text: string): number {
  const metres = parseDecimal(text);
  if (metres <= 0) throw new FieldError("positive");
  return metres;
}

export async function askScale(scene: Scene): Promise<boolean> {
  const metres = await askNumber(t("Grenade.scaleTitle"), t("Grenade.scaleHint"), {
    label: t("Grenade.metres"),
    read: parseMetres,
  });
  if (metres !== undefined) await order(scene, "setScale", { metres });
  return metres !== undefined;
}

/**
 * Marks where a grenade lands, so that nearby occupants are asked to sump it. A player is not told whether works that
 * they do not know had a sump.
 */
export async function markGrenade(scene: Scene, spot: Spot): Promise<void> {
  const { isGM } = game.user;
  if (sumpsAround(scene, spot).needsScale) {
    if (!isGM) tellGm("Refusal.no-scale");
    else if (!(await askScale(scene))) return;
  }
  const { works, seen } = sumpsAround(scene, spot);
  for (const work of works) await order(scene, "landGrenade", { work, at: spot });
  if (!isGM) notify("info", t(seen ? "Grenade.marked" : "Grenade.unknown"));
  else if (!seen) refuse("no-sump");
}
