// These functions check the API's arguments, because a macro can pass anything. Each returns the value that the caller
// meant, or throws a TypeError.
import * as v from "valibot";
import type { Point } from "../geometry/plane.js";
import type { Origin } from "../state/fighting/flanking.js";
import { PointSchema } from "../storage/values.js";

export type AnyToken = TokenDocument | { document: TokenDocument };

/** Accepts a canvas Token as well as a TokenDocument, because a macro's `token` variable is the one on the canvas. */
export function requireTokenArgument(argument: unknown): TokenDocument {
  const token =
    argument instanceof TokenDocument ? argument : (argument as { document?: unknown } | undefined)?.document;
  if (token instanceof TokenDocument) return token;
  throw new TypeError("Dig In expected a Token or a TokenDocument.");
}

export function requireSceneArgument(argument: unknown): Scene {
  if (argument instanceof Scene) return argument;
  throw new TypeError("Dig In expected a Scene.");
}

/** Accepts a token or a point. A token has an `x` and a `y` too, so those fields alone do not identify a point. */
export function requireOriginArgument(argument: AnyToken | Point): Origin {
  const isPoint = !(argument instanceof TokenDocument) && v.is(PointSchema, argument) && !("document" in argument);
  return isPoint ? argument : requireTokenArgument(argument);
}
