// This file creates a sample scene on which every feature can be tried. The scene's tokens store their own skill
// totals, so the sample works in any game system.
import { ensureStandInData } from "../../commands/stand-in.js";
import { checkGmIsConnected, send } from "../../commands/transport/send.js";
import { buildFlagData } from "../../foundry/flags.js";
import { buildNoUndoOptions } from "../../foundry/history.js";
import { t } from "../../foundry/i18n.js";
import { computeStableId } from "../../foundry/ids.js";
import { asset } from "../../foundry/module.js";
import { buildGroundLevelData, computeTileOrigin, type Spot, toViewedSpot } from "../../foundry/versions.js";
import { getDiceModel } from "../../rules/dice/models.js";
import type { Side } from "../../rules/sitrep/sides.js";
import { SAMPLE_PLANS } from "../../rules/works/sample-plans.js";
import { FLAG_FORMAT } from "../../storage/flag-values.js";
import { system } from "../../systems/system.js";
import { getTotalsFlagName } from "../../systems/typed-totals.js";
import { openBoard } from "../preparation/board-page.js";

const GRID_SIZE_PX = 100;
const COLUMNS = 20;
const ROWS = 12;

/** Everything on the scene is placed clear of the main window and the scoreboard, even on a small screen. */
const SOLDIERS: { side: Side; column: number; row: number; wave?: number }[] = [
  { side: "pc", column: 11, row: 4 },
  { side: "pc", column: 11, row: 6 },
  { side: "pc", column: 12, row: 9 },
  { side: "pc", column: 11, row: 2 },
  { side: "npc", column: 16, row: 8 },
  { side: "npc", column: 18, row: 9 },
  { side: "npc", column: 17, row: 10 },
  { side: "npc", column: 18, row: 0, wave: 2 },
  { side: "npc", column: 19, row: 0, wave: 2 },
  { side: "npc", column: 18, row: 1, wave: 3 },
  { side: "npc", column: 19, row: 1, wave: 3 },
];

/** The waves arrive in these rounds, which are the last two before the squad can win. */
const WAVE_ROUNDS = [2, 3];

/** The hours and stores are enough for all three sites, given fair rolls. */
const PREPARATION = { hours: 8, stores: { sandbags: 4, wire: 1 } };

const SITES = [
  { key: "wall", column: 14, row: 6, direction: 90 },
  { key: "site", column: 14, row: 10, direction: 0 },
  { key: "wire", column: 16, row: 2, direction: 90 },
] as const;

const OBJECTIVES = [
  { art: "terminal", column: 12, row: 2 },
  { art: "relay", column: 15, row: 8 },
  { art: "crate", column: 11, row: 9 },
] as const;

const getSoldierId = (index: number): string => computeStableId("soldier", index);

function buildSoldierData(sharedData: object): object[] {
  const total = getDiceModel(system.dice()).usualTotal;
  const skills = Object.fromEntries(["athletics", "awareness", "dodge", "parry"].map((skill) => [skill, total]));
  return SOLDIERS.map(({ side, column, row }, index) => ({
    _id: getSoldierId(index),
    name: t(`Sample.soldier.${side}`, {
      number: SOLDIERS.slice(0, index + 1).filter((other) => other.side === side).length,
    }),
    x: column * GRID_SIZE_PX,
    y: row * GRID_SIZE_PX,
    ...sharedData,
    texture: { src: asset(`soldier-${side}`) },
    disposition: CONST.TOKEN_DISPOSITIONS[side === "pc" ? "FRIENDLY" : "HOSTILE"],
    displayName: CONST.TOKEN_DISPLAY_MODES.HOVER,
    ...buildFlagData({ [getTotalsFlagName()]: skills, pc: side === "pc" }),
  }));
}

export async function createSampleScene(): Promise<void> {
  checkGmIsConnected();
  const scene = await Scene.create({
    name: t("Sample.name"),
    width: COLUMNS * GRID_SIZE_PX,
    height: ROWS * GRID_SIZE_PX,
    padding: 0,
    // The scene is created inactive. Otherwise the first scene of a world would start drawing at once, and could not be
    // viewed until that had finished.
    active: false,
    tokenVision: false,
    grid: { type: CONST.GRID_TYPES.SQUARE, size: GRID_SIZE_PX, distance: 2, units: "m", ...system.wording().space },
    ...buildGroundLevelData(t("Sample.name")),
    ...buildFlagData({ sample: FLAG_FORMAT }),
  });
  if (!scene) return;
  await scene.view();
  const toSpot = (column: number, row: number): Spot =>
    toViewedSpot({ x: (column + 0.5) * GRID_SIZE_PX, y: (row + 0.5) * GRID_SIZE_PX });
  const { level } = toSpot(0, 0);
  const width = COLUMNS * GRID_SIZE_PX;
  const height = ROWS * GRID_SIZE_PX;
  const ground = { ...computeTileOrigin({ x: width / 2, y: height / 2 }, width, height), width, height, locked: true };
  await scene.createEmbeddedDocuments(
    "Tile",
    [{ ...ground, texture: { src: asset("ground") } }],
    buildNoUndoOptions("Tile"),
  );
  await scene.createEmbeddedDocuments(
    "Token",
    buildSoldierData({ ...(level && { level }), ...(await ensureStandInData()) }),
    {
      keepId: true,
    },
  );

  await send(scene, "placeWork", {
    name: t("Sample.trench"),
    plan: SAMPLE_PLANS.finished,
    spot: toSpot(11, 3),
    direction: 90,
    finished: true,
  });
  await send(scene, "setPreparation", PREPARATION);
  for (const { key, column, row, direction } of SITES) {
    await send(scene, "placeWork", {
      name: t(`Sample.${key}`),
      plan: SAMPLE_PLANS[key],
      spot: toSpot(column, row),
      direction,
    });
  }
  for (const { art, column, row } of OBJECTIVES) {
    await send(scene, "placeObjective", { name: t(`Objective.${art}`), art, spot: toSpot(column, row) });
  }
  await send(scene, "briefSitrep", { changes: { stakes: t("Sample.stakes") } });
  const zone = await send(scene, "placeZone", { role: "ingress", spot: toSpot(18, 5), columns: 2, rows: 3 });
  for (const round of WAVE_ROUNDS) {
    const tokens = SOLDIERS.flatMap(({ wave }, index) => (wave === round ? getSoldierId(index) : []));
    await send(scene, "setWave", { round, zone, tokens });
  }
  await openBoard(scene);
}
