// These helpers access a game system's objects, which have no TypeScript types here. Each value is read through a
// schema, which throws if the value has another shape.
import * as v from "valibot";
import { isElement } from "../foundry/interface/elements.js";

export const Integer = v.pipe(v.number(), v.integer());

/** Validates a value and returns the same object, whereas `v.parse` would return a copy. */
export function requireShape<Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferInput<Schema> {
  v.assert(schema, value);
  return value;
}

/** Returns the value at a dotted path, or undefined if any part of the path is missing. */
export const readPath = (root: unknown, path: string): unknown =>
  path.split(".").reduce((value, key) => (value as Record<string, unknown> | null | undefined)?.[key], root);

/** Returns the type of an actor or an item. Each game system defines its own types. */
export const readDocumentType = (document: unknown): unknown => readPath(document, "type");

export const isOfType = (actor: Actor | null, ...types: unknown[]): boolean => types.includes(readDocumentType(actor));

export const hasMethod = (root: unknown, path: string): boolean => typeof readPath(root, path) === "function";

export const hasActorMethod = (name: string): boolean => hasMethod(CONFIG.Actor.documentClass, `prototype.${name}`);

export const callMethod = (owner: unknown, method: string, ...args: unknown[]): unknown =>
  Reflect.apply(v.parse(v.function(), readPath(owner, method)), owner, args);

/** Returns the element that a render hook was given. V1 applications pass a jQuery object, and V2 an element. */
export const requireHtmlElement = (html: unknown): HTMLElement =>
  v.parse(v.custom<HTMLElement>(isElement), isElement(html) ? html : readPath(html, "0"));

/** Returns the number at a dotted path, or 0 if there is none. */
export const readNumber = (root: unknown, path: string): number => Number(readPath(root, path)) || 0;

/** Lists the members of the array, Set or Collection at a dotted path. The list is empty if nothing is there. */
export const readList = (root: unknown, path: string): unknown[] => [
  ...((readPath(root, path) ?? []) as Iterable<unknown>),
];

/** Returns the text at a dotted path, or undefined if it is missing or empty. */
export function readText(root: unknown, path: string): string | undefined {
  const value = readPath(root, path);
  return typeof value === "string" && value.trim() !== "" ? value : undefined;
}

/** Lists an actor's items of these types. Those for which `isInHand` is true come first. */
export const listItemsOfType = (
  actor: Actor,
  types: unknown[],
  isInHand: (item: Item) => unknown = () => true,
): Item[] =>
  (readList(actor, "items") as Item[])
    .filter((item) => types.includes(readDocumentType(item)))
    .sort((a, b) => Number(!!isInHand(b)) - Number(!!isInHand(a)));
