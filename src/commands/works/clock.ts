import * as v from "valibot";
import { computeUnclockedShifts } from "../../state/works/shifts.js";
import { command } from "../command.js";
import { refuse } from "../refusal.js";
import { commitToScene } from "../writes.js";

/**
 * Records that the hours of these tests are accounted for. This command does not move the world clock: the GM who
 * accepted the offer to advance it does that.
 */
export const clockShifts = command({
  sender: "gm",
  args: { tests: v.array(v.string()) },
  run(context, { tests }) {
    // A second click, or a second GM, must not move the clock again.
    const worked = computeUnclockedShifts(context.scene).worked.filter(({ id }) => tests.includes(id));
    if (worked.length !== tests.length) refuse("clocked");
    return commitToScene(context, { type: "clock", worked });
  },
});
