/**
 * Runs in a page before the table does. A short timer, as for a redraw or a frame of an animation, counts as work in
 * progress, so that `table.settle` waits for it. A long one, as for a resend, does not.
 */
export function trackShortTimers() {
  const SHORT_MS = 250;
  const [set, clear] = [setTimeout.bind(globalThis), clearTimeout.bind(globalThis)];
  const endings = new Map();

  function end(id) {
    endings.get(id)?.();
    endings.delete(id);
  }

  globalThis.setTimeout = (action, ms = 0, ...args) => {
    const id = set(() => {
      end(id);
      action(...args);
    }, ms);
    if (ms <= SHORT_MS) globalThis.practiceTable?.env.track(new Promise((resolve) => endings.set(id, resolve)));
    return id;
  };
  globalThis.clearTimeout = (id) => {
    end(id);
    clear(id);
  };
}
