// What happens when something from a window is put on the map, by a drag or by its button.
import { refuse } from "../../commands/refusal.js";
import { tellGm } from "../../commands/road.js";
import { HOLDOUT_SIZE } from "../../rules/index.js";
import { system } from "../../systems/system.js";
import { idOf } from "../../world/documents.js";
import { around, overlaps } from "../../world/geometry.js";
import { storeyAt } from "../../world/hazards.js";
import { currentSitrep } from "../../world/sitreps.js";
import { occupantsNear } from "../../world/sumps.js";
import { notify, t } from "../../world/text.js";
import { isObjective } from "../../world/tokens.js";
import type { Spot } from "../../world/versions.js";
import { workById, worksOf } from "../../world/works.js";
import { askNumber } from "../kit/ask.js";
import { order } from "../kit/order.js";
import { decimal, FieldError } from "../kit/typed.js";
import type { Drop } from "../map/drops.js";
import { shownBuilder } from "./builder.js";

/** "Terminal", then "Terminal 2". */
export function objectiveNameFor(scene: Scene, art: string): string {
  const taken = new Set(scene.tokens.filter(isObjective).map(({ name }) => name));
  const plain = t(`Objective.${art}`);
  for (let number = 1; ; number++) {
    const name = number === 1 ? plain : t("Builder.numbered", { blueprint: plain, number });
    if (!taken.has(name)) return name;
  }
}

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
async function landGrenade(scene: Scene, at: Spot): Promise<void> {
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

/** Which storey the next hazard of each house goes on, where the user has said. */
export const chosenStoreys = new Map<string, string>();

export async function place(scene: Scene, drop: Drop, spot: Spot): Promise<unknown> {
  switch (drop.kind) {
    case "work":
      return shownBuilder()?.place(spot);
    case "grenade":
      return landGrenade(scene, spot);
    case "objective": {
      const size = currentSitrep(scene)?.mode === "holdout" ? HOLDOUT_SIZE : 1;
      return order(scene, "placeObjective", { name: objectiveNameFor(scene, drop.art), art: drop.art, spot, size });
    }
    default: {
      const work = workById(scene, drop.work) ?? refuse("no-work");
      const storey = idOf(storeyAt(work, spot, chosenStoreys.get(work.id)));
      return order(scene, "placeHazard", { work: work.id, kind: drop.kind, at: spot, storey });
    }
  }
}
