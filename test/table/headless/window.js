// A tab of the headless table: the shell and the built module in a DOM and a JavaScript realm of their own.
import { readFileSync } from "node:fs";
import { Script } from "node:vm";
import { Element, Window } from "happy-dom";
import { bundle } from "./build.js";
import { SharedHandlebars } from "./templates.js";

const pathOf = (name) => new URL(name, import.meta.url).pathname;

const [BODY] = readFileSync(pathOf("../shell/game.html"), "utf8").match(/(?<=<body>).*(?=<\/body>)/s);
const SHELL = new Script(`${await bundle(pathOf("shell-entry.js"))}; exported`, { filename: "shell.js" });
const VIEWPORT = { width: 1366, height: 768 };
const BOARD = { clientWidth: { value: 1066 }, clientHeight: { value: VIEWPORT.height } };
/** What `Date.now()` gives when the clock starts. */
const EPOCH = Date.UTC(2026, 0, 1);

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

/** happy-dom's has no `dataTransfer`. */
const dragEventIn = ({ MouseEvent }) =>
  class extends MouseEvent {
    constructor(type, init) {
      super(type, init);
      this.dataTransfer = init.dataTransfer;
    }
  };

const moduleScripts = new WeakMap();

function scriptOf(build) {
  if (!moduleScripts.has(build)) moduleScripts.set(build, new Script(build.script, { filename: "module.js" }));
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
  window.Date.now = () => EPOCH + clock.now;
  return () => [...timers.keys()].forEach(window.clearTimeout);
}

/** `report` is given every console error and uncaught error. `before` holds scripts to run ahead of the table's. */
export function openWindow({ build, world, query, transport, storage, clock, report, before }) {
  const error = (...parts) => report(parts.map((part) => part?.stack ?? part).join(" "));
  const window = new Window({ ...VIEWPORT, url: `http://127.0.0.1/game?${query}`, console: { ...console, error } });
  window.structuredClone = structuredClone;
  window.DragEvent = dragEventIn(window);
  const stopTimers = useClock(window, clock, error);
  window.document.body.innerHTML = BODY;
  Object.defineProperties(window.document.querySelector("#board"), BOARD);
  const run = (code) => new Script(code).runInContext(window);
  before.forEach(run);

  const started = SHELL.runInContext(window).start({
    query,
    manifest: build.manifest,
    moduleOff: world.moduleOff,
    systemId: world.system.id,
    storage,
    transport,
    Handlebars: SharedHandlebars,
    readText: build.readText,
    loadModule: () => scriptOf(build).runInContext(window),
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
