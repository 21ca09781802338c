// The ready world: two GMs, players, a farm to defend, and a second scene.
import { Grid } from "../client/grid.js";
import { cornerAt } from "../client/footprints.js";
import { complete, OWNER } from "./schema.js";

export const GRIDS = { square: 1, "hex-rows": 2, "hex-columns": 4, gridless: 0 };
export const PLAYERS = ["alice", "bob", "carol", "dave", "erin", "frank"];

/** The id of a seeded document: of a user by their login, and of a token, scene, Region or door by its name. */
export const idFor = (name) => name.replace(/\W/g, "").padEnd(16, "x").slice(-16);

const COLOURS = ["2f6fb0", "2b8a78", "7a55b5", "a8731a", "b04f86", "4d7f2a"];
const capitalised = (name) => name[0].toUpperCase() + name.slice(1);
const art = (icon, colour) => `/art/${icon}/${colour}.svg`;

/** On v14, a scene that is made from code has no level unless it is given one. */
const GROUND = { _id: "defaultLevel0000", name: "Level", elevation: { bottom: 0, top: 20 } };

const DOOR = { door: 1 };
const WINDOW = { sight: 0, light: 0 };
const WALLS = [
  ["north wall", [1000, 200, 1100, 200]],
  ["north window", [1100, 200, 1200, 200], WINDOW],
  ["north-east wall", [1200, 200, 1400, 200]],
  ["east wall", [1400, 200, 1400, 300]],
  ["east window", [1400, 300, 1400, 400], WINDOW],
  ["south-east wall", [1400, 400, 1400, 500]],
  ["south wall", [1400, 500, 1200, 500]],
  ["front door", [1200, 500, 1100, 500], DOOR],
  ["south-west wall", [1100, 500, 1000, 500]],
  ["west wall", [1000, 500, 1000, 400]],
  ["back door", [1000, 400, 1000, 300], DOOR],
  ["north-west wall", [1000, 300, 1000, 200]],
];

/** `system` is a double from systems/. There is a player for each of its PCs, unless `players` says otherwise. */
export function seedWorld(system, { variant, generation = 13, grid = "square", diagonals = 0, players } = {}) {
  if (!Object.hasOwn(GRIDS, grid)) throw new Error(`The grid is one of: ${Object.keys(GRIDS).join(", ")}.`);
  if (![13, 14].includes(generation)) throw new Error("The generation is 13 or 14.");
  variant ??= system.variants?.[0];
  if (variant && !system.variants?.includes(variant)) throw new Error(`${system.id} has no variant "${variant}".`);
  // A release of a game system may need v14, and then gets it.
  if (system.needsV14?.includes(variant)) generation = 14;
  const cast = system.actors({ variant });
  const logins = PLAYERS.slice(0, players ?? Math.max(2, cast.pcs.length));

  const pcs = logins.map((login, at) => {
    const pc = cast.pcs[at % cast.pcs.length];
    const own = at < cast.pcs.length ? pc : { ...pc, _id: idFor(`pc${at}`), name: `${pc.name} II` };
    const ownership = { default: 0, [idFor(login)]: OWNER };
    return { _id: idFor(`pc${at}`), ...own, img: art("person-rifle", COLOURS[at]), ownership };
  });
  const ally = {
    _id: idFor("ally"),
    prototypeToken: { disposition: 1 },
    ...cast.ally,
    img: art("person-military-rifle", "5d6b3c"),
  };
  const enemy = { _id: idFor("enemy"), ...cast.enemy, img: art("skull", "9c2f2a") };
  // An actor that a PC's data points at, as a mech's does at its pilot, has the same owner.
  const extra = (cast.extra ?? []).map((actor, at) => {
    const { ownership } = pcs.find((pc) => actor._id && JSON.stringify(pc).includes(actor._id)) ?? {};
    return { _id: idFor(`extra${at}`), ...(ownership && { ownership }), ...actor };
  });

  const gridData = { type: GRIDS[grid], size: 100, distance: 2, units: "m", ...system.grid };
  const spaces = new Grid(gridData);
  const token = (actor, name, column, row, data) => {
    const { width = 1, height = width, flags = {} } = actor.prototypeToken ?? {};
    const centre = spaces.isGridless
      ? { x: column * 100 + 50, y: row * 100 + 50 }
      : spaces.getCenterPoint({ i: row, j: column });
    const corner = cornerAt(spaces, centre, { width, height });
    const look = { texture: { src: actor.img }, displayName: 30 };
    return { _id: idFor(name), name, actorId: actor._id, ...corner, width, height, flags, ...look, ...data };
  };
  const linked = { actorLink: true, disposition: 1 };
  const scene = {
    width: 2000,
    height: 1200,
    padding: 0,
    grid: gridData,
    ...(generation >= 14 && { levels: [GROUND] }),
  };
  const farm = {
    ...scene,
    _id: idFor("Farm"),
    name: "Farm",
    active: true,
    background: { src: "/table/shell/farm.svg" },
    tokens: [
      ...pcs.map((pc, at) => token(pc, pc.name, 2 + 2 * Math.floor(at / 4), 2 + 2 * (at % 4), linked)),
      ...[1, 2, 3, 4, 5].map((n) => token(ally, `${ally.name} ${n}`, n + 1, 10, { disposition: 1 })),
      ...[1, 2, 3, 4].map((n) => token(enemy, `${enemy.name} ${n}`, 17, 1 + 2 * n)),
    ],
    walls: WALLS.map(([name, c, kind]) => ({ _id: idFor(name), c, ...kind })),
    regions: [
      {
        _id: idFor("Farmhouse"),
        name: "Farmhouse",
        color: "#d9a441",
        shapes: [{ type: "rectangle", x: 1000, y: 200, width: 400, height: 300 }],
      },
    ],
  };
  const camp = { ...scene, _id: idFor("Camp"), name: "Camp", tokens: [token(pcs[0], pcs[0].name, 9, 5, linked)] };
  const users = [
    { _id: idFor("gm"), name: "Gamemaster", role: 4 },
    { _id: idFor("gm2"), name: "Assistant GM", role: 3 },
    ...logins.map((login, at) => ({ _id: idFor(login), name: capitalised(login), character: pcs[at]._id })),
  ];
  const all = (type, list) => list.map((data) => complete(type, data, generation));
  return {
    generation,
    system: { id: system.id, variant },
    settings: { "core.time": 0, "core.gridDiagonals": diagonals },
    users: all("User", users),
    actors: all("Actor", [...pcs, ally, enemy, ...extra]),
    scenes: all("Scene", [farm, camp]),
    combats: [],
    messages: [],
    journal: [],
  };
}
