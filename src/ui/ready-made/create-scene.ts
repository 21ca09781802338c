// This file makes the scene of a ready-made defence: its map, its walls, the defence itself and the squad.
import { refuse } from "../../commands/refusal.js";
import type { Floor } from "../../commands/token-drafts.js";
import { checkGmIsConnected } from "../../commands/transport/send.js";
import { buildFlagData } from "../../foundry/flags.js";
import { getSceneCentre } from "../../foundry/grid.js";
import { computeStableId } from "../../foundry/ids.js";
import { buildUnusedName } from "../../foundry/interface/numbering.js";
import { asset } from "../../foundry/module.js";
import {
  buildGroundLevelData,
  buildLevelsData,
  computeTileOrigin,
  toViewedSpot,
  UNRESTRICTED,
} from "../../foundry/versions.js";
import { createMissingDocuments } from "../../foundry/writes.js";
import type { GridKind } from "../../geometry/grid-mapping.js";
import { computeMapBlock } from "../../state/sitrep/blocks.js";
import { FLAG_FORMAT, type ReadyMadeId } from "../../storage/flag-values.js";
import { system } from "../../systems/system.js";
import { submitCommand } from "../framework/submit-command.js";
import { showBoardAndWorks } from "./open-board.js";
import { MAP_SIZE, type MapWall, type ReadyMade } from "./ready-made.js";
import { countSquad, placeSquad, type Squad } from "./squad.js";

export interface ReadyMadeChoices {
  squad: Squad;
  actors: Record<string, string>;
  /** If this is true, the scene is activated, which shows it to the players. */
  activates: boolean;
}

const WALL_DATA: Record<MapWall["kind"], () => object> = {
  wall: () => ({}),
  door: () => ({ door: CONST.WALL_DOOR_TYPES.DOOR }),
  window: () => ({ sight: UNRESTRICTED, light: UNRESTRICTED }),
};

async function createMap(scene: Scene, { id, walls }: ReadyMade, { level }: Floor): Promise<void> {
  const { width, height, grid } = MAP_SIZE;
  const shared = { ...buildLevelsData(level ? [level] : []), ...buildFlagData({ readyMade: id }) };
  const origin = computeTileOrigin({ x: width / 2, y: height / 2 }, width, height);
  const ground = {
    _id: computeStableId("map"),
    ...origin,
    width,
    height,
    locked: true,
    texture: { src: asset(`map-${id}`) },
    ...shared,
  };
  await createMissingDocuments(scene, "Tile", [ground]);
  await createMissingDocuments(
    scene,
    "Wall",
    walls.map(({ kind, from, to }, index) => ({
      _id: computeStableId("wall", index),
      c: [from.x, from.y, to.x, to.y].map((spaces) => spaces * grid),
      ...WALL_DATA[kind](),
      ...shared,
    })),
  );
}

function createEmptyScene(id: ReadyMadeId, name: string, gridKind: GridKind): Promise<Scene | undefined> {
  const type = CONST.GRID_TYPES[gridKind === "square" ? "SQUARE" : "HEXODDR"];
  return Scene.create({
    name: buildUnusedName(
      name,
      game.scenes.map((scene) => scene.name),
    ),
    width: MAP_SIZE.width,
    height: MAP_SIZE.height,
    padding: 0,
    // The scene is created inactive. Otherwise the first scene of a world would start drawing at once, and could not be
    // viewed until that had finished.
    active: false,
    tokenVision: false,
    grid: { type, size: MAP_SIZE.grid, distance: 2, units: "m", ...system.wording().space },
    ...buildGroundLevelData(name),
    ...buildFlagData({ sample: FLAG_FORMAT, readyMade: id }),
  });
}

export async function createReadyMadeScene(
  readyMade: ReadyMade,
  { squad, actors, activates }: ReadyMadeChoices,
): Promise<void> {
  checkGmIsConnected();
  const defence = readyMade.build(countSquad(squad));
  const scene = (await createEmptyScene(readyMade.id, defence.name, defence.map.grid)) ?? refuse("vetoed");
  await scene.view();
  const { elevation, level } = toViewedSpot(getSceneCentre(scene));
  const floor = { elevation, ...(level && { level }) };
  await createMap(scene, readyMade, floor);

  const { start, columns, rows } = computeMapBlock(scene);
  const squadAt = {
    x: start.x + readyMade.squadAt.x * MAP_SIZE.grid,
    y: start.y + readyMade.squadAt.y * MAP_SIZE.grid,
  };
  await placeSquad(scene, squad, squadAt, floor);
  // The defence is given this map's exact size, so that it is laid where it was written and is not slid.
  await submitCommand(scene, "importDefence", {
    defence: { ...defence, map: { ...defence.map, columns, rows } },
    actors,
  });
  if (activates) await scene.activate();
  await showBoardAndWorks(scene);
}
