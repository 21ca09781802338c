// The debrief holds the facts that the closing card shows about a finished sitrep. Any player may read all of them.
import * as v from "valibot";
import { idOf } from "../../foundry/ids.js";
import { groupBy } from "../../rules/group-by.js";
import { gainSoFar } from "../../rules/sitrep/mechanic.js";
import { hasZones, mechanicOf } from "../../rules/sitrep/mechanics.js";
import { hasRunDry } from "../../rules/sitrep/play.js";
import { MODES, presetOf } from "../../rules/sitrep/presets.js";
import { OUTCOMES } from "../../rules/sitrep/sitrep-state.js";
import { named } from "../../state/seen/names.js";
import { audienceOf, factsOfEvent, namedObjective } from "../../state/seen/sitrep.js";
import { ANY_PLAYER } from "../../state/seen/viewer.js";
import { endingOf, marksOf } from "../../state/sitrep/marks.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { Ending, EventFacts, Marks, Named, RoundPoints } from "../../storage/card-values.js";
import { Finite } from "../../storage/values.js";

export const Debrief = v.object({
  kind: v.literal("closing"),
  outcome: v.picklist(OUTCOMES),
  ranDry: v.boolean(),
  stakes: v.string(),
  marks: Marks,
  rounds: v.array(RoundPoints),
  events: v.array(EventFacts),
  preset: v.optional(v.object({ mode: v.picklist(MODES), name: v.optional(v.string()) })),
  ending: v.optional(Ending),
  // Each item counts the rounds at whose end a token of the PCs' side stood in a zone.
  stands: v.optional(v.array(v.object({ who: Named, zone: Named, rounds: Finite }))),
});
export type Debrief = v.InferOutput<typeof Debrief>;

const MOST_BARS = 16;

/**
 * Lists the chart's bars, one for each round. In modes where Interacts score at once, the round in which the sitrep
 * ended has a bar too.
 */
function barsOf({ sitrep, state }: SitrepInPlay): Debrief["rounds"] {
  const { shows } = mechanicOf(sitrep);
  const bars = state.rounds.map(({ round, points, enemyPoints }) => ({ round, points, enemyPoints }));
  const round = state.endedIn ?? 0;
  const { points, enemyPoints } = gainSoFar(state);
  if ((shows === "tally" || shows === "haul") && bars.at(-1)?.round !== round) {
    bars.push({ round, points, enemyPoints: presetOf(sitrep).enemyScores ? enemyPoints : undefined });
  }
  return bars.slice(-MOST_BARS);
}

function standsOf(inPlay: SitrepInPlay): Debrief["stands"] {
  const { sitrep, run, state } = inPlay;
  if (!hasZones(sitrep)) return undefined;
  const present = state.rounds.flatMap(({ round }) => run.records.get(round)?.present ?? []);
  const stands = groupBy(
    present.filter(({ side }) => side === "pc"),
    ({ who, zone }) => [who.token, zone].join(),
  );
  return [...stands.values()].flatMap((presences) =>
    presences.slice(0, 1).map(({ who, zone }) => ({
      who: named(sitrep.scene, who, ANY_PLAYER),
      zone: namedObjective(inPlay, zone, ANY_PLAYER),
      rounds: presences.length,
    })),
  );
}

/**
 * Returns undefined until the sitrep has an outcome. `updateOn` leaves out the names, so that hiding a token afterwards
 * does not change the card.
 */
export function debriefOf(inPlay: SitrepInPlay): { facts: Debrief; updateOn: unknown } | undefined {
  const { sitrep, run, state } = inPlay;
  const { outcome } = state;
  if (!outcome) return undefined;
  const counted = state.applied
    .flatMap((index) => run.events[index] ?? [])
    .filter((event) => (event.type === "interact" ? event.success : event.type !== "release"));
  const figures = {
    outcome,
    ranDry: hasRunDry(run.setup, state),
    stakes: sitrep.stakes,
    marks: marksOf(inPlay),
    rounds: barsOf(inPlay),
    ending: endingOf(inPlay),
  };
  const events = counted
    .filter((event) => audienceOf(inPlay, event) === "everyone")
    .map((event) => factsOfEvent(inPlay, event, ANY_PLAYER));
  const preset = { mode: run.setup.mode, name: run.setup.name };
  const records = [...run.records.values()].filter(({ round }) => round <= (state.endedIn ?? 0));
  return {
    facts: { kind: "closing", ...figures, events, preset, stands: standsOf(inPlay) },
    updateOn: [figures, [...counted, ...records].map(idOf)],
  };
}
