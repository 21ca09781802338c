// A scene to try everything on. Its tokens keep their own skill totals, so it works in any game system.
import { withStandIn } from "../../commands/stand-in.js";
import { needActiveGm, send } from "../../commands/transport/send.js";
import { FLAG_FORMAT, flagged } from "../../foundry/flags.js";
import { unrecorded } from "../../foundry/history.js";
import { t } from "../../foundry/i18n.js";
import { notify } from "../../foundry/interface/notifications.js";
import { asset } from "../../foundry/module.js";
import { tileOrigin, viewedSpot, withGroundLevel, type Spot } from "../../foundry/versions.js";
import { modelOf } from "../../rules/dice/models.js";
import type { Side } from "../../rules/sitrep/sides.js";
import { SAMPLE_PLANS } from "../../rules/works/sample-plans.js";
import { system } from "../../systems/system.js";
import { totalsFlag } from "../../systems/typed-totals.js";
import { SetupWindow } from "../sitrep/setup/setup-window.js";

const SIZE = 100;
const COLUMNS = 20;
const ROWS = 12;

/** All of it lies clear of the setup window and the scoreboard on a small screen. */
const SOLDIERS: { side: Side; column: number; row: number }[] = [
  { side: "pc", column: 11, row: 4 },
  { side: "pc", column: 11, row: 6 },
  { side: "pc", column: 12, row: 9 },
  { side: "pc", column: 11, row: 2 },
  { side: "npc", column: 17, row: 8 },
  { side: "npc", column: 18, row: 9 },
  { side: "npc", column: 17, row: 10 },
];

const OBJECTIVES = [
  { art: "terminal", column: 12, row: 2 },
  { art: "relay", column: 15, row: 8 },
  { art: "crate", column: 11, row: 9 },
] as const;

function soldiers(shared: object): object[] {
  const total = modelOf(system.dice()).usualTotal;
  const skills = Object.fromEntries(["athletics", "awareness", "dodge", "parry"].map((skill) => [skill, total]));
  return SOLDIERS.map(({ side, column, row }, at) => ({
    name: t(`Sample.soldier.${side}`, {
      number: SOLDIERS.slice(0, at + 1).filter((other) => other.side === side).length,
    }),
    x: column * SIZE,
    y: row * SIZE,
    ...shared,
    texture: { src: asset(`soldier-${side}`) },
    disposition: CONST.TOKEN_DISPOSITIONS[side === "pc" ? "FRIENDLY" : "HOSTILE"],
    displayName: CONST.TOKEN_DISPLAY_MODES.HOVER,
    ...flagged({ [totalsFlag()]: skills, pc: side === "pc" }),
  }));
}

export async function makeSample(): Promise<void> {
  needActiveGm();
  const scene = await Scene.create({
    name: t("Sample.name"),
    width: COLUMNS * SIZE,
    height: ROWS * SIZE,
    padding: 0,
    // Or the first scene of a world would start to draw itself, and could not be viewed until it had.
    active: false,
    tokenVision: false,
    grid: { type: CONST.GRID_TYPES.SQUARE, size: SIZE, distance: 2, units: "m", ...system.wording().space },
    ...withGroundLevel(t("Sample.name")),
    ...flagged({ sample: FLAG_FORMAT }),
  });
  if (!scene) return;
  await scene.view();
  const at = (column: number, row: number): Spot => viewedSpot({ x: (column + 0.5) * SIZE, y: (row + 0.5) * SIZE });
  const { level } = at(0, 0);
  const width = COLUMNS * SIZE;
  const height = ROWS * SIZE;
  const ground = { ...tileOrigin({ x: width / 2, y: height / 2 }, width, height), width, height, locked: true };
  await scene.createEmbeddedDocuments("Tile", [{ ...ground, texture: { src: asset("ground") } }], unrecorded("Tile"));
  await scene.createEmbeddedDocuments("Token", soldiers({ ...(level && { level }), ...(await withStandIn()) }));

  await send(scene, "placeWork", {
    name: t("Sample.trench"),
    plan: SAMPLE_PLANS.finished,
    spot: at(11, 3),
    direction: 90,
    finished: true,
  });
  await send(scene, "placeWork", { name: t("Sample.foxhole"), plan: SAMPLE_PLANS.site, spot: at(14, 10) });
  for (const { art, column, row } of OBJECTIVES) {
    await send(scene, "placeObjective", { name: t(`Objective.${art}`), art, spot: at(column, row) });
  }
  await send(scene, "briefSitrep", { changes: { stakes: t("Sample.stakes") } });
  await new SetupWindow(scene).show();
  notify("info", t("Sample.next"));
}
