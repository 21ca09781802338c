// Marking where a grenade lands, and asking for the scale that a sump's reach needs.
import { refuse } from "../../../commands/refusal.js";
import { tellGm } from "../../../commands/transport/send.js";
import { system } from "../../../systems/system.js";
import { around, overlaps } from "../../../geometry/plane.js";
import { occupantsNear } from "../../../state/works/sumps.js";
import { notify, t } from "../../../foundry/i18n.js";
import type { Spot } from "../../../foundry/versions.js";
import { worksOf } from "../../../state/works/works.js";
import { askNumber } from "../../framework/ask.js";
import { order } from "../../framework/order.js";
import { decimal, FieldError } from "../../framework/typed.js";

function readMetres(text: string): number {
  const metres = decimal(text);
  if (metres <= 0) throw new FieldError("positive");
  return metres;
}

export async function askScale(scene: Scene): Promise<boolean> {
  const metres = await askNumber(t("Grenade.scaleTitle"), t("Grenade.scaleHint"), {
    label: t("Grenade.metres"),
    read: readMetres,
  });
  if (metres !== undefined) await order(scene, "setScale", { metres });
  return metres !== undefined;
}

/** A player is told the same whether or not there was a sump, as they may not know the works. */
export async function landGrenade(scene: Scene, at: Spot): Promise<void> {
  const nearby = worksOf(scene).filter(({ extent }) => overlaps(extent, around(at, scene.grid.size * 20)));
  const reached = (): (string[] | undefined)[] =>
    nearby.map((work) => occupantsNear(work, at, system.dice() === "lancer"));
  if (reached().includes(undefined)) {
    if (!game.user.isGM) tellGm(t("Refusal.no-scale"));
    else if (!(await askScale(scene))) return;
  }
  const sumped = nearby.filter((_, index) => reached()[index]?.length);
  for (const work of sumped) await order(scene, "landGrenade", { work: work.id, at });
  if (!game.user.isGM) notify("info", t("Grenade.marked"));
  else if (sumped.length === 0) refuse("no-sump");
}
