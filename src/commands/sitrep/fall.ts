// These commands deal with the fall of the last PC, after which no victory is declared until the GM has been asked.
import { findFallChange, isFallUndecided } from "../../state/sitrep/fall.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { Id } from "../../storage/values.js";
import { command, type CommandContext } from "../command.js";
import { refuse } from "../refusal.js";
import { commitToSitrep, requireRunningSitrep } from "./shared.js";

function requireRun(context: CommandContext, run: string): SitrepInPlay {
  const inPlay = requireRunningSitrep(context);
  return inPlay.run.id === run ? inPlay : refuse("moved-on");
}

/** Records that the last PC has fallen, or that a PC is standing again. */
export const noteFall = command({
  sender: "gm",
  args: { run: Id },
  run(context, { run }) {
    const inPlay = requireRun(context, run);
    const state = findFallChange(inPlay) ?? refuse("moved-on");
    return commitToSitrep(context, inPlay.sitrep, { type: "fall", round: inPlay.round, state });
  },
});

/** Lets the sitrep go on, and be won, although no PC is standing. */
export const playOn = command({
  sender: "gm",
  args: { run: Id },
  run(context, { run }) {
    const inPlay = requireRun(context, run);
    if (!isFallUndecided(inPlay)) refuse("moved-on");
    return commitToSitrep(context, inPlay.sitrep, { type: "fall", round: inPlay.round, state: "playingOn" });
  },
});
