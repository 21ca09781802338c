// These checks cover the levels of a v14 scene.
import { send } from "../../commands/transport/send.js";
import { idOf } from "../../foundry/ids.js";
import { getFloorElevation } from "../../foundry/regions.js";
import {
  buildLevelsData,
  buildTokenVolumeData,
  findTokenLevel,
  isOnLevel,
  listLevelIds,
  toViewedSpot,
} from "../../foundry/versions.js";
import { findCover } from "../../state/works/cover.js";
import { listHouseWalls } from "../../state/works/house.js";
import { findWork } from "../../state/works/works.js";
import { isSceneDrawn } from "../../ui/framework/viewport.js";
import { expect, expectSoon, requireValue, skipBeforeV14 } from "../expect.js";
import type { Checks, Fixture } from "../fixture.js";
import {
  addRegion,
  addTile,
  addToken,
  addWall,
  addWork,
  buildRectangleData,
  getCellCentre,
  getCellCorner,
} from "../pieces.js";

const GROUND = "defaultLevel0000";
const UPPER = "digInUpperLevel0";

function createTwoLevelScene(fixture: Fixture): Promise<Scene> {
  skipBeforeV14();
  const levels = [GROUND, UPPER].map((_id, index) => ({
    _id,
    name: _id,
    elevation: { bottom: 20 * index, top: 20 * index + 20 },
  }));
  return fixture.createScene({ levels });
}

export const levelChecks: Checks = {
  async levels(fixture) {
    skipBeforeV14();
    const scene = await fixture.viewSharedScene();
    const spot = toViewedSpot(getCellCorner(1, 1));
    const level = requireValue("canvas.level.id", spot.level);
    const onLevel = buildLevelsData([level]);
    const region = await addRegion(scene, { ...buildRectangleData(1, 1, 2, 2), ...onLevel });
    const everywhere = await addRegion(scene, buildRectangleData(1, 1, 2, 2));
    const token = await addToken(scene, 1, 1, { ...spot, ...buildTokenVolumeData(level, 2) });
    const tile = await addTile(scene, onLevel);
    expect(
      {
        "Region.levels": listLevelIds(region),
        "Tile.levels": Reflect.get(tile._source, "levels") as unknown,
        "Token.level": findTokenLevel(token),
        "Token.depth": Reflect.get(token._source, "depth") as unknown,
        inside: [region, everywhere].map(
          (area) => isOnLevel(area, findTokenLevel(token)) && area.testPoint({ ...spot, ...getCellCentre(1, 1) }),
        ),
      },
      {
        "Region.levels": [level],
        "Tile.levels": [level],
        "Token.level": level,
        "Token.depth": 2,
        inside: [true, true],
      },
    );
  },

  async upperLevel(fixture) {
    const scene = await createTwoLevelScene(fixture);
    const region = await addRegion(scene, { ...buildRectangleData(1, 1, 2, 2), ...buildLevelsData([UPPER]) });
    const plan = { blueprint: "house", building: { cover: 10, capacity: 4 } } as const;
    await send(scene, "applyWork", { region: idOf(region), name: scene.name, plan, finished: true });
    const tokens = [
      await addToken(scene, 1, 1, { elevation: 0, ...buildTokenVolumeData(GROUND, 1) }),
      await addToken(scene, 2, 1, { elevation: 20, ...buildTokenVolumeData(UPPER, 1) }),
    ];
    const walls = [
      await addWall(scene, getCellCorner(1, 1), getCellCorner(3, 1), buildLevelsData([GROUND])),
      await addWall(scene, getCellCorner(1, 1), getCellCorner(3, 1), buildLevelsData([UPPER])),
    ];
    const houseWalls = listHouseWalls(requireValue("work", findWork(scene, idOf(region)))).map(({ wall }) => wall);
    expect(
      {
        floor: getFloorElevation(region),
        "Token.level": tokens.map((token) => isOnLevel(region, findTokenLevel(token))),
        covered: tokens.map((token) => !!findCover(token)),
        "Wall.levels": walls.map((wall) => houseWalls.includes(wall)),
      },
      { floor: 20, "Token.level": [false, true], covered: [false, true], "Wall.levels": [false, true] },
    );
  },

  async levelInView(fixture) {
    skipBeforeV14();
    const sharedScene = await fixture.viewSharedScene();
    const scene: Scene & { view(options: { level: string }): Promise<unknown> } = await createTwoLevelScene(fixture);
    // The scene is taken out of view before it is deleted.
    fixture.addCleanup(() => sharedScene.view());
    const spot = { ...getCellCentre(4, 4), elevation: 20, level: UPPER };
    await addWork(scene, { blueprint: "foxhole" }, 4, 4, { spot, finished: false, hidden: true });
    for (const level of [GROUND, UPPER]) {
      await scene.view({ level });
      const read = (): Record<string, unknown> => ({
        "canvas.level.id": isSceneDrawn(scene) && toViewedSpot(spot).level,
        shown: !!document.querySelector(".dig-in-pin.dig-in-site"),
      });
      await expectSoon(read, { "canvas.level.id": level, shown: level === UPPER });
    }
  },

  async stairs(fixture) {
    const token = await addToken(await createTwoLevelScene(fixture), 1, 1, buildTokenVolumeData(GROUND, 1));
    const moves = fixture.recordHookCalls("moveToken");
    const upstairs = { ...getCellCorner(2, 1), elevation: 20, level: UPPER, action: "walk" };
    await token.move(upstairs);
    const read = (): Record<string, unknown> => {
      const { origin, passed } = moves[0]?.[1] ?? {};
      return {
        origin: origin?.level,
        waypoint: passed?.waypoints.at(-1)?.level,
        "_source.level": findTokenLevel(token),
      };
    };
    await expectSoon(read, { origin: GROUND, waypoint: UPPER, "_source.level": UPPER });
    const downstairs = { ...getCellCorner(1, 1), elevation: 0, level: GROUND };
    await token.update(downstairs);
    expect({ "_source.level": findTokenLevel(token) }, { "_source.level": GROUND });
  },
};
