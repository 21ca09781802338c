// Reaching into a game system, whose objects have no types here: each is read through a schema, and throws if it differs.
import * as v from "valibot";
import { t } from "../foundry/i18n.js";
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

export const selectedOnCanvas = (): TokenDocument[] => canvas.tokens?.controlled.map(({ document }) => document) ?? [];

export const targetedOnCanvas = (): TokenDocument[] => [...game.user.targets].map(({ document }) => document);

export const viewedTokens = (): TokenDocument[] => canvas.scene?.tokens.contents ?? [];

/** The actor's token on the viewed scene. Of several, one of the `likely`. */
export function tokenOf(actor: unknown, likely = selectedOnCanvas()): TokenDocument | undefined {
  if (!(actor instanceof Actor)) return undefined;
  return actor.token ?? [...likely, ...viewedTokens()].find((token) => token.actor === actor);
}

/** A sheet that is not filled in gives a d100 total of 0 or less, which nobody should roll against. */
export const filledTotal = (total: unknown): number | undefined =>
  v.parse(Whole, total) > 0 ? Number(total) : undefined;

/** The d100 systems know a talent by its name alone. */
export function hasLeapUp(actor: Actor): boolean {
  const letters = (name: string): string => name.toLowerCase().replace(/\P{L}/gu, "");
  const names = ["Leap Up", t("System.leapUp")].map(letters);
  return actor.items.some((item) => valueAt(item, "type") === "talent" && names.includes(letters(item.name)));
}
