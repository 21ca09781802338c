/**
 * Runs in a page before the table does, and adds up in `stopwatch.total` the milliseconds of
 * - every hook listener that the module registered,
 * - the microtasks after each write from the server, which hold the module's queued upkeep, and
 * - the timers that either of those sets, with their microtasks, which hold its renders of windows.
 * The table's own drawing, and its sending on the socket, are moved into tasks that are not timed.
 */
export function installStopwatch() {
  const MICROTASKS = 100;
  const later = setTimeout.bind(globalThis);
  const stopwatch = (globalThis.stopwatch = { total: 0, timers: 0 });
  let running = false;

  function begin() {
    if (running) return () => {};
    running = true;
    const start = performance.now();
    return () => {
      stopwatch.total += performance.now() - start;
      running = false;
    };
  }

  async function endAfterMicrotasks(end) {
    for (let turn = 0; turn < MICROTASKS; turn++) await null;
    end();
  }

  const timed =
    (listener) =>
    (...args) => {
      const end = begin();
      try {
        return listener(...args);
      } finally {
        end();
      }
    };

  let hooks;
  Object.defineProperty(globalThis, "Hooks", {
    get: () => hooks,
    set(given) {
      const { on } = (hooks = given);
      const isModule = () => new Error().stack.split("\n")[3].includes("/modules/dig-in/");
      hooks.on = (name, listener, options) => on(name, isModule() ? timed(listener) : listener, options);
    },
  });

  globalThis.setTimeout = (action, delay, ...args) => {
    if (!running || delay) return later(action, delay, ...args);
    stopwatch.timers++;
    return later(() => {
      stopwatch.timers--;
      const end = begin();
      action(...args);
      endAfterMicrotasks(end);
    });
  };

  const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(listener) {
      set.call(this, (event) => {
        listener(event);
        if (event.data.startsWith('{"kind":"write"')) endAfterMicrotasks(begin());
      });
    },
  });

  // Sending wakes another process, which on a busy machine takes the core from under the stopwatch.
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    later(() => send.call(this, text));
  };

  stopwatch.postponeDrawing = () => {
    const { env } = globalThis.practiceTable;
    const { written } = env.shell;
    env.shell.written = (...args) => env.track(new Promise((resolve) => later(() => resolve(written(...args)))));
  };

  /** Waits for what a move set going, and gives the time since the last lap. */
  stopwatch.lap = async () => {
    for (let still = 0; still < 2;) {
      still = (await globalThis.practiceTable.client.isStill()) && stopwatch.timers === 0 ? still + 1 : 0;
    }
    const { total } = stopwatch;
    stopwatch.total = 0;
    return total;
  };
}
