// The system takes an objective's blank actor for a creature, which would be in everyone's way.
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
