// The GM builds a palisade and a gate, and the player's own token runs into them. Spaces are a column and a row.
import { expectForBoth, send } from "../actions.js";
import { GRID_SIZE } from "../scratch.js";

const WALL_ROW = 4;
const PALISADE_COLUMN = 2;
const GATE_COLUMN = 12;

const getCentre = (column) => ({ x: (column + 0.5) * GRID_SIZE, y: (WALL_ROW + 0.5) * GRID_SIZE });

const placeFinished = (gm, blueprint, column) =>
  send(gm, "placeWork", {
    name: blueprint,
    plan: { blueprint },
    spot: { ...getCentre(column), elevation: 0 },
    finished: true,
  });

const walk = ({ player, made }, column, row) =>
  player.evaluate(
    async ([token, x, y]) => void (await canvas.scene.tokens.get(token).move({ x, y, action: "walk" })),
    [made.token, column * GRID_SIZE, row * GRID_SIZE],
  );

/** Walks the soldier straight at the row of the walls, from the side that it is on, and says where it must end. */
async function expectCrossing(table, column, { from, to }) {
  await walk(table, column, from === "north" ? WALL_ROW - 1 : WALL_ROW + 1);
  await walk(table, column, from === "north" ? WALL_ROW + 1 : WALL_ROW - 1);
  const readSide = (scene, [token, wallY]) => {
    const { y } = scene.tokens.get(token)._source;
    return ["north", "inside", "south"][Math.sign(y - wallY) + 1];
  };
  await expectForBoth(table, "The soldier's side", to, readSide, [table.made.token, WALL_ROW * GRID_SIZE]);
}

const expectWalls = (table, count) => expectForBoth(table, "Walls", count, (scene) => scene.walls.size);

async function meetPalisade(table) {
  table.made.palisade = await placeFinished(table.gm, "palisade", PALISADE_COLUMN - 1);
  await expectWalls(table, 4);
  await expectCrossing(table, PALISADE_COLUMN, { from: "north", to: "north" });
}

async function passGap(table) {
  await send(table.gm, "strikeWork", { work: table.made.palisade, at: getCentre(PALISADE_COLUMN), damage: 500 });
  await expectWalls(table, 8);
  await expectCrossing(table, PALISADE_COLUMN, { from: "north", to: "south" });
}

async function demolishPalisade(table) {
  await send(table.gm, "demolishWork", { work: table.made.palisade });
  await expectWalls(table, 0);
}

async function openGate(table) {
  const { OPEN, CLOSED } = await table.gm.evaluate(() => ({ ...CONST.WALL_DOOR_STATES }));
  const readDoors = (scene) => scene.walls.filter(({ door }) => door).map(({ ds }) => ds);
  await placeFinished(table.gm, "gate", GATE_COLUMN);
  await expectForBoth(table, "Doors", [CLOSED, CLOSED], readDoors);
  await expectCrossing(table, GATE_COLUMN, { from: "south", to: "south" });
  await table.player.evaluate(
    async (ds) => void (await canvas.scene.walls.find(({ door }) => door).update({ ds })),
    OPEN,
  );
  await expectForBoth(table, "Doors", [OPEN, OPEN], readDoors);
  await expectCrossing(table, GATE_COLUMN, { from: "south", to: "north" });
}

export const WALL_STEPS = {
  "A palisade gets walls, which stop the player's token": meetPalisade,
  "A fallen section lets the player's token through": passGap,
  "Demolishing the palisade deletes its walls": demolishPalisade,
  "A gate stops the player's token until the player opens its door": openGate,
};
