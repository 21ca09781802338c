// An adapter takes part in a game system's own code in two ways: it listens to a hook, or it wraps a method.
import * as v from "valibot";
import { MODULE_ID } from "../foundry/module.js";
import { type AdapterFeature, runGuarded } from "./guard.js";
import { callMethod, readPath } from "./untyped.js";

/** Registers a hook listener whose errors never reach the game system and whose result never cancels anything. */
export function watchSystemHook(hook: string, feature: AdapterFeature, listener: (...args: unknown[]) => void): void {
  callMethod(Hooks, "on", hook, (...args: unknown[]) => {
    runGuarded(feature, () => {
      listener(...args);
    });
  });
}

type Method = (...args: unknown[]) => unknown;

/**
 * Wraps the method at a path from the global scope, through libWrapper if that is active. The `wrapper` must call
 * `wrapped`. libWrapper runs the type `MIXED` after every `WRAPPER` of other modules.
 */
export function wrapMethod(
  path: string,
  wrapper: (this: unknown, wrapped: Method, ...args: unknown[]) => unknown,
  type: "WRAPPER" | "MIXED" = "WRAPPER",
): void {
  const original = v.parse(v.function(), readPath(globalThis, path));
  if (game.modules.get("lib-wrapper")?.active) {
    callMethod(readPath(globalThis, "libWrapper"), "register", MODULE_ID, path, wrapper, type);
    return;
  }
  const lastDot = path.lastIndexOf(".");
  Reflect.set(
    readPath(globalThis, path.slice(0, lastDot)) as object,
    path.slice(lastDot + 1),
    function (this: unknown, ...args: unknown[]) {
      return wrapper.call(this, original.bind(this), ...args);
    },
  );
}
