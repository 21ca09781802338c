// A tab of the headless table: the shell and the built module with a DOM and globals of their own.
import { readFileSync } from "node:fs";
import { Element, GlobalWindow } from "happy-dom";
import { bundle } from "../bundle.js";
import { SharedHandlebars } from "./templates.js";

const pathOf = (name) => new URL(name, import.meta.url).pathname;

const [BODY] = readFileSync(pathOf("../shell/game.html"), "utf8").match(/(?<=<body>).*(?=<\/body>)/s);
const VIEWPORT = { width: 1366, height: 768 };
const BOARD = { clientWidth: { value: 1066 }, clientHeight: { value: VIEWPORT.height } };
/** What `Date.now()` gives when the clock starts. */
const EPOCH = Date.UTC(2026, 0, 1);

/** A name that is found through `with` is slow to read, so a script reads the busiest ones once. */
const BUILT_INS = "Array, Boolean, JSON, Map, Math, Number, Object, Promise, Reflect, Set, String, Symbol, undefined";
const FOUNDRY_GLOBALS = "canvas, CONFIG, CONST, foundry, game, Hooks, ui";

/**
 * Compiles a script into a function that runs it with a tab's window as its globals. All tabs run the same function,
 * so the engine optimises it once. A `node:vm` context for each tab would start cold every time.
 */
function compile(script, tabGlobals = "") {
  const body = `with (window) { const { ${BUILT_INS} } = builtIns, { ${tabGlobals} } = window; ${script} }`;
  return new Function("builtIns", "window", body).bind(null, globalThis);
}

const runShell = compile(`${await bundle(pathOf("shell-entry.js"))}; return exported;`);

// happy-dom does not tie these properties to their attributes, as browsers do.
for (const name of ["Label", "Hidden", "Invalid", "Pressed", "Busy"]) {
  const attribute = `aria-${name.toLowerCase()}`;
  Object.defineProperty(Element.prototype, `aria${name}`, {
    configurable: true,
    get() {
      return this.getAttribute(attribute);
    },
    set(value) {
      if (value === null) this.removeAttribute(attribute);
      else this.setAttribute(attribute, value);
    },
  });
}

// happy-dom lays nothing out. An element of the map's HTML layer that is given a width in pixels is that wide,
// at the map's zoom.
const measureUnplaced = Element.prototype.getBoundingClientRect;
Element.prototype.getBoundingClientRect = function () {
  const box = measureUnplaced.call(this);
  if (!this.parentElement?.matches("#hud, #measurement")) return box;
  box.width = (parseFloat(this.style.width) || 0) * this.closest("#stage").style.getPropertyValue("--scale");
  return box;
};

/** happy-dom's has no `dataTransfer`. */
const dragEventIn = ({ MouseEvent }) =>
  class extends MouseEvent {
    constructor(type, init) {
      super(type, init);
      this.dataTransfer = init.dataTransfer;
    }
  };

/** happy-dom lays nothing out, so every element that is observed counts as being on screen. */
class EverythingIntersects {
  constructor(listener) {
    this.observe = (target) => queueMicrotask(() => listener([{ target, isIntersecting: true }]));
  }

  unobserve() {}
}

const moduleScripts = new WeakMap();

function scriptOf(build) {
  if (!moduleScripts.has(build)) moduleScripts.set(build, compile(build.script, FOUNDRY_GLOBALS));
  return moduleScripts.get(build);
}

function useClock(window, clock, report) {
  const timers = new Map();
  let lastId = 0;
  window.setTimeout = (action, ms = 0, ...args) => {
    const id = ++lastId;
    const run = () => {
      timers.delete(id);
      try {
        action(...args);
      } catch (error) {
        report(error);
      }
    };
    timers.set(id, clock.after(ms, run));
    return id;
  };
  window.clearTimeout = (id) => {
    clock.cancel(timers.get(id));
    timers.delete(id);
  };
  window.queueMicrotask = queueMicrotask;
  window.performance = { now: () => clock.now };
  window.Date = class extends Date {
    static now = () => EPOCH + clock.now;
  };
  return () => [...timers.keys()].forEach(window.clearTimeout);
}

/** `report` is given every console error and uncaught error. `before` holds scripts to run ahead of the table's. */
export function openWindow({ build, world, query, transport, storage, clock, report, before }) {
  const error = (...parts) => report(parts.map((part) => part?.stack ?? part).join(" "));
  const window = new GlobalWindow({
    ...VIEWPORT,
    url: `http://127.0.0.1/game?${query}`,
    console: { ...console, error },
  });
  window.globalThis = window;
  window.IntersectionObserver = EverythingIntersects;
  window.DragEvent = dragEventIn(window);
  const stopTimers = useClock(window, clock, error);
  window.document.body.innerHTML = BODY;
  Object.defineProperties(window.document.querySelector("#board"), BOARD);
  const run = (code) => compile(`return ${code}`)(window);
  before.forEach(run);

  const started = runShell(window).start({
    query,
    manifest: build.manifest,
    moduleOff: world.moduleOff,
    systemId: world.system.id,
    storage,
    transport,
    Handlebars: SharedHandlebars,
    readText: build.readText,
    loadModule: () => scriptOf(build)(window),
    loadTexture: (src) => build.readText(src).then(sizeOfSvg, () => null),
  });

  return {
    window,
    started,
    run,
    close() {
      transport.close();
      stopTimers();
      return window.happyDOM.close();
    },
  };
}

function sizeOfSvg(text) {
  const [, width, height] = /width="(\d+)" height="(\d+)"/.exec(text);
  return { width: Number(width), height: Number(height) };
}
