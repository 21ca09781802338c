// These commands record who stood in which zone as a round ended, and let a token survey a zone.
import * as v from "valibot";
import { checkSitrepEvent } from "../../rules/checked/sitrep.js";
import { hasZones } from "../../rules/sitrep/mechanics.js";
import { listSurveyableZones } from "../../state/seen/zones.js";
import { computeZonePresence, sumHeadcounts } from "../../state/sitrep/headcounts.js";
import { needsPresenceRecord } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { StoredHeadcounts, ZonePresence } from "../../storage/sitrep/entries.js";
import { Id } from "../../storage/values.js";
import { Round } from "../arguments.js";
import { command, type CommandContext } from "../command.js";
import { requireOwnToken } from "../lookups.js";
import { refuse } from "../refusal.js";
import { commitCharacterEvent, LaterEventsArgument } from "./event-timing.js";
import { buildPresenceEntry, commitToSitrep, requireRunningSitrep, requireStartedSitrep } from "./shared.js";

function requireZoneSitrep(context: CommandContext): SitrepInPlay {
  const inPlay = requireStartedSitrep(context);
  return hasZones(inPlay.run.setup) ? inPlay : refuse("rules.other-mode");
}

/**
 * Records the zones at the end of a round. The sender reads `present` as the round ends, because tokens can move while
 * the order waits in the queue.
 */
export const noteRoundEnd = command({
  sender: "gm",
  args: { run: Id, round: Round, present: v.array(ZonePresence) },
  run(context, args) {
    const { sitrep, run } = requireZoneSitrep(context);
    if (run.id !== args.run || !needsPresenceRecord(run, args.round)) refuse("moved-on");
    return commitToSitrep(context, sitrep, buildPresenceEntry(run, args.round, args.present));
  },
});

/**
 * Lets the GM set the record of a round that has ended or already has a record. If `zones` is omitted, the headcounts
 * come from where the tokens currently stand.
 */
export const recordPresence = command({
  sender: "gm",
  args: { round: Round, through: v.optional(Round), zones: v.optional(StoredHeadcounts) },
  run(context, { round, through = round, zones }) {
    const inPlay = requireZoneSitrep(context);
    const { sitrep, run } = inPlay;
    const hasEnded = through < inPlay.round || run.records.has(through);
    if (through < round || !hasEnded) refuse("round-not-over", { round: through });
    const knownPresent = (zones && run.records.get(round)?.present) ?? computeZonePresence(context.scene, run);
    const counted = sumHeadcounts(run, knownPresent);
    const headcounts = zones ?? counted;
    checkSitrepEvent(run.setup, { type: "presence", round, zones: headcounts });
    // The list of who was present is stored only for the zones and sides where it still adds up to the headcount.
    const present = knownPresent.filter(({ zone, side }) => headcounts[zone]?.[side] === counted[zone]?.[side]);
    // Filling several rounds at once does not change any of them that already has a record.
    return commitToSitrep(context, sitrep, {
      type: "presence",
      round,
      through,
      zones: headcounts,
      present,
      corrects: through === round,
    });
  },
});

/**
 * Discards the record of a round that was ended too soon and then rewound to, so that it is recorded again when it
 * ends. Later rounds keep their records.
 */
export const dropPresence = command({
  sender: "gm",
  args: { round: Round },
  run(context, { round }) {
    const inPlay = requireZoneSitrep(context);
    if (round !== inPlay.round) refuse("moved-on");
    return commitToSitrep(context, inPlay.sitrep, { type: "unrecord", round });
  },
});

export const survey = command({
  sender: "anyone",
  args: { token: Id, zone: Id, later: LaterEventsArgument },
  run(context, { zone, later, ...args }) {
    const token = requireOwnToken(context, args.token);
    const inPlay = requireRunningSitrep(context);
    if (inPlay.state.surveyed.includes(zone)) refuse("already-surveyed");
    if (!listSurveyableZones(inPlay, token).some(({ id }) => id === zone)) refuse("cannot-survey");
    return commitCharacterEvent(context, inPlay, token, { type: "survey", objective: zone }, later);
  },
});
