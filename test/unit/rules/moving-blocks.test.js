import { describe, expect, test } from "vitest";
import { listNearbyPositions, moveOntoCells } from "../../../src/rules/sitrep/moving-blocks.js";

const MAP = { columns: 12, rows: 9 };
const block = (column, row, columns = 3, rows = 2) => ({ column, row, columns, rows });
const toCells = (pairs) => pairs.map(([column, row]) => ({ column, row }));
const toText = ({ column, row }) => `${column},${row}`;

describe("the positions near a block", () => {
  test("come nearest first", () => {
    const positions = listNearbyPositions(block(5, 3), MAP, 1);
    expect(positions[0]).toEqual(block(5, 3));
    expect(positions.map(toText).join(" ")).toBe("5,3 5,2 4,3 6,3 5,4 4,2 6,2 4,4 6,4");
  });

  test("are wholly on the map", () => {
    const listAround = (corner) => listNearbyPositions(corner, MAP, 1).map(toText).join(" ");
    expect([block(0, 0), block(9, 7)].map(listAround)).toEqual(["0,0 1,0 0,1 1,1", "9,7 9,6 8,7 8,6"]);
  });

  test("are none if the block is larger than the map", () => {
    expect(listNearbyPositions(block(0, 0, 14, 2), MAP, 3)).toEqual([]);
  });
});

describe("a block that is moved onto cells", () => {
  const move = (pairs, avoided = [], moved = block(0, 0, 3, 3)) =>
    toText(moveOntoCells(moved, MAP, toCells(pairs), avoided));

  test("stays where it is if there are none, or if none is on the map", () => {
    const start = block(4, 4);
    expect([
      move([], [], start),
      move(
        [
          [-5, 4],
          [20, 4],
        ],
        [],
        start,
      ),
    ]).toEqual(["4,4", "4,4"]);
  });

  test("has a single cell in its middle", () => {
    expect([move([[6, 4]]), move([[6, 4]], [], block(0, 0, 5, 1)), move([[6, 4]], [], block(0, 0, 1, 5))]).toEqual([
      "5,3",
      "4,4",
      "6,2",
    ]);
  });

  test("stays on the map", () => {
    expect([move([[0, 0]], [], block(5, 5, 3, 3)), move([[11, 8]])]).toEqual(["0,0", "9,6"]);
  });

  test("covers as many cells as it can, wherever they are", () => {
    expect(
      move([
        [1, 1],
        [7, 4],
        [9, 6],
      ]),
    ).toBe("7,4");
    expect(
      move([
        [1, 1],
        [3, 3],
        [9, 6],
      ]),
    ).toBe("1,1");
  });

  test("cannot cover two cells that are its own length apart", () => {
    expect([
      move([
        [4, 4],
        [7, 4],
      ]),
      move([
        [4, 2],
        [4, 5],
      ]),
    ]).toEqual(["3,3", "3,1"]);
  });

  test.each([
    ["left", block(0, 0, 6, 9), "6,3"],
    ["right", block(7, 0, 5, 9), "4,3"],
    ["top", block(0, 0, 12, 4), "5,4"],
    ["bottom", block(0, 5, 12, 4), "5,2"],
  ])("keeps clear of a block to avoid at the %s", (_side, avoided, position) => {
    expect(move([[6, 4]], [avoided])).toBe(position);
  });

  test("overlaps the blocks to avoid as little as it can, but covers its cells first", () => {
    expect(move([[6, 4]], [block(0, 0, 7, 5)])).toBe("6,4");
    expect(move([[6, 4]], [block(6, 4, 6, 5)])).toBe("4,2");
    expect(
      move(
        [
          [1, 1],
          [7, 4],
          [8, 4],
        ],
        [block(5, 0, 7, 9)],
      ),
    ).toBe("6,3");
  });
});
