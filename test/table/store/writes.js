// A write is `{action, type, parent, data}`: `parent` is a UUID or null, and `data` holds documents, updates or ids.
// The store and every client apply the same writes in the same order.
import { copy, merge } from "./data.js";
import { TYPES } from "./schema.js";

export const byId = (list, id) => list.find(({ _id }) => _id === id);

export function existing(list, type, id) {
  const found = byId(list, id);
  if (!found) throw new Error(`${type} "${id}" does not exist!`);
  return found;
}

/** The stored documents along a UUID, by type. An unlinked token's Actor is its delta. */
export function lineOf(world, uuid) {
  const line = { holder: world };
  for (const [, type, id] of (uuid ?? "").matchAll(/(\w+)\.(\w+)/g)) {
    line[type] = line.holder =
      type === "Actor" && line.Token ? line.Token.delta : existing(line.holder[TYPES[type].list], type, id);
  }
  return line;
}

/** The documents that a write is among. An unlinked token reads its base actor's items and effects until it changes them. */
export function listFor(world, { type, parent }) {
  const { holder, Token } = lineOf(world, parent);
  const { list } = TYPES[type];
  if (Token && type === "Actor") return [byId(world.actors, Token.actorId)];
  return holder[list] ?? (Token ? byId(world.actors, Token.actorId)[list] : []);
}

/** A change of padding keeps what is on a scene in place on its picture. On v13 the Regions are left behind. */
function keepOnPicture(scene, { padding = scene.padding }, generation) {
  const { width, height, grid, background } = scene;
  if (!background.src) return;
  const margin = (length, share) => Math.ceil((length * share) / grid.size) * grid.size;
  const [dx, dy] = [width, height].map((length) => margin(length, padding) - margin(length, scene.padding));
  const shifted = (points) => points.map((value, at) => value + (at % 2 === 0 ? dx : dy));
  const shift = (one) => (one.points ? { points: shifted(one.points) } : { x: one.x + dx, y: one.y + dy });
  const all = (list, change) => list.map((one) => ({ ...one, ...change(one) }));
  scene.tokens = all(scene.tokens, shift);
  scene.tiles = all(scene.tiles, shift);
  scene.walls = all(scene.walls, ({ c }) => ({ c: shifted(c) }));
  if (generation >= 14) scene.regions = all(scene.regions, ({ shapes }) => ({ shapes: all(shapes, shift) }));
}

export function apply(world, write) {
  const { action, type, parent, data } = write;
  if (type === "Setting") {
    for (const { key, value } of data) world.settings[key] = copy(value);
    return;
  }
  const { holder, Token } = lineOf(world, parent);
  if (Token && type === "Actor") {
    for (const changes of data) merge(Token.delta, changes);
    return;
  }
  const name = TYPES[type].list;
  const list = (holder[name] ??= copy(listFor(world, write)));
  for (const changes of action === "update" ? data : []) {
    if (type === "Scene" && "padding" in changes) keepOnPicture(byId(list, changes._id), changes, world.generation);
    merge(byId(list, changes._id), changes);
  }
  if (action === "delete") holder[name] = list.filter(({ _id }) => !data.includes(_id));
  if (action === "create") {
    for (const source of data) {
      const at = list.findIndex(({ _id }) => _id === source._id);
      list[at < 0 ? list.length : at] = copy(source);
    }
  }
}
