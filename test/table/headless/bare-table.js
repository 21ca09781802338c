// The headless table without its shell, for tests of commands and storage, and for the simulation's nine tabs.
//
//   const table = createTable(seedWorld(system));
//   const [gm, alice] = await table.seat("gm", "alice");
//   await table.outcome(alice.send("finishWork", { work }));   // { id } or { code, message }
//
// No window is drawn. `network(message)` gives the extra delay of each copy of a socket message that arrives, and
// `onReady(api)` runs in each tab as another module's listener would.
import { Window } from "happy-dom";
import { createClient } from "../client/client.js";
import { idFor } from "../store/seed.js";
import { createStore } from "../store/store.js";
import system from "../systems/generic.js";
import { buildIn } from "./build.js";
import { createClock } from "./clock.js";
import { connect } from "./connection.js";
import { SharedHandlebars as Handlebars } from "./templates.js";

export const CHANNEL = "module.dig-in";

const CURRENT = await buildIn();
const window = new Window();

// No event is sent at this table, and a listener on the shared window would keep its tab in memory for good.
for (const target of [window, window.document]) target.addEventListener = () => {};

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

function run(build, globals) {
  const names = Object.keys(globals).join();
  const byNames = compiled.get(build) ?? new Map();
  if (!byNames.has(names)) byNames.set(names, new Function(names, build.script));
  compiled.set(build, byNames);
  byNames.get(names)(...Object.values(globals));
}

/** Runs a second copy of the module over a tab's documents. The copy hears no hook, and starts with empty caches. */
function loadUncachedApi(build, globals) {
  const module = {};
  const ignore = () => {};
  const { game } = globals;
  const settings = { get: (...key) => game.settings.get(...key), register: ignore, registerMenu: ignore };
  const replaced = { modules: { get: () => module }, settings };
  run(build, {
    ...globals,
    game: new Proxy(game, { get: (_, key) => replaced[key] ?? game[key] }),
    Hooks: { on: ignore, once: (hook, listener) => hook === "init" && listener() },
    document: { addEventListener: ignore, createElement: (tag) => window.document.createElement(tag) },
  });
  return module.api;
}

export function createTable(
  world,
  { latency = () => 1, network = () => [0], onWrite = () => {}, onReady = () => {}, build = CURRENT } = {},
) {
  const { manifest, translations, readText } = build;
  const clock = createClock();
  const writes = [];
  const store = createStore(world, { channels: [CHANNEL], onWrite: (write) => (writes.push(write), onWrite(write)) });
  const errors = [];

  async function load(tab) {
    const transport = connect(store, idFor(tab.login), { clock, latency: (message) => latency(tab, message), network });
    tab.close = () => ((tab.closed = true), transport.close());
    const client = await createClient({ transport, system, manifest, translations, Handlebars, readText });
    const { game, foundry, ui } = client.globals;
    foundry.applications.api = { ApplicationV2: Unseen, DialogV2: Unseen };
    ui.combat = new Unseen();
    client.install();
    const globals = {
      ...client.globals,
      window,
      document: window.document,
      console: { ...console, error: (error) => errors.push(`${tab.login}: ${error?.stack ?? error}`) },
      setTimeout: (then, ms = 0, ...args) => clock.after(ms, () => tab.closed || then(...args)),
      clearTimeout: clock.cancel,
    };
    run(build, globals);
    client.globals.Hooks.once("dig-in.ready", onReady);
    await client.start();
    const { api } = game.modules.get(manifest.id);
    const scene = game.scenes.active;
    const send = (name, args, id) => api.send(scene, name, args, id);
    const uncachedApi = () => loadUncachedApi(build, globals);
    Object.assign(tab, client.globals, { env: client.env, notices: client.env.notices, api, scene, send, uncachedApi });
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
  preparation: api.preparationOf?.(scene) ?? null,
  cover: Object.fromEntries(scene.tokens.map((token) => [token.id, api.protectionOf(token)])),
});

/** Picks the figures that the GM and the players must agree on. */
export const pickPublicPart = ({ works, sitrep }) => ({
  works: works
    .filter(({ side, hidden }) => side === "pc" && !hidden)
    .map(({ id, plan, built, condition, progress }) => ({ id, plan, built, condition, pool: progress?.pool })),
  sitrep: sitrep && [sitrep.round, sitrep.score, sitrep.enemyScore, sitrep.rate, sitrep.outcome],
});

export const publicViewOf = (tab) => pickPublicPart(viewOf(tab));
