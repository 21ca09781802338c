// The store behind HTTP and a WebSocket, on loopback only, saved to a folder.
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { WebSocketServer } from "ws";
import { fileAt, loadSystem, systemIds } from "./files.js";
import { GRIDS, seedWorld } from "./store/seed.js";
import { createStore } from "./store/store.js";

const SAVE_AFTER_MS = 200;

/** An isolated page's clock ticks every 5 µs instead of every 100, which the benchmark needs. */
const ISOLATED = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };

export const moduleFolder = () => process.env.DIG_IN_DIST ?? "dist";

/** The options are those of `seedWorld`, with the id of a system double. */
export const newWorld = async ({ system = "generic", ...options }) => seedWorld(await loadSystem(system), options);

/** Without a `world`, it carries on with the one saved in `folder`, or else makes one. */
export async function startServer({ folder = ".table", port = 0, world, dist = moduleFolder() } = {}) {
  if (!existsSync(join(dist, "module.json"))) throw new Error(`There is no module in ${dist}. Run: npm run build`);
  const manifest = JSON.parse(readFileSync(join(dist, "module.json"), "utf8"));
  const file = join(folder, "world.json");
  let [store, saving, requests] = [null, null, 0];

  function save() {
    clearTimeout(saving);
    saving = null;
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${file}.new`, JSON.stringify(store.world));
    renameSync(`${file}.new`, file);
  }

  function use(next) {
    const channels = manifest.socket ? [`module.${manifest.id}`] : [];
    store = createStore(next, { channels, onWrite: () => (saving ??= setTimeout(save, SAVE_AFTER_MS)) });
    save();
  }

  async function describe() {
    const systems = await Promise.all(systemIds().map(loadSystem));
    const { users, system, generation, moduleOff, scenes } = store.world;
    const grid = Object.keys(GRIDS).find((name) => GRIDS[name] === scenes[0]?.grid.type);
    const choices = systems.map(({ id, variants }) => ({ id, variants }));
    return { manifest, users, system, generation, grid, moduleOff, systems: choices, grids: Object.keys(GRIDS) };
  }

  /** Only this machine's own pages at this address may use the table. */
  const isLocal = ({ headers: { host, origin } }) =>
    /^(127\.0\.0\.1|localhost):\d+$/.test(host) && (!origin || origin === `http://${host}`);

  /** A test may give the world `passwords`, by user name. They guard this page alone. */
  function admit({ name, password }) {
    const { users, passwords = {} } = store.world;
    const user = password === (passwords[name] ?? "") && users.find((one) => one.name === name);
    return { type: "application/json", body: JSON.stringify({ id: user?._id }) };
  }

  async function answer(request) {
    const path = decodeURIComponent(new URL(request.url, "http://127.0.0.1").pathname);
    if (path === "/join" && request.method === "POST") return admit(await json(request));
    if (path !== "/world") return fileAt(path, dist, manifest.id);
    if (request.method === "POST") {
      use(await newWorld(await json(request)));
      for (const socket of sockets.clients) socket.terminate();
    }
    return { type: "application/json", body: JSON.stringify(await describe()) };
  }

  const server = createServer((request, response) => {
    requests++;
    if (!isLocal(request)) return void response.writeHead(403).end();
    answer(request).then(
      ({ type, body }) => response.writeHead(200, { "content-type": type, ...ISOLATED }).end(body),
      () => response.writeHead(request.method === "GET" ? 404 : 400).end(),
    );
  });

  const sockets = new WebSocketServer({ noServer: true });
  server.on("upgrade", (request, stream, head) => {
    const userId = request.url.slice("/socket/".length);
    if (!isLocal(request) || !store.world.users.some(({ _id }) => _id === userId)) return void stream.destroy();
    sockets.handleUpgrade(request, stream, head, (socket) => {
      const connection = store.connect(userId, (message) => socket.send(JSON.stringify(message)));
      socket.on("message", (text) => connection.receive(JSON.parse(text)));
      socket.on("close", connection.close);
      socket.on("error", connection.close);
    });
  });

  world ??= existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : await newWorld({});
  await once(server.listen(port, "127.0.0.1"), "listening");
  use(world);

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    get store() {
      return store;
    },
    /** Grows with every request and message. */
    get traffic() {
      return requests + store.counts.messages;
    },
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
      save();
    },
  };
}
