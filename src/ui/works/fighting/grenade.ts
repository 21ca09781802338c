// Marking where a grenade lands, and asking for the scale that a sump's reach needs.
import { refuse } from "../../../commands/refusal.js";
import { tellGm } from "../../../commands/transport/notices.js";
import { t } from "../../../foundry/i18n.js";
import { notify } from "../../../foundry/notifications.js";
import type { Spot } from "../../../foundry/versions.js";
import { around, overlaps } from "../../../geometry/plane.js";
import { lacksScale, occupantsNear } from "../../../state/works/sumps.js";
import { worksOf } from "../../../state/works/works.js";
import { askNumber } from "../../framework/ask.js";
import { order } from "../../framework/order.js";
import { FieldError, parseDecimal } from "../../framework/typed.js";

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

/** A player is told the same whether or not there was a sump, as they may not know the works. */
export async function markGrenade(scene: Scene, at: Spot): Promise<void> {
  const nearby = worksOf(scene).filter(({ extent }) => overlaps(extent, around(at, scene.grid.size * 20)));
  if (nearby.some(lacksScale)) {
    if (!game.user.isGM) tellGm(t("Refusal.no-scale"));
    else if (!(await askScale(scene))) return;
  }
  const sumped = nearby.filter((work) => occupantsNear(work, at).length > 0);
  for (const work of sumped) await order(scene, "landGrenade", { work: work.id, at });
  if (!game.user.isGM) notify("info", t("Grenade.marked"));
  else if (sumped.length === 0) refuse("no-sump");
}
