// A macro can pass anything. Each of these gives what was meant, or throws a TypeError.
import * as v from "valibot";
import type { Point } from "../geometry/plane.js";
import type { Origin } from "../state/fighting/flanking.js";
import { PointSchema } from "../storage/values.js";

export type AnyToken = TokenDocument | { document: TokenDocument };

/** A macro's `token` is the one on the canvas, so that is as good as its document. */
export function needToken(given: unknown): TokenDocument {
  const token = given instanceof TokenDocument ? given : (given as { document?: unknown } | undefined)?.document;
  if (token instanceof TokenDocument) return token;
  throw new TypeError("Dig In expected a Token or a TokenDocument.");
}

export function needScene(given: unknown): Scene {
  if (given instanceof Scene) return given;
  throw new TypeError("Dig In expected a Scene.");
}

/** A canvas token has an `x` and a `y` too. */
export function needOrigin(given: AnyToken | Point): Origin {
  const isPoint = !(given instanceof TokenDocument) && v.is(PointSchema, given) && !("document" in given);
  return isPoint ? given : needToken(given);
}
