// This card announces the start of a sitrep.
import * as v from "valibot";
import { t } from "../../foundry/i18n.js";
import { sitrepState } from "../../rules/sitrep/play.js";
import { MODES } from "../../rules/sitrep/presets.js";
import { marksAt } from "../../state/sitrep/marks.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { Marks } from "../../storage/card-values.js";
import { StoredPreset } from "../../storage/sitrep/entries.js";
import { Finite } from "../../storage/values.js";
import { howToWin, presetName } from "../../ui/sitrep/preset-text.js";
import { limitText, marksText } from "../../ui/sitrep/score-text.js";
import type { Card, CardType } from "../card-type.js";
import { announcement, listForSitrep, type RoundCardView, SCOREBOARD_BUTTON } from "./shared.js";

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
  const marks = marksAt(setup, { ...sitrepState(setup, [], firstRound), round: firstRound });
  const own = name ? { name, mode, numbers } : undefined;
  const facts: OpeningFacts = { kind: "opening", mode, own, stakes: inPlay.sitrep.stakes, marks, hp };
  return announcement(inPlay, { key: id, time: { round: 0 }, facts });
}

function drawOpening({ mode, own, stakes, marks, hp }: OpeningFacts): RoundCardView {
  const chosen = own ?? { mode };
  const lines = [
    ...howToWin(chosen),
    marksText(marks),
    !!hp && t("Card.hp", { hp }),
    limitText(marks) || t("Score.noLimit"),
  ];
  return {
    heading: t("Card.begins", { mode: presetName(chosen) }),
    stakes,
    lines: lines.filter((line) => line !== false),
  };
}

export const openingCard: CardType<OpeningFacts> = {
  schema: OpeningFacts,
  template: "round",
  list: listForSitrep((inPlay) => [buildOpeningCard(inPlay)]),
  draw: drawOpening,
  buttons: SCOREBOARD_BUTTON,
};
