// These checks cover scenes, and the Regions, Tiles and Walls that works are made of.
import { sceneCentre } from "../../foundry/grid.js";
import { asset } from "../../foundry/module.js";
import { floorOf, outlineOf, polygon } from "../../foundry/regions.js";
import { placementOf } from "../../foundry/tokens.js";
import { playersOwn, tileOrigin, UNRESTRICTED } from "../../foundry/versions.js";
import { boundsOf, centreOf } from "../../geometry/plane.js";
import { alter } from "../../state/works/alterations.js";
import type { Checks } from "../bench.js";
import { expect, expectSoon, need, needV14, skip } from "../expect.js";
import { addRegion, addTile, addToken, addWall, corner, middle, rectangle, SIZE } from "../pieces.js";

/** This sample has one SVG file of each kind, including files with filters and with parts that are reused. */
const ART = [
  "foxhole-finished",
  "trench-rim-sandbags",
  "house-worn",
  "bunker-finished",
  "camouflage",
  "wire",
  "objective-flag",
  "ground",
];

export const scenery: Checks = {
  async sceneSize(fixture) {
    const scene = await fixture.scene({ padding: 0.25 });
    const { size, distance, units } = scene.grid;
    expect(
      { centre: sceneCentre(scene), grid: { size, distance, units } },
      { centre: corner(5 + 10, 3 + 6), grid: { size: SIZE, distance: 2, units: "m" } },
    );
  },

  async regionOutline(fixture) {
    const region = await addRegion(await fixture.scene(), rectangle(1, 2, 3, 1));
    const read = (): object => ({ corners: outlineOf(region).flat().length, ...boundsOf(outlineOf(region).flat()) });
    expect(
      { polygons: read(), floor: floorOf(region) },
      { polygons: { corners: 4, ...corner(1, 2), width: 3 * SIZE, height: SIZE }, floor: 0 },
    );
    // The outline must already be up to date inside the hook, because works are redrawn from there.
    let inHook: object | undefined;
    fixture.on("updateRegion", (updated) => updated === region && (inHook = read()));
    await region.update({ shapes: [polygon([corner(5, 5), corner(7, 5), corner(5, 6)])] });
    expect({ updateRegion: inHook }, { updateRegion: { corners: 3, ...corner(5, 5), width: 2 * SIZE, height: SIZE } });
  },

  async regionInside(fixture) {
    const scene = await fixture.scene();
    const region = await addRegion(scene, { ...rectangle(4, 4), elevation: { bottom: 0, top: 1 } });
    const token = await addToken(scene, 1, 1);
    const isInside = (column: number, elevation: number): boolean =>
      region.testPoint({ ...token.getCenterPoint({ ...placementOf(token), ...corner(column, 4) }), elevation });
    expect(
      { inside: isInside(4, 0), beside: isInside(5, 0), above: isInside(4, 3) },
      { inside: true, beside: false, above: false },
    );
  },

  async regionBehaviors(fixture) {
    const behaviors = [{ type: "modifyMovementCost", system: { difficulties: { walk: 2 } } }];
    const visibility = need("CONST.REGION_VISIBILITY.ALWAYS", CONST.REGION_VISIBILITY.ALWAYS);
    const region = await addRegion(await fixture.scene(), { ...rectangle(1, 1), behaviors, visibility });
    const behavior = need("RegionBehavior", region.behaviors.contents[0]);
    const { difficulties } = behavior.system as { difficulties?: { walk?: number } };
    expect(
      { walk: difficulties?.walk, disabled: behavior.disabled, visibility: region.visibility },
      { walk: 2, disabled: false, visibility },
    );
    await behavior.update(alter(behavior, { work: "", values: { disabled: true } }, () => false) ?? {});
    expect({ disabled: behavior.disabled }, { disabled: true });
  },

  async regionOwners(fixture) {
    needV14();
    if (game.users.contents.every(({ isGM }) => isGM)) skip("noPlayer");
    const scene = await fixture.scene();
    const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER };
    const gms = await addRegion(scene, rectangle(1, 1));
    const players = await addRegion(scene, { ...rectangle(3, 1), ownership });
    expect({ gms: playersOwn(gms), players: playersOwn(players) }, { gms: false, players: true });
  },

  async walls(fixture) {
    const scene = await fixture.scene();
    const { DOOR } = CONST.WALL_DOOR_TYPES;
    const { LOCKED } = CONST.WALL_DOOR_STATES;
    const values = { sight: 30, light: 0, move: 0, door: DOOR, ds: LOCKED };
    const { c, sight, light, move, door, ds } = await addWall(scene, corner(1, 2), corner(3, 4), values);
    const name = game.release.generation >= 14 ? "EDGE_SENSE_TYPES" : "WALL_SENSE_TYPES";
    const { NONE, PROXIMITY } = Reflect.get(CONST, name) as Record<string, number>;
    expect(
      { NONE, PROXIMITY, c, stored: { sight, light, move, door, ds } },
      { NONE: 0, PROXIMITY: 30, c: [1, 2, 3, 4].map((spaces) => spaces * SIZE), stored: values },
    );
    const solid = await addWall(scene, corner(5, 2), corner(6, 2));
    await solid.update(alter(solid, { work: "", values: { move: UNRESTRICTED } }, () => false) ?? {});
    expect({ move: solid.move }, { move: 0 });
  },

  async tileAnchor(fixture) {
    const width = 3 * SIZE;
    const height = SIZE;
    const tile = await addTile(await fixture.stage(), { ...tileOrigin(middle(5, 4), width, height), width, height });
    await expectSoon(() => ({ center: tile.object && centreOf(tile.object.bounds) }), { center: middle(5, 4) });
  },

  async textures(fixture) {
    await fixture.stage();
    for (const name of ART) {
      const texture = await foundry.canvas.loadTexture(asset(name));
      expect({ [name]: !!texture && "width" in texture && texture.width > 1 }, { [name]: true });
    }
  },
};
