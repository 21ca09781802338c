// The server's side of the table, with no transport: documents, permissions, broadcasts and the socket relay.
import { copy, randomID } from "./data.js";
import { isGM, may } from "./permissions.js";
import { check, complete, OWNER } from "./schema.js";
import { apply, byId, existing, listFor } from "./writes.js";

/** Fills in what the server decides, and throws if any part of the write is at fault: a batch fails whole. */
function admit(world, user, write) {
  const { action, type, parent, options } = write;
  const list = type === "Setting" ? null : listFor(world, write);
  const taken = new Set();
  const data = write.data.map((entry) => {
    if (!list) return entry;
    if (action !== "create") {
      existing(list, type, entry._id ?? entry);
      if (action === "update") check(type, entry, world.generation);
      return entry;
    }
    const _id = (options.keepId && entry._id) || randomID();
    // A top-level document with a used id replaces the old one without a word.
    if (parent && (byId(list, _id) || taken.has(_id))) {
      throw new Error(`The _id [${_id}] already exists within the parent collection: ${parent}`);
    }
    taken.add(_id);
    const source = complete(type, { ...entry, _id }, world.generation);
    if (source.ownership && !isGM(user)) source.ownership[user._id] = OWNER;
    return source;
  });
  if (!data.every((entry) => may(world, user, write, entry))) {
    throw new Error(`User ${user.name} lacks permission to ${action} ${type}.`);
  }
  return { ...write, data, id: randomID(), userId: user._id };
}

/** `channels` are the socket channels that manifests ask for: an emit on any other vanishes. */
export function createStore(world, { channels = [], onWrite = () => {} } = {}) {
  const connections = new Set();
  const viewedScenes = new Map();
  const counts = { writes: 0, messages: 0 };
  const activeUsers = () => [...new Set([...connections].map(({ userId }) => userId))];
  const others = (connection) => [...connections].filter((other) => other !== connection);

  function announceView(connection, sceneId) {
    const { userId } = connection;
    viewedScenes.set(userId, sceneId);
    for (const to of others(connection)) to.send({ kind: "view", userId, sceneId });
  }

  function handleWrite(connection, user, { ref, write }) {
    let admitted;
    try {
      admitted = admit(world, user, write);
    } catch (error) {
      return connection.send({ kind: "refused", ref, reason: error.message });
    }
    apply(world, admitted);
    counts.writes++;
    onWrite(admitted);
    for (const to of connections) to.send({ kind: "write", write: admitted, ...(to === connection && { ref }) });
  }

  /** One tab of one user. `deliver` is given each message for it, and must not answer in the same tick. */
  function connect(userId, deliver) {
    const user = existing(world.users, "User", userId);
    const connection = { userId, send: (message) => deliver(copy(message)) };
    const announce = (active) => others(connection).forEach((to) => to.send({ kind: "presence", userId, active }));
    if (!activeUsers().includes(userId)) announce(true);
    connections.add(connection);
    connection.send({ kind: "hello", world, userId, active: activeUsers(), viewedScenes: [...viewedScenes] });
    return {
      receive(message) {
        if (!connections.has(connection)) return;
        if (message.kind === "view") return announceView(connection, message.sceneId);
        if (message.kind === "ping") return connection.send({ kind: "pong", ref: message.ref });
        counts.messages++;
        if (message.kind === "write") return handleWrite(connection, user, copy(message));
        const { channel, payload, recipients } = message;
        if (!channels.includes(channel)) return;
        for (const to of others(connection)) {
          if (!recipients || recipients.includes(to.userId)) to.send({ kind: "socket", channel, payload, userId });
        }
      },
      close() {
        if (!connections.delete(connection) || activeUsers().includes(userId)) return;
        announceView(connection, null);
        announce(false);
      },
    };
  }

  return { world, counts, connect };
}

/** A transport for a client in the store's own process. `carry` may delay a delivery, or drop it by never calling it. */
export function directTransport(store, userId, carry = (deliver) => queueMicrotask(deliver)) {
  let connection;
  return {
    open(listener) {
      connection = store.connect(userId, (message) => carry(() => listener(message), message, "down"));
    },
    send: (message) => carry(() => connection.receive(message), message, "up"),
    close: () => connection.close(),
  };
}
