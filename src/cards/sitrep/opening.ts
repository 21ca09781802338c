// This card announces the start of a sitrep.
import * as v from "valibot";
import { t } from "../../foundry/i18n.js";
import { computeSitrepState } from "../../rules/sitrep/play.js";
import { MODES } from "../../rules/sitrep/presets.js";
import { buildMarks } from "../../state/sitrep/marks.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { Marks } from "../../storage/card-values.js";
import { StoredPreset } from "../../storage/sitrep/entries.js";
import { Finite } from "../../storage/values.js";
import { describeHowToWin, getPresetName } from "../../ui/sitrep/preset-text.js";
import { describeTimeLimit, describeVictoryThresholds } from "../../ui/sitrep/score-text.js";
import type { Card, CardType } from "../card-type.js";
import { buildAnnouncementCard, createSitrepCardLister, type RoundCardView, SCOREBOARD_BUTTON } from "./shared.js";

const OpeningFacts = v.object({
  kind: v.literal("opening"),
  mode: v.picklist(MODES),
  own: v.optional(StoredPreset),
  stakes: v.string(),
  marks: Marks,
  hp: v.optional(Finite),
});
type OpeningFacts = v.InferOutput<typeof OpeningFacts>;

function buildOpeningCard(inPlay: SitrepInPlay): Card<OpeningFacts> {
  const { id, setup } = inPlay.run;
  const { mode, name, numbers = {}, firstRound, hp } = setup;
  const marks = buildMarks(setup, { ...computeSitrepState(setup, [], firstRound), round: firstRound });
  const own = name ? { name, mode, numbers } : undefined;
  const facts: OpeningFacts = { kind: "opening", mode, own, stakes: inPlay.sitrep.stakes, marks, hp };
  return buildAnnouncementCard(inPlay, { key: id, time: { round: 0 }, facts });
}

function drawOpening({ mode, own, stakes, marks, hp }: OpeningFacts): RoundCardView {
  const chosen = own ?? { mode };
  const lines = [
    ...describeHowToWin(chosen),
    describeVictoryThresholds(marks),
    !!hp && t("Card.hp", { hp }),
    describeTimeLimit(marks) || t("Score.noLimit"),
  ];
  return {
    heading: t("Card.begins", { mode: getPresetName(chosen) }),
    stakes,
    lines: lines.filter((line) => line !== false),
  };
}

export const openingCard: CardType<OpeningFacts> = {
  schema: OpeningFacts,
  template: "round",
  list: createSitrepCardLister((inPlay) => [buildOpeningCard(inPlay)]),
  draw: drawOpening,
  buttons: SCOREBOARD_BUTTON,
};
