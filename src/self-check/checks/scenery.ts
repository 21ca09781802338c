// These checks cover scenes, and the Regions, Tiles and Walls that works are made of.
import { getSceneCentre } from "../../foundry/grid.js";
import { asset } from "../../foundry/module.js";
import { getFloorElevation, getRegionOutline, toPolygonShape } from "../../foundry/regions.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { computeTileOrigin, isRegionPlayerOwned, UNRESTRICTED } from "../../foundry/versions.js";
import { computeBounds, getBoxCentre } from "../../geometry/plane.js";
import { buildAlterationUpdate } from "../../state/works/alterations.js";
import { hasMethod } from "../../systems/untyped.js";
import { expect, expectSoon, requireValue, skipBeforeV14, skipCheck } from "../expect.js";
import type { Checks } from "../fixture.js";
import {
  addRegion,
  addTile,
  addToken,
  addWall,
  buildRectangleData,
  getCellCentre,
  getCellCorner,
  GRID_SIZE,
} from "../pieces.js";

/** This sample has one SVG file of each kind, including files with filters and with parts that are reused. */
const SAMPLE_ART = [
  "foxhole-finished",
  "trench-rim-sandbags",
  "house-worn",
  "bunker-finished",
  "camouflage",
  "wire",
  "objective-flag",
  "ground",
];

export const sceneryChecks: Checks = {
  async sceneSize(fixture) {
    const scene = await fixture.createScene({ padding: 0.25 });
    const { size, distance, units } = scene.grid;
    expect(
      { centre: getSceneCentre(scene), grid: { size, distance, units } },
      { centre: getCellCorner(5 + 10, 3 + 6), grid: { size: GRID_SIZE, distance: 2, units: "m" } },
    );
  },

  async regionOutline(fixture) {
    const region = await addRegion(await fixture.createScene(), buildRectangleData(1, 2, 3, 1));
    const read = (): object => ({
      corners: getRegionOutline(region).flat().length,
      ...computeBounds(getRegionOutline(region).flat()),
    });
    expect(
      { polygons: read(), floor: getFloorElevation(region) },
      { polygons: { corners: 4, ...getCellCorner(1, 2), width: 3 * GRID_SIZE, height: GRID_SIZE }, floor: 0 },
    );
    // The outline must already be up to date inside the hook, because works are redrawn from there.
    let inHook: object | undefined;
    fixture.on("updateRegion", (updated) => updated === region && (inHook = read()));
    await region.update({ shapes: [toPolygonShape([getCellCorner(5, 5), getCellCorner(7, 5), getCellCorner(5, 6)])] });
    expect(
      { updateRegion: inHook },
      { updateRegion: { corners: 3, ...getCellCorner(5, 5), width: 2 * GRID_SIZE, height: GRID_SIZE } },
    );
  },

  async regionInside(fixture) {
    const scene = await fixture.createScene();
    const region = await addRegion(scene, { ...buildRectangleData(4, 4), elevation: { bottom: 0, top: 1 } });
    const token = await addToken(scene, 1, 1);
    const isInside = (column: number, elevation: number): boolean =>
      region.testPoint({
        ...token.getCenterPoint({ ...getTokenPlacement(token), ...getCellCorner(column, 4) }),
        elevation,
      });
    expect(
      { inside: isInside(4, 0), beside: isInside(5, 0), above: isInside(4, 3) },
      { inside: true, beside: false, above: false },
    );
  },

  async regionBehaviors(fixture) {
    const behaviors = [{ type: "modifyMovementCost", system: { difficulties: { walk: 2 } } }];
    const visibility = requireValue("CONST.REGION_VISIBILITY.ALWAYS", CONST.REGION_VISIBILITY.ALWAYS);
    const region = await addRegion(await fixture.createScene(), { ...buildRectangleData(1, 1), behaviors, visibility });
    const behavior = requireValue("RegionBehavior", region.behaviors.contents[0]);
    const { difficulties } = behavior.system as { difficulties?: { walk?: number } };
    expect(
      { walk: difficulties?.walk, disabled: behavior.disabled, visibility: region.visibility },
      { walk: 2, disabled: false, visibility },
    );
    await behavior.update(buildAlterationUpdate(behavior, { work: "", values: { disabled: true } }, () => false) ?? {});
    expect({ disabled: behavior.disabled }, { disabled: true });
  },

  async regionOwners(fixture) {
    skipBeforeV14();
    if (game.users.contents.every(({ isGM }) => isGM)) skipCheck("noPlayer");
    const scene = await fixture.createScene();
    const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER };
    const gms = await addRegion(scene, buildRectangleData(1, 1));
    const players = await addRegion(scene, { ...buildRectangleData(3, 1), ownership });
    expect({ gms: isRegionPlayerOwned(gms), players: isRegionPlayerOwned(players) }, { gms: false, players: true });
  },

  async walls(fixture) {
    const scene = await fixture.createScene();
    const { DOOR } = CONST.WALL_DOOR_TYPES;
    const { LOCKED } = CONST.WALL_DOOR_STATES;
    const values = { sight: 30, light: 0, move: 0, door: DOOR, ds: LOCKED };
    const { c, sight, light, move, door, ds } = await addWall(scene, getCellCorner(1, 2), getCellCorner(3, 4), values);
    const name = game.release.generation >= 14 ? "EDGE_SENSE_TYPES" : "WALL_SENSE_TYPES";
    const { NONE, PROXIMITY } = Reflect.get(CONST, name) as Record<string, number>;
    expect(
      { NONE, PROXIMITY, c, stored: { sight, light, move, door, ds } },
      { NONE: 0, PROXIMITY: 30, c: [1, 2, 3, 4].map((spaces) => spaces * GRID_SIZE), stored: values },
    );
    const solid = await addWall(scene, getCellCorner(5, 2), getCellCorner(6, 2));
    await solid.update(buildAlterationUpdate(solid, { work: "", values: { move: UNRESTRICTED } }, () => false) ?? {});
    expect({ move: solid.move }, { move: 0 });
  },

  async tileAnchor(fixture) {
    const width = 3 * GRID_SIZE;
    const height = GRID_SIZE;
    const tile = await addTile(await fixture.viewSharedScene(), {
      ...computeTileOrigin(getCellCentre(5, 4), width, height),
      width,
      height,
    });
    await expectSoon(() => ({ center: tile.object && getBoxCentre(tile.object.bounds) }), {
      center: getCellCentre(5, 4),
    });
  },

  async textures(fixture) {
    await fixture.viewSharedScene();
    for (const name of SAMPLE_ART) {
      const texture = await foundry.canvas.loadTexture(asset(name));
      expect({ [name]: !!texture && "width" in texture && texture.width > 1 }, { [name]: true });
    }
  },

  async ownPicture(fixture) {
    const { alpha } = await addTile(await fixture.createScene(), { alpha: 0.4 });
    const picker: unknown = foundry.applications.apps.FilePicker.implementation;
    expect(
      { alpha, "FilePicker#browse": hasMethod(picker, "prototype.browse") },
      { alpha: 0.4, "FilePicker#browse": true },
    );
  },
};
