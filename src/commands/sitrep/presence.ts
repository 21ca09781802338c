// The record of who stood in which zone as a round ended, and surveying a zone.
import * as v from "valibot";
import { checkEvent } from "../../rules/checked/sitrep.js";
import { hasZones } from "../../rules/sitrep/mechanics.js";
import { surveyable } from "../../state/seen/zones.js";
import { headcountsOf, whoStandsWhere } from "../../state/sitrep/headcounts.js";
import { needsRecord } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { InZone, StoredHeadcounts } from "../../storage/sitrep/entries.js";
import { Id } from "../../storage/values.js";
import { Round } from "../arguments.js";
import { command, type Context, needOwnToken } from "../command.js";
import { refuse } from "../refusal.js";
import { commitDeed, commitToSitrep, Later, needRunning, needStarted, presenceEntry } from "./shared.js";

function needZoneSitrep(context: Context): SitrepInPlay {
  const inPlay = needStarted(context);
  return hasZones(inPlay.run.setup) ? inPlay : refuse("rules.other-mode");
}

/** `present` was read as the round ended, since tokens can move while an order waits its turn. */
export const noteRoundEnd = command({
  sender: "gm",
  args: { run: Id, round: Round, present: v.array(InZone) },
  run(context, args) {
    const { sitrep, run } = needZoneSitrep(context);
    if (run.id !== args.run || !needsRecord(run, args.round)) refuse("moved-on");
    return commitToSitrep(context, sitrep, presenceEntry(run, args.round, args.present));
  },
});

/** The GM's word on a round that has ended, or has a record. Without `zones`, it is where the tokens stand now. */
export const recordPresence = command({
  sender: "gm",
  args: { round: Round, through: v.optional(Round), zones: v.optional(StoredHeadcounts) },
  run(context, { round, through = round, zones }) {
    const inPlay = needZoneSitrep(context);
    const { sitrep, run } = inPlay;
    const hasEnded = through < inPlay.round || run.records.has(through);
    if (through < round || !hasEnded) refuse("round-not-over", { round: through });
    const known = (zones && run.records.get(round)?.present) ?? whoStandsWhere(context.scene, run);
    const counted = headcountsOf(run, known);
    const given = zones ?? counted;
    checkEvent(run.setup, { type: "presence", round, zones: given });
    // Names are kept only where they still add up to the figure.
    const present = known.filter(({ zone, side }) => given[zone]?.[side] === counted[zone]?.[side]);
    // Filling several rounds at once leaves alone any among them that has a record.
    return commitToSitrep(context, sitrep, {
      type: "presence",
      round,
      through,
      zones: given,
      present,
      corrects: through === round,
    });
  },
});

/** For a round that was ended too soon and stepped back to: it is recorded afresh as it ends. Later rounds keep their records. */
export const dropPresence = command({
  sender: "gm",
  args: { round: Round },
  run(context, { round }) {
    const inPlay = needZoneSitrep(context);
    if (round !== inPlay.round) refuse("moved-on");
    return commitToSitrep(context, inPlay.sitrep, { type: "unrecord", round });
  },
});

export const survey = command({
  sender: "anyone",
  args: { token: Id, zone: Id, later: Later },
  run(context, { zone, later, ...args }) {
    const token = needOwnToken(context, args.token);
    const inPlay = needRunning(context);
    if (inPlay.state.surveyed.includes(zone)) refuse("already-surveyed");
    if (!surveyable(inPlay, token).some(({ id }) => id === zone)) refuse("cannot-survey");
    return commitDeed(context, inPlay, token, { type: "survey", objective: zone }, later);
  },
});
