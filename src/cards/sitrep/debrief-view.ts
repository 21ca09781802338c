// This file turns a debrief's facts into the view that the closing card and the saved journal entry both draw.
import { formatList, formatNumber, joinSentences, t, tn } from "../../foundry/i18n.js";
import type { Outcome } from "../../rules/sitrep/sitrep-state.js";
import type { NameFormatter } from "../../state/seen/names.js";
import type { Story } from "../../storage/card-values.js";
import type { BarView } from "../../ui/framework/bar.js";
import { buildFinalScoreBar, describeEnding, describeRoundScore } from "../../ui/sitrep/score-text.js";
import { describeEvent } from "../../ui/sitrep/sitrep-text.js";
import { Debrief } from "./debrief-facts.js";

const TALLEST_BAR_PX = 36;

const LONGEST_BAR_BLOCKS = 20;

interface ChartColumn {
  figure: string;
  /** The bar's height is in pixels. */
  height: number;
  /** The same bar is drawn in block characters for a page that has none of Dig In's styles. */
  blocks: string;
  isEnemys: boolean;
}

export interface DebriefView {
  outcome: Outcome;
  heading: string;
  ending: string | false;
  stakes: string;
  bar: BarView;
  chart: string;
  rounds: { round: number; label: string; columns: ChartColumn[] }[];
  hasEnemy: boolean;
  story: string[];
  deeds: string[];
}

function buildChart({ rounds, marks }: Debrief): DebriefView["rounds"] {
  const highestPoints = Math.max(1, ...rounds.flatMap(({ points, enemyPoints = 0 }) => [points, enemyPoints]));
  const buildColumn = (points: number, isEnemys: boolean): ChartColumn => {
    const share = Math.max(0, points) / highestPoints;
    const blocks = "█".repeat(Math.round(LONGEST_BAR_BLOCKS * share));
    return { figure: formatNumber(points), height: Math.round(TALLEST_BAR_PX * share), blocks, isEnemys };
  };
  return rounds.map((scored) => ({
    round: scored.round,
    label: describeRoundScore(marks, scored),
    columns: [
      buildColumn(scored.points, false),
      ...(scored.enemyPoints === undefined ? [] : [buildColumn(scored.enemyPoints, true)]),
    ],
  }));
}

function describeWorkMerits({ name, stopped, turned }: Story["works"][number]): string {
  const merits = [stopped > 0 && t("Card.story.stopped", { stopped }), turned > 0 && tn("Card.story.turned", turned)];
  return t("Card.story.work", { name, merits: formatList(merits.filter((merit) => merit !== false)) });
}

/** Tells the story in one paragraph, and one line for each work. Whatever did not happen is left out. */
function describeStory(story: Story): string[] {
  const counts = (["waves", "enemiesDown", "sectionsLost", "sectionsBroken"] as const)
    .filter((key) => story[key] > 0)
    .map((key) => tn(`Card.story.${key}`, story[key]));
  return [...(counts.length > 0 ? [joinSentences(counts)] : []), ...story.works.map(describeWorkMerits)];
}

export function buildDebriefView(facts: Debrief, nameOf: NameFormatter): DebriefView {
  const { outcome, stakes, marks, events, stands = [] } = facts;
  return {
    outcome,
    heading: t(`Outcome.${outcome}`),
    ending: describeEnding(facts),
    stakes,
    bar: buildFinalScoreBar(marks, outcome),
    chart: marks.measure === "rounds" ? "" : t(`Card.chart.${marks.measure ?? "threshold"}`),
    rounds: buildChart(facts),
    hasEnemy: marks.enemyScore !== undefined,
    story: facts.story ? describeStory(facts.story) : [],
    deeds: [
      ...events.map((event) => t("Event.inRound", { round: event.round, event: describeEvent(event, nameOf) })),
      ...stands.map(({ who, zone, rounds }) =>
        tn("Card.stood", rounds, { name: nameOf(who), zone: nameOf(zone, "AliasWithin") }),
      ),
    ],
  };
}
