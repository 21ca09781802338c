// The debrief holds the facts that the closing card shows about a finished sitrep. Any player may read all of them.
import * as v from "valibot";
import { idOf } from "../../foundry/ids.js";
import { groupBy } from "../../rules/group-by.js";
import { computeGainThisRound } from "../../rules/sitrep/mechanic.js";
import { getMechanic, hasZones } from "../../rules/sitrep/mechanics.js";
import { hasReachedScorelessLimit } from "../../rules/sitrep/play.js";
import { getPreset, MODES } from "../../rules/sitrep/presets.js";
import { OUTCOMES } from "../../rules/sitrep/sitrep-state.js";
import { toSeenName } from "../../state/seen/names.js";
import { buildEventFacts, getEventAudience, listSeenObjectives, toSeenObjectiveName } from "../../state/seen/sitrep.js";
import { ANY_PLAYER } from "../../state/seen/viewer.js";
import { buildCurrentMarks, findEnding } from "../../state/sitrep/marks.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { buildStory } from "../../state/sitrep/story.js";
import { Ending, EventFacts, Marks, RoundPoints, SeenName, Story } from "../../storage/card-values.js";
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
  story: v.optional(Story),
  // Each item counts the rounds at whose end a token of the PCs' side stood in a zone.
  stands: v.optional(v.array(v.object({ who: SeenName, zone: SeenName, rounds: Finite }))),
});
export type Debrief = v.InferOutput<typeof Debrief>;

const MAX_BARS = 16;

/**
 * Lists the chart's bars, one for each round. In modes where Interacts score at once, the round in which the sitrep
 * ended has a bar too.
 */
function listChartBars({ sitrep, state }: SitrepInPlay): Debrief["rounds"] {
  const { shows } = getMechanic(sitrep);
  // Every round of a last stand counts alike, so there is nothing to chart.
  if (shows === "protected") return [];
  const bars = state.rounds.map(({ round, points, enemyPoints }) => ({ round, points, enemyPoints }));
  const round = state.endedIn ?? 0;
  const { points, enemyPoints } = computeGainThisRound(state);
  if ((shows === "tally" || shows === "haul") && bars.at(-1)?.round !== round) {
    bars.push({ round, points, enemyPoints: getPreset(sitrep).enemyScores ? enemyPoints : undefined });
  }
  return bars.slice(-MAX_BARS);
}

function countRoundsInZones(inPlay: SitrepInPlay): Debrief["stands"] {
  const { sitrep, run, state } = inPlay;
  if (!hasZones(sitrep)) return undefined;
  const seenZones = listSeenObjectives(inPlay, ANY_PLAYER);
  const present = state.rounds.flatMap(({ round }) => run.records.get(round)?.present ?? []);
  const stands = groupBy(
    present.filter(({ side, zone }) => side === "pc" && seenZones.includes(zone)),
    ({ who, zone }) => [who.token, zone].join(),
  );
  return [...stands.values()].map((presences) => {
    const [{ who, zone }] = presences;
    return {
      who: toSeenName(sitrep.scene, who, ANY_PLAYER),
      zone: toSeenObjectiveName(inPlay, zone, ANY_PLAYER),
      rounds: presences.length,
    };
  });
}

/**
 * Returns undefined until the sitrep has an outcome. `updateOn` leaves out the names and the story, so that hiding a
 * token or mending a wall afterwards does not change the card.
 */
export function buildDebrief(inPlay: SitrepInPlay): { facts: Debrief; updateOn: unknown } | undefined {
  const { sitrep, run, state } = inPlay;
  const { outcome } = state;
  if (!outcome) return undefined;
  const counted = state.applied
    .flatMap((index) => run.events[index] ?? [])
    .filter((event) => (event.type === "interact" ? event.success : event.type !== "release"));
  const figures = {
    outcome,
    ranDry: hasReachedScorelessLimit(run.setup, state),
    stakes: sitrep.stakes,
    marks: buildCurrentMarks(inPlay),
    rounds: listChartBars(inPlay),
    ending: findEnding(inPlay),
  };
  const events = counted
    // The debrief's ending already reports a retreat, an end by the GM, or the defeat of the waves.
    .filter(
      (event) =>
        !["retreat", "end", "waves-defeated"].includes(event.type) && getEventAudience(inPlay, event) === "everyone",
    )
    .map((event) => buildEventFacts(inPlay, event, ANY_PLAYER));
  const preset = { mode: run.setup.mode, name: run.setup.name };
  const records = [...run.records.values()].filter(({ round }) => round <= (state.endedIn ?? 0));
  return {
    facts: {
      kind: "closing",
      ...figures,
      events,
      preset,
      stands: countRoundsInZones(inPlay),
      story: buildStory(inPlay),
    },
    updateOn: [figures, [...counted, ...records].map(idOf)],
  };
}
