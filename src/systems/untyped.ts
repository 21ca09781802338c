// Reaching into a game system, whose objects have no types here: each is read through a schema, and throws if it differs.
import * as v from "valibot";
import { isElement } from "../foundry/interface/elements.js";
import { MODULE_ID } from "../foundry/module.js";
import { guarded, type Feature } from "./guard.js";

export const Whole = v.pipe(v.number(), v.integer());

/** Checks the shape and gives back the object itself, where `v.parse` would give a copy. */
export function needShape<Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferInput<Schema> {
  v.assert(schema, value);
  return value;
}

/** Undefined if any part of the path is missing. */
export const valueAt = (root: unknown, path: string): unknown =>
  path.split(".").reduce((value, key) => (value as Record<string, unknown> | null | undefined)?.[key], root);

/** Of an actor or an item. Each game system has its own. */
export const typeOf = (document: unknown): unknown => valueAt(document, "type");

export const isMethod = (root: unknown, path: string): boolean => typeof valueAt(root, path) === "function";

export const callMethod = (owner: unknown, method: string, ...args: unknown[]): unknown =>
  Reflect.apply(v.parse(v.function(), valueAt(owner, method)), owner, args);

/** Listens to a hook in such a way that a fault of ours never reaches the system, nor cancels anything. */
export function onHook(hook: string, feature: Feature, listener: (...args: unknown[]) => void): void {
  callMethod(Hooks, "on", hook, (...args: unknown[]) => {
    guarded(feature, () => {
      listener(...args);
    });
  });
}

type Method = (...args: unknown[]) => unknown;

/** Wraps a method of the system's Actor class. `wrapper` must call `wrapped`. */
export function wrapActorMethod(
  name: string,
  wrapper: (this: Actor, wrapped: Method, ...args: unknown[]) => unknown,
): void {
  const { prototype } = CONFIG.Actor.documentClass;
  const original = v.parse(v.function(), valueAt(prototype, name));
  if (game.modules.get("lib-wrapper")?.active) {
    const path = `CONFIG.Actor.documentClass.prototype.${name}`;
    callMethod(valueAt(globalThis, "libWrapper"), "register", MODULE_ID, path, wrapper, "WRAPPER");
    return;
  }
  Reflect.set(prototype, name, function (this: Actor, ...args: unknown[]) {
    return wrapper.call(this, original.bind(this), ...args);
  });
}

/** V1 applications hand their render hooks a jQuery object, and V2 an element. */
export const needElement = (html: unknown): HTMLElement =>
  v.parse(v.custom<HTMLElement>(isElement), isElement(html) ? html : valueAt(html, "0"));
