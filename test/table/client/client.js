// One client of the table, with no DOM: it runs in a browser tab, or many times over in one Node process.
//
//   const client = await createClient({ transport, system, manifest, translations });
//   // Put client.globals where the module will see them, load the module's script, then:
//   await client.start();
//
// A transport is `{ open(listener), send(message) }`; store/store.js has one for a client in the store's process.
import { createCompendia, isCompendiumUuid } from "./compendia.js";
import { copy, DELETE, randomID } from "../store/data.js";
import { TOP_LEVEL, TYPES } from "../store/schema.js";
import { defineCombatDocuments } from "./combat-documents.js";
import { createConfig, createConstants } from "./constants.js";
import { defineDocument } from "./document.js";
import { createGame } from "./game.js";
import { createHistory } from "./history.js";
import { createHooks } from "./hooks.js";
import { take } from "./incoming.js";
import { defineRoll } from "./roll.js";
import { defineSceneDocuments } from "./scene-documents.js";
import { strict } from "./strict.js";
import { createTemplates } from "./templates.js";
import { defineWorldDocuments } from "./world-documents.js";

const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };
const escapeHTML = (text) => String(text).replace(/[&<>"']/g, (character) => ENTITIES[character]);

export function memoryStorage() {
  const items = new Map();
  return { getItem: (key) => items.get(key), setItem: (key, value) => items.set(key, value) };
}

function defineClasses(env) {
  const Document = defineDocument(env);
  const plain = (documentName) => Object.assign(class extends Document {}, { documentName });
  return {
    RegionBehavior: plain("RegionBehavior"),
    MeasuredTemplate: plain("MeasuredTemplate"),
    JournalEntry: plain("JournalEntry"),
    JournalEntryPage: plain("JournalEntryPage"),
    ...defineWorldDocuments(env, Document),
    ...defineSceneDocuments(env, Document),
    ...defineCombatDocuments(env, Document),
  };
}

/** The state that a client's parts share. A browser's shell replaces the members of `shell`. */
function createEnv({ world, userId, active, viewedScenes }, random) {
  const nothing = () => {};
  let unprepared = null;
  const env = {
    ...{ world, userId, random, generation: world.generation, active: new Set(active) },
    viewedScenes: new Map(viewedScenes),
    ...{
      dice: [],
      builtActors: [],
      ignoresWalls: false,
      listeners: [],
      animations: new Map(),
      notices: [],
      unfinished: new Set(),
    },
    shell: { view: nothing, written: nothing, animated: nothing, notify: nothing, copy: nothing, sheetOf: nothing },
    canvas: strict("canvas", {
      ready: false,
      scene: null,
      tokens: undefined,
      // The table has no light and no vision, so every point is in view.
      visibility: strict("canvas.visibility", { testVisibility: () => true }),
    }),
    Hooks: createHooks(),
    CONST: createConstants(world.generation),
    /** Documents are prepared once all those of a load or a write have their fields. */
    reading(read) {
      const queue = (unprepared = []);
      read();
      unprepared = null;
      for (const prepare of queue) prepare();
    },
    afterReading: (prepare) => (unprepared ? unprepared.push(prepare) : prepare()),
    find: (type, parent, id) =>
      type === "Actor" && parent ? parent.actor : (parent ?? env.game)[TYPES[type].list].get(id),
    fromUuidSync(uuid) {
      if (isCompendiumUuid(uuid)) return env.compendia.findIndexEntry(uuid);
      const steps = [...String(uuid).matchAll(/(\w+)\.(\w+)/g)];
      const step = (at, [, type, id]) => (at === null || !TYPES[type] ? null : (env.find(type, at, id) ?? null));
      return steps.reduce(step, undefined) ?? null;
    },
    flagScope(scope) {
      if (["core", "world", world.system.id].includes(scope) || env.game.modules.get(scope)?.active) return scope;
      throw new Error(`Flag scope "${scope}" is not valid or not currently active.`);
    },
    /** Notes work in progress, for tests that wait until the table is still. */
    track(promise) {
      const done = () => env.unfinished.delete(promise);
      env.unfinished.add(promise);
      promise.then(done, done);
      return promise;
    },
  };
  return env;
}

function createCollections(env) {
  const { game, world } = env;
  for (const type of TOP_LEVEL) game[TYPES[type].list] = env.collectionOf(type, null);
  game.packs = env.compendia.packs;
  game.actors.importFromCompendium = env.compendia.importActor;
  const getter = (object, name, get) => Object.defineProperty(object, name, { get });
  getter(game.scenes, "active", () => game.scenes.find(({ active }) => active));
  getter(game.scenes, "viewed", () => env.canvas.scene ?? undefined);
  getter(game.users, "activeGM", () => {
    const online = game.users.filter(({ active, isGM }) => active && isGM);
    return online.sort((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1))[0] ?? null;
  });
  env.reading(() => TOP_LEVEL.forEach((type) => game[TYPES[type].list]._follow((world[TYPES[type].list] ??= []))));
}

function createGlobals(env, classes, templates) {
  const { game, Hooks, CONFIG, CONST, Roll, canvas, fromUuidSync } = env;
  const notice = (level) => (html) => {
    env.notices.push({ level, html });
    env.shell.notify(level, html);
  };
  const notifications = { info: notice("info"), warn: notice("warn"), error: notice("error") };
  const { Token, Region, Tile, Wall, ...sameName } = classes;
  return {
    ...{ game, Hooks, CONFIG, CONST, Roll, canvas, fromUuidSync },
    fromUuid: async (uuid) => (isCompendiumUuid(uuid) ? env.compendia.load(uuid) : fromUuidSync(uuid)),
    ...{ ...sameName, TokenDocument: Token, RegionDocument: Region, TileDocument: Tile, WallDocument: Wall },
    ...(env.generation >= 14 && { _del: DELETE }),
    ui: strict("ui", { notifications: strict("ui.notifications", notifications) }),
    foundry: strict("foundry", {
      utils: strict("foundry.utils", { escapeHTML, randomID }),
      applications: strict("foundry.applications", { handlebars: templates }),
    }),
  };
}

/**
 * `system` is a double from systems/. Templates need `Handlebars` and `readText(path)`, which resolves to a file's
 * text.
 */
export async function createClient(options) {
  const { transport, system, translations = {}, storage = memoryStorage(), random = Math.random } = options;
  const early = [];
  let receive;
  const hello = await new Promise((resolve) => {
    receive = (message) => (message.kind === "hello" ? resolve(message) : early.push(message));
    transport.open((message) => receive(message));
  });

  const env = createEnv(hello, random);
  env.system = system;
  env.compendia = createCompendia(env);
  env.history = createHistory(env);
  const waiting = new Map();
  const ask = (message) =>
    new Promise((resolve, reject) => {
      const ref = randomID();
      waiting.set(ref, { resolve, reject });
      transport.send(copy({ ...message, ref }));
    });
  env.announceView = (scene) => transport.send({ kind: "view", sceneId: scene?.id ?? null });
  env.write = (write) => env.track(ask({ kind: "write", write }));

  function handle({ kind, ref, ...message }) {
    const asker = waiting.get(ref);
    waiting.delete(ref);
    if (kind === "pong") asker?.resolve();
    if (kind === "refused") asker?.reject(new Error(message.reason));
    if (kind === "write") {
      const documents = take(env, message.write);
      asker?.resolve(documents);
    }
    if (kind === "socket") {
      const listeners = env.listeners.filter(({ channel }) => channel === message.channel);
      for (const { listener } of listeners) listener(message.payload, message.userId);
    }
    if (kind === "view") env.viewedScenes.set(message.userId, message.sceneId);
    if (kind === "presence") {
      env.active[message.active ? "add" : "delete"](message.userId);
      env.Hooks.callAll("userConnected", env.game.users.get(message.userId), message.active);
    }
  }

  const classes = defineClasses(env);
  env.CONFIG = createConfig(classes);
  env.Roll = defineRoll(env);
  env.game = createGame(env, { ...options, translations, storage });
  const globals = createGlobals(env, classes, createTemplates(env, options));

  return {
    env,
    globals,
    /** Runs the system double's set-up. It comes before the module's script, and `start` does it if nobody has. */
    install() {
      this.install = () => {};
      system.install(globals, { variant: env.world.system.variant });
    },
    /** `draw` puts up the interface and the canvas, which Foundry has ready before its `ready` hook. */
    async start(draw) {
      this.install();
      env.Hooks.callAll("init");
      createCollections(env);
      env.Hooks.callAll("setup");
      await draw?.();
      while (early.length > 0) handle(early.shift());
      receive = handle;
      env.game.ready = true;
      env.Hooks.callAll("ready");
    },
    /** Resolves, once all that the store has sent has arrived, to whether this client has nothing in progress. */
    async isStill() {
      await ask({ kind: "ping" });
      return env.unfinished.size + env.animations.size === 0;
    },
    /** Resolves once this client has nothing in progress, and the store has all that it sent. */
    async whenStill() {
      do await Promise.allSettled(env.unfinished);
      while (!(await this.isStill()));
    },
  };
}
