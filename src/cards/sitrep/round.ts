// Each scored round in which something changed gets one of these cards.
import * as v from "valibot";
import { formatList, t } from "../../foundry/i18n.js";
import { getMechanic } from "../../rules/sitrep/mechanics.js";
import { getPreset } from "../../rules/sitrep/presets.js";
import { formatNamesInSentence } from "../../state/seen/names.js";
import { listSeenObjectives, toSeenObjectiveName } from "../../state/seen/sitrep.js";
import { ANY_PLAYER } from "../../state/seen/viewer.js";
import { buildMarks } from "../../state/sitrep/marks.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { Marks, SeenName } from "../../storage/card-values.js";
import { Finite } from "../../storage/values.js";
import { buildRunningScoreBar, describeRoundScore } from "../../ui/sitrep/score-text.js";
import type { Card, CardReader, CardType } from "../card-type.js";
import { buildAnnouncementCard, createSitrepCardLister, type RoundCardView, SCOREBOARD_BUTTON } from "./shared.js";

const RoundFacts = v.object({
  kind: v.literal("round"),
  round: Finite,
  points: Finite,
  marks: Marks,
  enemyPoints: v.optional(Finite),
  held: v.array(SeenName),
  lastChance: v.boolean(),
});
type RoundFacts = v.InferOutput<typeof RoundFacts>;

/**
 * Returns whether a round has news: points that add to a score, a warning, or a standing that differs from the round
 * before. `previous` is undefined for the first round, which is compared with an empty map.
 */
function hasNews(facts: RoundFacts, previous: RoundFacts | undefined): boolean {
  const { points, enemyPoints = 0, marks, held, lastChance } = facts;
  const addsUp = !marks.measure || marks.measure === "lead";
  const before = addsUp ? { points: 0 } : (previous ?? { points: marks.startingScore ?? 0 });
  const enemyPointsBefore = addsUp ? 0 : (previous?.enemyPoints ?? 0);
  // Where only the enemies in the zone count, it is no news that the PCs have entered or left it.
  const isHeldChanged = marks.measure !== "left" && JSON.stringify(held) !== JSON.stringify(previous?.held ?? []);
  return lastChance || points !== before.points || enemyPoints !== enemyPointsBefore || isHeldChanged;
}

function listRoundCards(inPlay: SitrepInPlay): Card<RoundFacts>[] {
  const { sitrep, run, state } = inPlay;
  const { shows } = getMechanic(sitrep);
  // In modes where an objective is carried or protected, the end of a round has no news.
  if (shows === "haul" || shows === "protected") return [];
  const seenIds = shows === "control" || shows === "zones" ? listSeenObjectives(inPlay, ANY_PLAYER) : [];
  const cards = state.rounds.map((scored) => {
    const { round, points, enemyPoints, held } = scored;
    const lastChance = getPreset(sitrep).scorelessLimit !== null && points === 0 && round !== state.endedIn;
    const figures = { round, points, marks: buildMarks(run.setup, scored), lastChance, enemyPoints };
    const names = held.filter((id) => seenIds.includes(id)).map((id) => toSeenObjectiveName(inPlay, id, ANY_PLAYER));
    return buildAnnouncementCard<RoundFacts>(inPlay, {
      key: `${run.id}-${round}`,
      time: { round },
      facts: { kind: "round", ...figures, held: names },
      updateOn: [figures, held],
    });
  });
  return cards.filter(({ facts }, index) => hasNews(facts, cards[index - 1]?.facts));
}

function drawRound(facts: RoundFacts, { nameOf }: CardReader): RoundCardView {
  const { marks, held, lastChance } = facts;
  const lines = [
    held.length > 0 && t("Card.held", { names: formatList(formatNamesInSentence(held, nameOf)) }),
    lastChance && t("Score.lastChance"),
  ];
  return {
    heading: describeRoundScore(marks, facts),
    bar: buildRunningScoreBar(marks),
    lines: lines.filter((line) => line !== false),
  };
}

export const roundCard: CardType<RoundFacts> = {
  schema: RoundFacts,
  template: "round",
  list: createSitrepCardLister(listRoundCards),
  draw: drawRound,
  buttons: SCOREBOARD_BUTTON,
  mayReturn: true,
};
