// The documents that the table has, and their fields. A write to any other field is refused.
import { copy, isPlain, merge, randomID } from "./data.js";

export const OWNER = 3;
const PORTRAIT = "/art/user/70757a.svg";
const ownership = { default: 0 };

/** An object with defaults takes only their keys; an empty one takes any. `v14` holds the fields that v13 lacks. */
// prettier-ignore
export const TYPES = {
  User: { list: "users", fields: { name: "", role: 1, character: null, color: "#cc7832" } },
  Actor: { list: "actors", holds: ["Item", "ActiveEffect"],
    fields: { name: "", type: "base", img: PORTRAIT, system: {}, prototypeToken: {}, ownership,
      _stats: { compendiumSource: null } } },
  Item: { list: "items", fields: { name: "", type: "base", img: null, system: {} } },
  ActiveEffect: { list: "effects", fields: { name: "", img: null, statuses: [], disabled: false }, v14: { showIcon: 1 } },
  Scene: { list: "scenes", holds: ["Token", "Tile", "Region", "Wall", "MeasuredTemplate"],
    fields: { name: "", active: false, navigation: true, width: 4000, height: 3000, padding: 0.25, tokenVision: true,
      background: { src: null }, grid: { type: 1, size: 100, distance: 1, units: "" }, ownership },
    v14: { levels: [] } },
  Token: { list: "tokens",
    fields: { name: "", x: 0, y: 0, elevation: 0, width: 1, height: 1, shape: 4, rotation: 0, sort: 0, hidden: false,
      locked: false, actorId: null, actorLink: false, delta: {}, disposition: -1, displayName: 0,
      texture: { src: PORTRAIT }, movementAction: null },
    v14: { depth: 1, level: "defaultLevel0000" } },
  Tile: { list: "tiles",
    fields: { x: 0, y: 0, width: 0, height: 0, rotation: 0, sort: 0, elevation: 0, alpha: 1, hidden: false,
      locked: false, texture: { src: null } },
    v14: { levels: [] } },
  Region: { list: "regions", holds: ["RegionBehavior"],
    fields: { name: "", color: "#8899aa", shapes: [], elevation: { bottom: null, top: null }, visibility: 0, locked: false },
    v14: { levels: [], ownership, elevation: { bottom: null, top: null, topInclusive: false } } },
  MeasuredTemplate: { list: "templates", fields: { t: "circle", x: 0, y: 0, distance: 0 } },
  RegionBehavior: { list: "behaviors", fields: { name: "", type: "", system: {}, disabled: false } },
  Wall: { list: "walls", fields: { c: [], move: 20, sight: 20, light: 20, sound: 20, door: 0, ds: 0 },
    v14: { levels: [] } },
  Combat: { list: "combats", holds: ["Combatant"], fields: { scene: null, active: false, round: 0, turn: null, system: {} } },
  Combatant: { list: "combatants",
    fields: { tokenId: null, sceneId: null, actorId: null, initiative: null, hidden: false, defeated: false, system: {} } },
  JournalEntry: { list: "journal", holds: ["JournalEntryPage"],
    fields: { name: "", ownership } },
  JournalEntryPage: { list: "pages",
    fields: { name: "", type: "text", text: { content: "", format: 1 } } },
  ChatMessage: { list: "messages",
    fields: { author: null, content: "", flavor: "", whisper: [], blind: false, rolls: [], sound: null, timestamp: 0,
      speaker: { alias: null, actor: null, token: null, scene: null }, system: {} } },
};

export const TOP_LEVEL = ["User", "Actor", "Scene", "Combat", "ChatMessage", "JournalEntry"];
const NAMED = ["User", "Actor", "Item", "ActiveEffect", "Scene", "Region", "JournalEntry", "JournalEntryPage"];
const WHOLE_NUMBERS = { Token: ["x", "y"], Tile: ["x", "y"], Combat: ["round"] };
const SHAPES = ["rectangle", "polygon", "ellipse", "circle"];

export function fieldsOf(type, generation) {
  if (!Object.hasOwn(TYPES, type)) throw new Error(`The practice table has no ${type} documents.`);
  return { _id: null, flags: {}, ...TYPES[type].fields, ...(generation >= 14 && TYPES[type].v14) };
}

function checkFields(fields, data, path) {
  for (const [written, value] of Object.entries(data)) {
    const key = written.replace(/^[-=]=/, "");
    if (!Object.hasOwn(fields, key)) throw new Error(`The practice table has no field ${path}.${key}.`);
    const usual = fields[key];
    const kind = (of) => (Array.isArray(of) ? "array" : of === null ? "null" : typeof of);
    if (key === "levels" && value === null) continue;
    if (usual !== null && kind(usual) !== kind(value)) throw new Error(`${path}.${key} cannot be ${kind(value)}.`);
    const closed = isPlain(usual) && Object.keys(usual).length > 0 && key !== "ownership";
    if (closed) checkFields(usual, value, `${path}.${key}`);
  }
}

/** Throws unless `data`, whole or an update, fits its type. Rounds what Foundry stores as whole numbers. */
export function check(type, data, generation) {
  checkFields(fieldsOf(type, generation), data, type);
  if (data._id && !/^[A-Za-z0-9]{16}$/.test(data._id)) throw new Error(`"${data._id}" is not a 16-character id.`);
  if (NAMED.includes(type) && data.name?.trim() === "") throw new Error(`${type}.name may not be blank.`);
  if (data.shapes?.some((shape) => !SHAPES.includes(shape.type))) throw new Error("Unknown Region shape.");
  for (const key of WHOLE_NUMBERS[type] ?? []) if (key in data) data[key] = Math.round(data[key]);
}

/** A whole document from the data given, with those that it holds. */
export function complete(type, data, generation) {
  const source = copy(fieldsOf(type, generation));
  const own = { ...data };
  const held = {};
  for (const inner of TYPES[type].holds ?? []) {
    const { list } = TYPES[inner];
    held[list] = (own[list] ?? []).map((one) => complete(inner, { ...one, _id: one._id ?? randomID() }, generation));
    delete own[list];
  }
  check(type, merge(source, own), generation);
  return { ...source, ...held };
}
