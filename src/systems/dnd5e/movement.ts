// The system treats an objective's blank actor as a creature, which would block or slow everyone. This file lets tokens
// move through objectives.
import * as v from "valibot";
import { isObjective, isStandIn } from "../../foundry/tokens.js";
import { watchSystemHook } from "../hooking.js";
import { readPath, requireShape } from "../untyped.js";

const OCCUPIED_SPACE_HOOKS = ["dnd5e.determineOccupiedGridSpaceBlocking", "dnd5e.determineOccupiedGridSpaceDifficult"];

export function allowMovingThroughObjectives(): void {
  for (const hook of OCCUPIED_SPACE_HOOKS) {
    watchSystemHook(hook, "movement", (_space, _mover, _options, found) => {
      const inTheWay = requireShape(v.set(v.unknown()), found);
      for (const token of inTheWay) {
        const document = readPath(token, "document") as TokenDocument;
        if (isObjective(document) && isStandIn(document.actor)) inTheWay.delete(token);
      }
    });
  }
}
