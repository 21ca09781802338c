import { OWNER } from "./schema.js";
import { byId, lineOf, listFor } from "./writes.js";

export const isGM = (user) => user.role >= 3;

export const levelOf = (user, { ownership }) => (isGM(user) ? OWNER : (ownership[user._id] ?? ownership.default));

const LOCKED = 2;

/** Whether a user may write one entry of a write's data. */
export function may(world, user, write, entry) {
  if (isGM(user)) return true;
  const { action, type, parent } = write;
  if (type === "Setting") return false;
  const ownsActor = (id) => world.actors.some((actor) => actor._id === id && levelOf(user, actor) === OWNER);
  const line = lineOf(world, parent);
  if (line.Token || line.Actor) return ownsActor(line.Token?.actorId ?? line.Actor._id);

  if (action === "create") {
    if (type === "MeasuredTemplate") return true;
    if (type === "Region") return world.generation >= 14 && entry.behaviors.length === 0;
    return type === "ChatMessage" && entry.author === user._id;
  }
  const stored = byId(listFor(world, write), entry._id ?? entry);
  if (type === "ChatMessage") return stored.author === user._id;
  if (type === "Region") return world.generation >= 14 && levelOf(user, stored) === OWNER;
  // Anyone owns a token that has no actor.
  if (type === "Token") return ownsActor(stored.actorId) || !byId(world.actors, stored.actorId);
  if (action === "delete") return false;

  const only = (...keys) => Object.keys(entry).every((key) => key === "_id" || keys.includes(key));
  switch (type) {
    case "User":
      return stored._id === user._id && only("flags", "character");
    case "Actor":
      return ownsActor(stored._id) && !entry.ownership;
    case "Wall":
      return only("ds") && stored.door === 1 && stored.ds !== LOCKED && entry.ds !== LOCKED;
    case "Combat":
      return only("round", "turn") && stored.combatants.some(({ actorId }) => ownsActor(actorId));
    case "Combatant":
      return ownsActor(stored.actorId) && only("initiative", "defeated", "flags", "system");
    default:
      return false;
  }
}
