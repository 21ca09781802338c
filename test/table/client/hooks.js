import { strict } from "./strict.js";

export function createHooks() {
  let listeners = [];
  let lastId = 0;
  const off = (name, which) => {
    listeners = listeners.filter((one) => one.name !== name || (one.id !== which && one.listener !== which));
  };
  const on = (name, listener, { once = false } = {}) => {
    listeners = [...listeners, { name, listener, once, id: ++lastId }];
    return lastId;
  };
  // A listener that throws is reported, and the others still run.
  function run({ name, listener, once, id }, args) {
    if (once) off(name, id);
    try {
      return listener(...args);
    } catch (error) {
      console.error(`Error in a ${name} hook:`, error);
    }
  }
  const named = (name) => listeners.filter((one) => one.name === name);
  return strict("Hooks", {
    on,
    off,
    once: (name, listener) => on(name, listener, { once: true }),
    call: (name, ...args) => named(name).every((one) => run(one, args) !== false),
    callAll(name, ...args) {
      for (const one of named(name)) run(one, args);
      return true;
    },
  });
}
