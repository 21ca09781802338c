// These checks cover the walls and doors that works make, and the raising of a watchtower's occupant.
import { send } from "../../commands/transport/send.js";
import { updateDocument } from "../../foundry/flags.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { isWorkWall } from "../../foundry/walls.js";
import { isSamePoint } from "../../geometry/plane.js";
import { MAX_FIGURE } from "../../rules/limits.js";
import { findCover } from "../../state/works/cover.js";
import { expect, expectSoon, requireValue } from "../expect.js";
import type { Checks } from "../fixture.js";
import { addToken, addWork, getCellCentre, getCellCorner, walkToken } from "../pieces.js";

const listWorkWalls = (scene: Scene): WallDocument[] => scene.walls.filter(isWorkWall);

/** Walks a token towards a space, and returns whether it got there. */
async function canWalkTo(token: TokenDocument, column: number, row: number): Promise<boolean> {
  await walkToken(token, column, row);
  return isSamePoint(getTokenPlacement(token), getCellCorner(column, row));
}

export const siegeChecks: Checks = {
  async workWalls(fixture) {
    const scene = await fixture.viewSharedScene();
    const work = await addWork(scene, { blueprint: "palisade" }, 3, 4);
    await expectSoon(() => ({ walls: listWorkWalls(scene).length }), { walls: 4 });
    const token = await addToken(scene, 5, 3);
    expect({ "through the wall": await canWalkTo(token, 5, 5) }, { "through the wall": false });
    await send(scene, "strikeWork", { work, at: getCellCentre(5, 4), damage: MAX_FIGURE });
    await expectSoon(() => ({ walls: listWorkWalls(scene).length }), { walls: 8 });
    expect({ "through the gap": await canWalkTo(token, 5, 5) }, { "through the gap": true });
    // A wall that the GM copies from a work's is the GM's own, so it outlasts the work.
    const copy = { ...requireValue("wall", listWorkWalls(scene)[0]).toObject(), _id: null };
    await scene.createEmbeddedDocuments("Wall", [copy]);
    await expectSoon(() => ({ walls: listWorkWalls(scene).length, all: scene.walls.size }), { walls: 8, all: 9 });
    await send(scene, "demolishWork", { work });
    await expectSoon(() => ({ "after demolishing": scene.walls.size }), { "after demolishing": 1 });
  },

  async diagonalWall(fixture) {
    const scene = await fixture.viewSharedScene();
    await addWork(scene, { blueprint: "palisade" }, 3, 3, { direction: 45 });
    await expectSoon(() => ({ walls: listWorkWalls(scene).length > 0 }), { walls: true });
    expect(
      { "between two sections": await canWalkTo(await addToken(scene, 5, 4), 4, 5) },
      { "between two sections": false },
    );
    const wallCount = listWorkWalls(scene).length;
    await addWork(scene, { blueprint: "palisade", length: 2 }, 1, 7);
    await addWork(scene, { blueprint: "palisade", length: 2 }, 3, 8);
    await expectSoon(() => ({ walls: listWorkWalls(scene).length }), { walls: wallCount + 8 });
    expect({ "between two works": await canWalkTo(await addToken(scene, 3, 7), 2, 8) }, { "between two works": false });
  },

  async gateDoors(fixture) {
    const scene = await fixture.viewSharedScene();
    const { OPEN, CLOSED } = CONST.WALL_DOOR_STATES;
    const listDoors = (): WallDocument[] =>
      listWorkWalls(scene).filter(({ door }) => door === CONST.WALL_DOOR_TYPES.DOOR);
    const readDoors = (): { ds: unknown[] } => ({ ds: listDoors().map(({ ds }) => ds) });
    await addWork(scene, { blueprint: "gate" }, 3, 4);
    await expectSoon(readDoors, { ds: [CLOSED, CLOSED] });
    const token = await addToken(scene, 3, 3);
    expect({ "through the shut gate": await canWalkTo(token, 3, 5) }, { "through the shut gate": false });
    await updateDocument(requireValue("door", listDoors()[0]), { ds: OPEN });
    await expectSoon(readDoors, { ds: [OPEN, OPEN] });
    expect({ "through the open gate": await canWalkTo(token, 3, 5) }, { "through the open gate": true });
  },

  async watchtower(fixture) {
    const scene = await fixture.viewSharedScene();
    await addWork(scene, { blueprint: "watchtower" }, 4, 4);
    const token = await addToken(scene, 3, 4);
    const read = (): { elevation: number; cover: boolean } => ({
      elevation: getTokenPlacement(token).elevation,
      cover: !!findCover(token),
    });
    await walkToken(token, 4, 4);
    await expectSoon(read, { elevation: 4 * scene.grid.distance, cover: true });
    await walkToken(token, 5, 4);
    await expectSoon(read, { elevation: 0, cover: false });
  },
};
