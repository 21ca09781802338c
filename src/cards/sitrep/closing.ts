// This file defines the card that ends a sitrep, and the journal entry that the GM can save from that card.
import * as v from "valibot";
import { refuse } from "../../commands/refusal.js";
import { formatList, formatNumber, joinSentences, t, tn } from "../../foundry/i18n.js";
import { computeStableId } from "../../foundry/ids.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import { renderTemplate } from "../../foundry/interface/templates.js";
import { template } from "../../foundry/module.js";
import { writeUntilDone } from "../../foundry/writes.js";
import type { Outcome } from "../../rules/sitrep/sitrep-state.js";
import { createNameFormatter, type NameFormatter } from "../../state/seen/names.js";
import { ANY_PLAYER } from "../../state/seen/viewer.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import type { Story } from "../../storage/card-values.js";
import type { BarView } from "../../ui/framework/bar.js";
import { getPresetName } from "../../ui/sitrep/preset-text.js";
import { buildFinalScoreBar, describeEnding, describeRoundScore } from "../../ui/sitrep/score-text.js";
import { describeEvent } from "../../ui/sitrep/sitrep-text.js";
import type { Card, CardType } from "../card-type.js";
import { preventEnrichment } from "../chat/enrichment.js";
import { buildDebrief, Debrief } from "./debrief-facts.js";
import { buildAnnouncementCard, createSitrepCardLister } from "./shared.js";

function listClosingCards(inPlay: SitrepInPlay): Card<Debrief>[] {
  const debrief = buildDebrief(inPlay);
  return debrief
    ? [buildAnnouncementCard(inPlay, { key: `${inPlay.run.id}-end`, time: { round: Infinity }, ...debrief })]
    : [];
}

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

interface DebriefView {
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

interface ClosingCardView extends DebriefView {
  /** If this is true, the card has the button that saves the debrief as a journal entry. */
  keeps: boolean;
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

function buildDebriefView(facts: Debrief, nameOf: NameFormatter): DebriefView {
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

/**
 * Saves the debrief as a journal entry. The text is safe for any player, because the GM may show it to them later.
 * Saving the same debrief again creates no second entry. Returns the entry's name.
 */
export async function saveDebrief(scene: Scene, facts: Debrief, run: string): Promise<string> {
  const content = preventEnrichment(
    await renderTemplate(template("debrief"), buildDebriefView(facts, createNameFormatter(scene, ANY_PLAYER))),
  );
  const name = t("Card.debrief", {
    scene: scene.name,
    mode: facts.preset ? getPresetName(facts.preset) : t("Navigation.tab.sitrep"),
  });
  const _id = computeStableId("debrief", run, content);
  const data = { _id, name, pages: [{ name, type: "text" as const, text: { content } }] };
  await writeUntilDone(
    () => (game.journal.has(_id) ? [] : [data]),
    (batch) => JournalEntry.createDocuments(batch, { keepId: true }),
  );
  if (!game.journal.has(_id)) refuse("vetoed");
  return name;
}

const StoredDebrief = v.pipe(v.string(), v.parseJson(), Debrief);

export const closingCard: CardType<Debrief> = {
  schema: Debrief,
  template: "closing",
  list: createSitrepCardLister(listClosingCards),
  draw: (facts, { nameOf, viewer }): ClosingCardView => ({ ...buildDebriefView(facts, nameOf), keeps: viewer.isGM }),
  buttons: {
    async keep({ scene, card }) {
      const name = await saveDebrief(scene, v.parse(StoredDebrief, card.facts), card.within ?? "");
      showNotification("info", t("Card.kept", { name }));
    },
  },
  mayReturn: true,
};
