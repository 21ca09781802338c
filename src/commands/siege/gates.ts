import * as v from "valibot";
import { GATE_STATES } from "../../rules/siege/actions.js";
import { isGate } from "../../state/fighting/sections.js";
import { canWorkGate, isGateHeldOpen } from "../../state/siege/targets.js";
import { Id } from "../../storage/values.js";
import { command } from "../command.js";
import { requireKnownWork, requireOwnToken } from "../lookups.js";
import { refuse } from "../refusal.js";
import { commitToWork } from "../writes.js";

/** Opens, shuts or bars a gate. A player needs a token of the gate's side next to it, but the GM needs no token. */
export const setGate = command({
  sender: "anyone",
  args: { work: Id, state: v.picklist(GATE_STATES), token: v.optional(Id) },
  run(context, { state, ...args }) {
    const work = requireKnownWork(context, args.work);
    if (!work.built || !isGate(work)) refuse("no-gate");
    if (!context.user.isGM && !canWorkGate(requireOwnToken(context, args.token ?? ""), work)) refuse("not-at-gate");
    if (state !== "open" && isGateHeldOpen(work)) refuse("gate-held-open");
    return commitToWork(context, work, { type: "gate", state });
  },
});
