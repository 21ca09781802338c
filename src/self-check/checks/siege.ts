// These checks cover the walls and doors that works make, the raising of a watchtower's occupant, and what is in view.
import { send } from "../../commands/transport/send.js";
import { updateDocument } from "../../foundry/flags.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { isWorkWall } from "../../foundry/walls.js";
import { isSamePoint } from "../../geometry/plane.js";
import { MAX_FIGURE } from "../../rules/limits.js";
import { findCover } from "../../state/works/cover.js";
import { hasMethod } from "../../systems/untyped.js";
import { expect, expectSoon, requireValue } from "../expect.js";
import type { Checks } from "../fixture.js";
import { addTile, addToken, addWork, getCellCentre, getCellCorner, walkToken } from "../pieces.js";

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
    const copy = { ...requireValue("wall", listWorkWalls(scene)[0]).toObject(), _id: null };
    await scene.createEmbeddedDocuments("Wall", [copy]);
    await expectSoon(() => ({ walls: listWorkWalls(scene).length, all: scene.walls.size }), { walls: 8, all: 9 });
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

  async vision(fixture) {
    await fixture.viewSharedScene();
    const answer = canvas.visibility.testVisibility(getCellCentre(3, 4), { tolerance: 1 });
    expect({ testVisibility: typeof answer }, { testVisibility: "boolean" });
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
