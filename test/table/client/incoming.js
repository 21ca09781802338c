// Takes a write from the store into this client's documents, then fires Foundry's hooks for it.
import { copy, withDeleteOperators } from "../store/data.js";
import { TYPES } from "../store/schema.js";
import { apply, listFor } from "../store/writes.js";

const FRAMES = 6;
const FRAME_MS = 25;

function placeOf(token) {
  const { x, y, elevation, width, height, shape } = token;
  return { x, y, elevation, width, height, shape, ...("level" in token && { level: token.level }) };
}

/** On the viewed scene, a token's own `x`, `y` and `level` reach those of `_source` only when its animation ends. */
function animate(env, token, from) {
  const [to, turn] = [placeOf(token._source), {}];
  env.animations.set(token, turn);
  const frame = (number) => {
    if (env.animations.get(token) !== turn) return;
    for (const axis of ["x", "y"]) token[axis] = to[axis] - (to[axis] - from[axis]) * (1 - number / FRAMES);
    if ("level" in to) token.level = (number < FRAMES ? from : to).level;
    if (number < FRAMES) setTimeout(frame, FRAME_MS, number + 1);
    else env.animations.delete(token);
    if (number > 0) env.shell.animated(token);
  };
  frame(0);
}

function movementOf({ id, options }, token, origin) {
  const destination = placeOf(token._source);
  const action = token.movementAction ?? "walk";
  const waypoints = (options.movement?.[token.id]?.waypoints ?? options.waypoints ?? [{}]).map((waypoint) => ({
    ...destination,
    action,
    ...waypoint,
  }));
  return { id, origin, destination, passed: { waypoints }, pending: { waypoints: [] } };
}

function takeSettings(env, write) {
  const then = env.game.time.worldTime;
  apply(env.world, write);
  for (const { key, value } of write.data) {
    if (key === "core.time") env.Hooks.callAll("updateWorldTime", value, value - then, {}, write.userId);
    env.game.settings.settings.get(key)?.onChange?.(value);
  }
  return [];
}

/** Brings the documents that a write touched into line with the stored data. */
function reread(env, write, parent, updated) {
  const token = [parent, parent?.parent].find((document) => document?.documentName === "Token");
  if (token) return token.prepareData();
  if (write.action === "update") for (const document of updated) document._read(document._source);
  else (parent ?? env.game)[TYPES[write.type].list]._follow(listFor(env.world, write));
  const actors = write.type === "Actor" ? updated : parent?.documentName === "Actor" ? [parent] : [];
  for (const actor of actors) {
    if (actor === parent) actor._read(actor._source);
    const copies = env.game.scenes.contents.flatMap(({ tokens }) => tokens.filter((one) => one.actorId === actor.id));
    for (const one of copies) env.afterReading(() => one.prepareData());
  }
}

export function take(env, write) {
  const { action, type, data, options, userId } = write;
  if (type === "Setting") return takeSettings(env, write);
  const parent = write.parent && env.fromUuidSync(write.parent);
  const find = () => data.map((entry) => env.find(type, parent, entry._id ?? entry));
  const before = action === "create" ? [] : find();
  const moves = (type === "Token" && action === "update" ? before : [])
    .filter((_, at) => ["x", "y", "elevation", "level"].some((key) => key in data[at]))
    .map((token) => ({ token, origin: placeOf(token._source), shown: placeOf(token) }));

  env.history.note(write, parent, before);
  apply(env.world, write);
  env.reading(() => reread(env, write, parent, before));
  for (const { token, shown } of moves) if (parent.isView && options.animate !== false) animate(env, token, shown);

  const documents = action === "create" ? find() : before;
  env.shell.written(write, documents);
  documents.forEach((document, at) => {
    const changed = action === "update" ? [(env.generation >= 14 ? withDeleteOperators : copy)(data[at])] : [];
    env.Hooks.callAll(`${action}${type}`, document, ...changed, { ...options, parent }, userId);
  });
  for (const { token, origin } of moves) {
    env.Hooks.callAll("moveToken", token, movementOf(write, token, origin), options, env.game.users.get(userId));
  }
  return documents;
}
