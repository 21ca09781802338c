import { strict } from "./strict.js";

// prettier-ignore
const SHARED = {
  DOCUMENT_OWNERSHIP_LEVELS: { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 },
  GRID_TYPES: { GRIDLESS: 0, SQUARE: 1, HEXODDR: 2, HEXODDQ: 4 },
  GRID_DIAGONALS: { EQUIDISTANT: 0, EXACT: 1, APPROXIMATE: 2, RECTILINEAR: 3, ALTERNATING_1: 4, ALTERNATING_2: 5, ILLEGAL: 6 },
  REGION_VISIBILITY: { LAYER: 0, GAMEMASTER: 1, ALWAYS: 2 },
  TOKEN_DISPLAY_MODES: { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
  TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
  WALL_DOOR_STATES: { CLOSED: 0, OPEN: 1, LOCKED: 2 },
  WALL_DOOR_TYPES: { NONE: 0, DOOR: 1, SECRET: 2 },
};

const SENSE_TYPES = { NONE: 0, LIMITED: 10, NORMAL: 20, PROXIMITY: 30, DISTANCE: 40 };

export function createConstants(generation) {
  const all = { ...SHARED, [generation >= 14 ? "EDGE_SENSE_TYPES" : "WALL_SENSE_TYPES"]: SENSE_TYPES };
  const group = ([name, values]) => [name, strict(`CONST.${name}`, { ...values })];
  return strict("CONST", Object.fromEntries(Object.entries(all).map(group)));
}

export function createConfig(classes) {
  const status = (id, name, icon) => ({ id, name, img: `/art/${icon}/333333.svg` });
  const config = Object.fromEntries(Object.entries(classes).map(([type, documentClass]) => [type, { documentClass }]));
  const travelling = { walk: {}, crawl: {}, climb: {}, fly: {}, swim: {}, burrow: {}, jump: {} };
  config.Token.movement = { actions: { ...travelling, blink: { teleport: true }, displace: { teleport: true } } };
  return strict("CONFIG", {
    ...config,
    statusEffects: [status("dead", "Dead", "skull"), status("fly", "Flying", "feather")],
    specialStatusEffects: { DEFEATED: "dead", FLY: "fly" },
    /** Not Foundry's: how a system double shapes the table's sheets and tracker. */
    table: { sheet: { kind: "v2" }, combatantButton: null },
  });
}
