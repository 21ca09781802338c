// These checks cover what happens to works when the GM undoes an edit, changes the scene, or moves them.
import { drained } from "../../commands/transport/queue.js";
import { send } from "../../commands/transport/send.js";
import { buildRawFlagData, readRawFlags, updateDocument } from "../../foundry/flags.js";
import { getTokenCentre } from "../../foundry/grid.js";
import { idOf } from "../../foundry/ids.js";
import { asset } from "../../foundry/module.js";
import { computeTileOrigin } from "../../foundry/versions.js";
import { createMissingDocuments } from "../../foundry/writes.js";
import { isSamePoint } from "../../geometry/plane.js";
import { findCover } from "../../state/works/cover.js";
import { expect, expectSoon } from "../expect.js";
import type { Checks } from "../fixture.js";
import {
  addRegion,
  addTile,
  addToken,
  addWork,
  buildRectangleData,
  getCellCorner,
  getCellSpot,
  GRID_SIZE,
} from "../pieces.js";

const FOXHOLE = { blueprint: "foxhole" } as const;

export const sceneChangeChecks: Checks = {
  async history(fixture) {
    const scene = await fixture.viewSharedScene();
    const region = await addRegion(scene, { ...buildRectangleData(1, 1), name: "1" });
    await region.update({ name: "2" });
    await updateDocument(region, buildRawFlagData({ probe: 1 }));
    await canvas.regions?.undoHistory();
    await expectSoon(() => ({ name: region.name, flag: readRawFlags(region).probe }), { name: "1", flag: 1 });

    const _id = foundry.utils.randomID();
    const gmTile = await addTile(scene, {});
    const moduleTile = { _id, ...getCellCorner(3, 3), width: GRID_SIZE, height: GRID_SIZE };
    await createMissingDocuments(scene, "Tile", [moduleTile]);
    await canvas.tiles?.undoHistory();
    await expectSoon(() => ({ tiles: [idOf(gmTile), _id].map((id) => scene.tiles.has(id)) }), { tiles: [false, true] });
  },

  // The scene is given a background, because Foundry moves a scene's contents only if the scene has one.
  async padding(fixture) {
    const scene = await fixture.createScene({ background: { src: asset("ground") } });
    const work = await addWork(scene, FOXHOLE, 4, 4);
    const token = await addToken(scene, 4, 4);
    const isArtUnderToken = (): boolean => {
      const middle = getTokenCentre(scene, token);
      const art = scene.tiles.contents[0]?._source;
      return !!art && isSamePoint(art, computeTileOrigin(middle, art.width, art.height));
    };
    await scene.update({ padding: 0.25 });
    await drained();
    await expectSoon(() => ({ work: findCover(token)?.work.id, art: isArtUnderToken() }), { work, art: true });
  },

  async moving(fixture) {
    const scene = await fixture.createScene();
    const work = await addWork(scene, { blueprint: "trench" }, 1, 1);
    const tokens = [await addToken(scene, 2, 1), await addToken(scene, 8, 5)];
    await send(scene, "moveWork", { work, spot: getCellSpot(8, 3), direction: 90 });
    expect({ covered: tokens.map((token) => !!findCover(token)) }, { covered: [false, true] });
  },
};
