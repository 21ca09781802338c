// A scene to try everything on. Its tokens have no actors, so it works in any game system and adds nothing else.
import { needActiveGm } from "../../commands/works/why-not-test.js";
import { send } from "../../commands/transport/send.js";
import { FORMAT } from "../../storage/journal.js";
import { system } from "../../systems/system.js";
import { flagged } from "../../foundry/flags.js";
import { asset } from "../../foundry/module.js";
import { notify, t } from "../../foundry/i18n.js";
import { tileOrigin, viewedSpot, type Spot } from "../../foundry/versions.js";
import { Setup } from "../sitrep/setup-window.js";

const [SIZE, COLUMNS, ROWS] = [100, 20, 12];

/** All of it lies clear of the setup window and the scoreboard on a small screen. */
const SOLDIERS: [side: "pc" | "npc", column: number, row: number][] = [
  ["pc", 11, 4],
  ["pc", 11, 6],
  ["pc", 12, 9],
  ["pc", 11, 2],
  ["npc", 17, 8],
  ["npc", 18, 9],
  ["npc", 17, 10],
];

function soldiers(level: object): object[] {
  const total = system.dice() === "lancer" ? 2 : 40;
  const skills = Object.fromEntries(["athletics", "awareness", "dodge", "parry"].map((skill) => [skill, total]));
  return SOLDIERS.map(([side, column, row], at) => ({
    name: t(`Sample.soldier.${side}`, { number: SOLDIERS.slice(0, at + 1).filter(([other]) => other === side).length }),
    x: column * SIZE,
    y: row * SIZE,
    ...level,
    texture: { src: asset(`soldier-${side}`) },
    disposition: CONST.TOKEN_DISPOSITIONS[side === "pc" ? "FRIENDLY" : "HOSTILE"],
    displayName: CONST.TOKEN_DISPLAY_MODES.HOVER,
    ...flagged({ skills, pc: side === "pc" }),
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
    grid: { type: CONST.GRID_TYPES.SQUARE, size: SIZE, distance: 2, units: "m" },
    ...flagged({ sample: FORMAT }),
  });
  if (!scene) return;
  await scene.view();
  const at = (column: number, row: number): Spot => viewedSpot({ x: (column + 0.5) * SIZE, y: (row + 0.5) * SIZE });
  const { level } = at(0, 0);
  const [width, height] = [COLUMNS * SIZE, ROWS * SIZE];
  const ground = { ...tileOrigin({ x: width / 2, y: height / 2 }, width, height), width, height, locked: true };
  await scene.createEmbeddedDocuments("Tile", [{ ...ground, texture: { src: asset("ground") } }]);
  await scene.createEmbeddedDocuments("Token", soldiers(level ? { level } : {}));

  const trench = {
    blueprint: "trench",
    addons: { sandbags: true, "firing-step": true, "grenade-sumps": true },
  } as const;
  const foxhole = { blueprint: "foxhole", addons: { concealment: true } } as const;
  await send(scene, "placeWork", {
    name: t("Sample.trench"),
    plan: trench,
    spot: at(11, 3),
    direction: 90,
    finished: true,
  });
  await send(scene, "placeWork", { name: t("Sample.foxhole"), plan: foxhole, spot: at(14, 10) });
  for (const [art, column, row] of [
    ["terminal", 12, 2],
    ["relay", 15, 8],
    ["crate", 11, 9],
  ] as const) {
    await send(scene, "placeObjective", { name: t(`Objective.${art}`), art, spot: at(column, row) });
  }
  await send(scene, "briefSitrep", { changes: { stakes: t("Sample.stakes") } });
  await new Setup(scene).show();
  notify("info", t("Sample.next"));
}
