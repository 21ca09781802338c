// These checks cover the levels of a v14 scene.
import { send } from "../../commands/transport/send.js";
import { idOf } from "../../foundry/ids.js";
import { floorOf } from "../../foundry/regions.js";
import { isOnLevel, levelOf, levelsOf, onLevels, tokenVolume, viewedSpot } from "../../foundry/versions.js";
import { coverOf } from "../../state/works/cover.js";
import { wallsOf } from "../../state/works/house.js";
import { workById } from "../../state/works/works.js";
import { isDrawn } from "../../ui/framework/viewport.js";
import type { Bench, Checks } from "../bench.js";
import { expect, expectSoon, need, needV14 } from "../expect.js";
import { addRegion, addTile, addToken, addWall, addWork, corner, middle, rectangle } from "../pieces.js";

const GROUND = "defaultLevel0000";
const UPPER = "digInUpperLevel0";

function twoStoreys(fixture: Bench): Promise<Scene> {
  needV14();
  const levels = [GROUND, UPPER].map((_id, index) => ({
    _id,
    name: _id,
    elevation: { bottom: 20 * index, top: 20 * index + 20 },
  }));
  return fixture.scene({ levels });
}

export const levelChecks: Checks = {
  async levels(fixture) {
    needV14();
    const scene = await fixture.stage();
    const spot = viewedSpot(corner(1, 1));
    const level = need("canvas.level.id", spot.level);
    const onLevel = onLevels([level]);
    const region = await addRegion(scene, { ...rectangle(1, 1, 2, 2), ...onLevel });
    const everywhere = await addRegion(scene, rectangle(1, 1, 2, 2));
    const token = await addToken(scene, 1, 1, { ...spot, ...tokenVolume(level, 2) });
    const tile = await addTile(scene, onLevel);
    expect(
      {
        "Region.levels": levelsOf(region),
        "Tile.levels": Reflect.get(tile._source, "levels") as unknown,
        "Token.level": levelOf(token),
        "Token.depth": Reflect.get(token._source, "depth") as unknown,
        inside: [region, everywhere].map(
          (area) => isOnLevel(area, levelOf(token)) && area.testPoint({ ...spot, ...middle(1, 1) }),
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
    const scene = await twoStoreys(fixture);
    const region = await addRegion(scene, { ...rectangle(1, 1, 2, 2), ...onLevels([UPPER]) });
    const plan = { blueprint: "house", building: { cover: 10, capacity: 4 } } as const;
    await send(scene, "applyWork", { region: idOf(region), name: scene.name, plan, finished: true });
    const tokens = [
      await addToken(scene, 1, 1, { elevation: 0, ...tokenVolume(GROUND, 1) }),
      await addToken(scene, 2, 1, { elevation: 20, ...tokenVolume(UPPER, 1) }),
    ];
    const walls = [
      await addWall(scene, corner(1, 1), corner(3, 1), onLevels([GROUND])),
      await addWall(scene, corner(1, 1), corner(3, 1), onLevels([UPPER])),
    ];
    const houseWalls = wallsOf(need("work", workById(scene, idOf(region)))).map(({ wall }) => wall);
    expect(
      {
        floor: floorOf(region),
        "Token.level": tokens.map((token) => isOnLevel(region, levelOf(token))),
        covered: tokens.map((token) => !!coverOf(token)),
        "Wall.levels": walls.map((wall) => houseWalls.includes(wall)),
      },
      { floor: 20, "Token.level": [false, true], covered: [false, true], "Wall.levels": [false, true] },
    );
  },

  async levelInView(fixture) {
    needV14();
    const stage = await fixture.stage();
    const scene: Scene & { view(options: { level: string }): Promise<unknown> } = await twoStoreys(fixture);
    // The scene is taken out of view before it is deleted.
    fixture.afterwards(() => stage.view());
    const spot = { ...middle(4, 4), elevation: 20, level: UPPER };
    await addWork(scene, { blueprint: "foxhole" }, 4, 4, { spot, finished: false, hidden: true });
    for (const level of [GROUND, UPPER]) {
      await scene.view({ level });
      const read = (): Record<string, unknown> => ({
        "canvas.level.id": isDrawn(scene) && viewedSpot(spot).level,
        shown: !!document.querySelector(".dig-in-pin.dig-in-site"),
      });
      await expectSoon(read, { "canvas.level.id": level, shown: level === UPPER });
    }
  },

  async stairs(fixture) {
    const token = await addToken(await twoStoreys(fixture), 1, 1, tokenVolume(GROUND, 1));
    const moves = fixture.hear("moveToken");
    const upstairs = { ...corner(2, 1), elevation: 20, level: UPPER, action: "walk" };
    await token.move(upstairs);
    const read = (): Record<string, unknown> => {
      const { origin, passed } = moves[0]?.[1] ?? {};
      return { origin: origin?.level, waypoint: passed?.waypoints.at(-1)?.level, "_source.level": levelOf(token) };
    };
    await expectSoon(read, { origin: GROUND, waypoint: UPPER, "_source.level": UPPER });
    const downstairs = { ...corner(1, 1), elevation: 0, level: GROUND };
    await token.update(downstairs);
    expect({ "_source.level": levelOf(token) }, { "_source.level": GROUND });
  },
};
