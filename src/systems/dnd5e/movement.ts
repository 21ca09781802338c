// The system treats an objective's blank actor as a creature, which would block or slow everyone. This file lets tokens
// move through objectives.
import * as v from "valibot";
import { isObjective, isStandIn } from "../../foundry/tokens.js";
import { needShape, onHook, valueAt } from "../untyped.js";

const HOOKS = ["dnd5e.determineOccupiedGridSpaceBlocking", "dnd5e.determineOccupiedGridSpaceDifficult"];

export function passOverObjectives(): void {
  for (const hook of HOOKS) {
    onHook(hook, "load", (_space, _mover, _options, found) => {
      const inTheWay = needShape(v.set(v.unknown()), found);
      for (const token of inTheWay) {
        const document = valueAt(token, "document") as TokenDocument;
        if (isObjective(document) && isStandIn(document.actor)) inTheWay.delete(token);
      }
    });
  }
}
