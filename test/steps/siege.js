// Readings that the tests of walls, gates and sections share, for a table without its shell.
import { crosses } from "../../src/geometry/plane.js";
import { flagsOf } from "./stored-world.js";
import { artName } from "./works.js";

export const PALISADE = { blueprint: "palisade" };
export const GATE = { blueprint: "gate" };

/** Lists the stored walls that belong to works. */
export const workWallsOf = (world) => world.scenes[0].walls.filter((wall) => flagsOf(wall).part);

/** Lists those walls as "x0,y0,x1,y1", with the lesser end first. */
export const wallLinesOf = (world) =>
  workWallsOf(world)
    .map(({ c: [x0, y0, x1, y1] }) => (x0 < x1 || (x0 === x1 && y0 < y1) ? [x0, y0, x1, y1] : [x1, y1, x0, y0]).join())
    .sort();

/** Returns whether a work's wall, or a door of one that is not open, lies between two points. */
export const isWalledOff = (world, from, to) =>
  workWallsOf(world).some(
    ({ c: [x0, y0, x1, y1], ds }) =>
      ds !== 1 &&
      crosses(
        [
          { x: x0, y: y0 },
          { x: x1, y: y1 },
        ],
        [from, to],
      ),
  );

/** Lists the hit points of a work's sections, as the GM reads them. */
export const hpOf = ({ works }, id) =>
  works()
    .find((work) => work.id === id)
    .sections.map(({ hp }) => hp);

/** Lists the names of the pictures on the map that begin so, from west to east. */
export const picturesOf = (world, start) =>
  world.scenes[0].tiles
    .toSorted((a, b) => a.x - b.x)
    .map(artName)
    .filter((name) => name.startsWith(start));

export const placeOf = ({ token }, name) => [token(name).y / 100, token(name).x / 100];

/** Sends a command that must be refused, and returns the refusal's code. */
export const refusedWith = async ({ table }, tab, name, args) => (await table.outcome(tab.send(name, args))).code;
