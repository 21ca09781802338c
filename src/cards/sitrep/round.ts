// Each round that has been scored gets one of these cards.
import * as v from "valibot";
import { list, t } from "../../foundry/i18n.js";
import { mechanicOf } from "../../rules/sitrep/mechanics.js";
import { presetOf } from "../../rules/sitrep/presets.js";
import { namesWithin } from "../../state/seen/names.js";
import { namedObjective, seenObjectives } from "../../state/seen/sitrep.js";
import { ANY_PLAYER } from "../../state/seen/viewer.js";
import { marksAt } from "../../state/sitrep/marks.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { Marks, Named } from "../../storage/card-values.js";
import { Finite } from "../../storage/values.js";
import { roundText, runningBar } from "../../ui/sitrep/score-text.js";
import type { Card, CardType, Reader } from "../card-type.js";
import { announcement, listForSitrep, type RoundCardView, SCOREBOARD_BUTTON } from "./shared.js";

const RoundFacts = v.object({
  kind: v.literal("round"),
  round: Finite,
  points: Finite,
  marks: Marks,
  enemyPoints: v.optional(Finite),
  held: v.array(Named),
  lastChance: v.boolean(),
});
type RoundFacts = v.InferOutput<typeof RoundFacts>;

function listRoundCards(inPlay: SitrepInPlay): Card<RoundFacts>[] {
  const { sitrep, run, state } = inPlay;
  const { shows } = mechanicOf(sitrep);
  // In modes where an objective is carried, nothing is scored at the end of a round.
  if (shows === "haul") return [];
  const seenIds = shows === "control" || shows === "zones" ? seenObjectives(inPlay, ANY_PLAYER) : [];
  return state.rounds.map((scored) => {
    const { round, points, enemyPoints, held } = scored;
    const lastChance = presetOf(sitrep).scorelessLimit !== null && points === 0 && round !== state.endedIn;
    const figures = { round, points, marks: marksAt(run.setup, scored), lastChance, enemyPoints };
    const names = held.filter((id) => seenIds.includes(id)).map((id) => namedObjective(inPlay, id, ANY_PLAYER));
    return announcement<RoundFacts>(inPlay, {
      key: `${run.id}-${round}`,
      time: { round },
      facts: { kind: "round", ...figures, held: names },
      updateOn: [figures, held],
    });
  });
}

function drawRound(facts: RoundFacts, { nameOf }: Reader): RoundCardView {
  const { marks, held, lastChance } = facts;
  const lines = [
    held.length > 0 && t("Card.held", { names: list(namesWithin(held, nameOf)) }),
    lastChance && t("Score.lastChance"),
  ];
  return {
    heading: roundText(marks, facts),
    bar: runningBar(marks, true),
    lines: lines.filter((line) => line !== false),
  };
}

export const roundCard: CardType<RoundFacts> = {
  schema: RoundFacts,
  template: "round",
  list: listForSitrep(listRoundCards),
  draw: drawRound,
  buttons: SCOREBOARD_BUTTON,
  mayReturn: true,
};
