// The built module in many tabs of the practice table's core, in one process and in virtual time.
//
//   const table = createTable(seedWorld(system));
//   const [gm, alice] = await table.seat("gm", "alice");
//   await table.outcome(alice.send("finishWork", { work }));   // { id } or { code, message }
//
// No window is drawn. `network(message)` gives the extra delay of each copy of a socket message that arrives.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import Handlebars from "handlebars";
import { Window } from "happy-dom";
import { build } from "vite";
import { createClient } from "../table/client/client.js";
import { moduleFolder } from "../table/server.js";
import { idFor } from "../table/store/seed.js";
import { createStore, directTransport } from "../table/store/store.js";
import system from "../table/systems/generic.js";
import { createClock } from "./time.js";

export const CHANNEL = "module.dig-in";

/** One script with its chunks inside: each run of it is a fresh module, and loading a chunk takes no real time. */
async function scriptOf(entry) {
  const lib = { entry: resolve(entry), formats: ["iife"], name: "exported" };
  const [{ output }] = await build({
    configFile: false,
    logLevel: "error",
    build: { write: false, minify: false, lib },
  });
  return output[0].code;
}

const read = (path) => readFileSync(join(moduleFolder(), path), "utf8");
const manifest = JSON.parse(read("module.json"));
const translations = JSON.parse(read("lang/en.json"));
const script = await scriptOf(join(moduleFolder(), manifest.esmodules[0]));
const window = new Window();

/** For telling which entry a player's refused command would have written. */
export const { stableId } = new Function(`${await scriptOf("src/world/documents.ts")}; return exported`)();

/** A window that is shut as soon as it opens, or a dialog that is dismissed. */
class Unseen {
  rendered = false;
  element = window.document.createElement("div");
  static wait = async () => null;
  render() {
    return this.close();
  }
  async close() {
    return this;
  }
}

const compiled = new Map();

function run(globals) {
  const names = Object.keys(globals).join();
  if (!compiled.has(names)) compiled.set(names, new Function(names, script));
  compiled.get(names)(...Object.values(globals));
}

export function createTable(world, { latency = () => 1, network = () => [0], onWrite = () => {} } = {}) {
  const clock = createClock();
  const writes = [];
  const store = createStore(world, { channels: [CHANNEL], onWrite: (write) => (writes.push(write), onWrite(write)) });
  const errors = [];

  /** A connection keeps its order, as a WebSocket does. Only socket messages are held back, repeated or lost. */
  function carrierFor(tab) {
    const free = { up: 0, down: 0 };
    return (deliver, message, way) => {
      free[way] = Math.max(free[way], clock.now + latency(tab, message));
      for (const delay of message.kind === "socket" ? network(message) : [0]) {
        clock.at(free[way] + delay, () => tab.closed || deliver());
      }
    };
  }

  async function load(tab) {
    const transport = directTransport(store, idFor(tab.login), carrierFor(tab));
    tab.close = () => ((tab.closed = true), transport.close());
    const readText = async (path) => read(path.replace(`modules/${manifest.id}/`, ""));
    const client = await createClient({ transport, system, manifest, translations, Handlebars, readText });
    const { game, foundry, ui } = client.globals;
    foundry.applications.api = { ApplicationV2: Unseen, DialogV2: Unseen };
    ui.combat = new Unseen();
    client.install();
    run({
      ...client.globals,
      window,
      document: window.document,
      console: { ...console, error: (error) => errors.push(`${tab.login}: ${error?.stack ?? error}`) },
      setTimeout: (then, ms = 0, ...args) => clock.after(ms, () => tab.closed || then(...args)),
      clearTimeout: clock.cancel,
    });
    await client.start();
    const { api } = game.modules.get(manifest.id);
    const scene = game.scenes.active;
    const send = (name, args, id) => api.send(scene, name, args, id);
    Object.assign(tab, client.globals, { notices: client.env.notices, api, scene, send });
  }

  const table = {
    clock,
    world,
    writes,
    errors,
    /** The tab has its `api` once it has loaded. */
    open(login) {
      const tab = { login, closed: false };
      void load(tab);
      return tab;
    },
    async seat(...logins) {
      const tabs = logins.map(table.open);
      await clock.settle();
      return tabs;
    },
    /** How a command ended and how long that took, once the table is still. */
    async outcome(sent) {
      const began = clock.now;
      const ended = sent.then(
        (id) => ({ id, ms: clock.now - began }),
        ({ code, message }) => ({ code, message, ms: clock.now - began }),
      );
      await clock.settle();
      return ended;
    },
  };
  return table;
}

/** All that a tab's API says of its scene. */
export const viewOf = ({ api, scene }) => ({
  works: api.worksOf(scene),
  sitrep: api.sitrepOf(scene),
  requests: api.requestsOf(scene),
  cover: Object.fromEntries(scene.tokens.map((token) => [token.id, api.protectionOf(token)])),
});
