// These commands deal with the fall of the last PC, after which no victory is declared until the GM has been asked.
import { findFallChange, isFallUndecided } from "../../state/sitrep/fall.js";
import { command } from "../command.js";
import { refuse } from "../refusal.js";
import { commitToSitrep, requireRunningSitrep } from "./shared.js";

/** Records that the last PC has fallen, or that a PC is standing again. */
export const noteFall = command({
  sender: "gm",
  args: {},
  run(context) {
    const inPlay = requireRunningSitrep(context);
    const state = findFallChange(inPlay) ?? refuse("moved-on");
    return commitToSitrep(context, inPlay.sitrep, { type: "fall", round: inPlay.round, state });
  },
});

/** Lets the sitrep go on, and be won, although no PC is standing. */
export const playOn = command({
  sender: "gm",
  args: {},
  run(context) {
    const inPlay = requireRunningSitrep(context);
    if (!isFallUndecided(inPlay)) refuse("moved-on");
    return commitToSitrep(context, inPlay.sitrep, { type: "fall", round: inPlay.round, state: "playingOn" });
  },
});
