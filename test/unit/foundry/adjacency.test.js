import { describe, expect, test, vi } from "vitest";
import { areAdjacent } from "../../../src/foundry/grid.js";
import { createClient } from "../../table/client/client.js";
import { cornerAt } from "../../table/client/footprints.js";
import { idFor, seedWorld } from "../../table/store/seed.js";
import { createStore, directTransport } from "../../table/store/store.js";
import system from "../../table/systems/generic.js";

const SIZES = [0.5, 1, 2, 3, 4];
const AREA = Array.from({ length: 11 * 11 }, (_, at) => ({ i: 3 + Math.floor(at / 11), j: 3 + (at % 11) }));
const LINES = AREA.filter(({ i, j }) => i === 7 || j === 7 || i === j || i + j === 14);

/** A scene of 100-pixel spaces of 2 metres, and a maker of tokens centred as nearly as can be on a space or a point. */
async function sceneOf(options) {
  const store = createStore(seedWorld(system, options), { channels: [] });
  const client = await createClient({ system, transport: directTransport(store, idFor("gm")) });
  await client.start();
  const { game, TokenDocument } = client.globals;
  vi.stubGlobal("game", game);
  const scene = game.scenes.active;
  const token = (size, place, elevation = 0) => {
    const extent = { width: size, height: size };
    const corner = cornerAt(scene.grid, scene.grid.getCenterPoint(place), extent);
    return new TokenDocument({ name: "Token", ...corner, ...extent, elevation }, { parent: scene });
  };
  const centres = (one) => one.getOccupiedGridSpaceOffsets().map((offset) => scene.grid.getCenterPoint(offset));
  const pixels = (a, b) =>
    Math.min(...centres(a).flatMap((p) => centres(b).map((q) => Math.hypot(p.x - q.x, p.y - q.y))));
  return { token, pixels, adjacent: (a, b) => areAdjacent(scene, a, b) };
}

// `touching` is how far apart, in pixels, the centres of two neighbouring spaces can be. `rings` counts, by Size, the
// spaces around a token.
const [AROUND, CROSS, HEXES] = [
  { touching: 142, rings: [8, 8, 12, 16, 20] },
  { touching: 101, rings: [4, 4, 8, 12, 16] },
  { touching: 101, rings: [6, 6, 9, 12, 15] },
];

describe.each([
  { name: "hexes in rows", grid: "hex-rows", ...HEXES },
  { name: "hexes in columns", grid: "hex-columns", ...HEXES },
  { name: "squares whose diagonal is 1", diagonals: 0, ...AROUND },
  { name: "squares whose diagonal is √2", diagonals: 1, ...AROUND },
  { name: "squares whose diagonal is 1.5", diagonals: 2, ...AROUND },
  { name: "squares whose diagonal is 2", diagonals: 3, ...CROSS },
  { name: "squares whose diagonals are 1, 2, 1", diagonals: 4, ...AROUND },
  { name: "squares whose diagonals are 2, 1, 2", diagonals: 5, ...CROSS },
  { name: "squares with no diagonals", diagonals: 6, ...CROSS },
])("on $name", ({ grid, diagonals, touching, rings }) => {
  const MIDDLES = [7, 8].map((at) => ({ i: at, j: at }));

  test("every space that touches an objective is adjacent, and the next ring is not", async () => {
    const { token, pixels, adjacent } = await sceneOf({ grid, diagonals });
    const walkers = AREA.map((place) => token(1, place));
    for (const middle of MIDDLES) {
      const counts = SIZES.map((size) => token(size, middle)).map(
        (objective) => walkers.filter((walker) => pixels(objective, walker) > 0 && adjacent(walker, objective)).length,
      );
      expect(counts).toEqual(rings);
    }
  });

  test("tokens of any two Sizes are adjacent, from either side, just when their nearest spaces touch", async () => {
    const { token, pixels, adjacent } = await sceneOf({ grid, diagonals });
    const others = SIZES.flatMap((size) => LINES.map((place) => token(size, place)));
    for (const one of SIZES.map((size) => token(size, MIDDLES[0]))) {
      const wrong = others.filter((other) => {
        const touches = pixels(one, other) < touching;
        return adjacent(one, other) !== touches || adjacent(other, one) !== touches;
      });
      expect(wrong.map(({ x, y, width }) => ({ size: one.width, x, y, width }))).toEqual([]);
    }
  });
});

test("without a grid, tokens are adjacent while their edges are within half a space", async () => {
  const { token, adjacent } = await sceneOf({ grid: "gridless" });
  const pairs = SIZES.flatMap((a) => SIZES.map((b) => [a, b]));
  for (const [a, b] of pairs) {
    for (const angle of [0, 0.7, Math.PI / 2, 4]) {
      const at = (gap) => {
        const apart = (a + b) * 50 + gap;
        return token(b, { x: 1000 + apart * Math.cos(angle), y: 1000 + apart * Math.sin(angle) });
      };
      const one = token(a, { x: 1000, y: 1000 });
      expect([-20, 0, 48, 52, 100].map((gap) => adjacent(one, at(gap)))).toEqual([true, true, true, false, false]);
    }
  }
});

test.each(["square", "hex-rows", "gridless"])(
  "a whole space of air above the lower token is out of reach (%s)",
  async (grid) => {
    const { token, adjacent } = await sceneOf({ grid });
    const place = { x: 750, y: 750 };
    for (const [size, firstTooHigh] of [
      [0.5, 4],
      [1, 4],
      [2, 6],
      [4, 10],
    ]) {
      for (const ground of [0, -6, 0.7]) {
        const low = token(size, place, ground);
        const fliers = [0, firstTooHigh - 1, firstTooHigh].map((height) => token(3, place, ground + height));
        expect(fliers.map((flier) => adjacent(low, flier))).toEqual([true, true, false]);
        expect(fliers.map((flier) => adjacent(flier, low))).toEqual([true, true, false]);
      }
    }
  },
);
