// A sitrep's cards: its start, each Interact, each round, and its close. All follow from the log and the round in play.
import { list, t, tn } from "../../foundry/i18n.js";
import { template } from "../../foundry/module.js";
import { tokensById } from "../../foundry/tokens.js";
import { checkDos, succeeds } from "../../rules/dice/checks.js";
import { modelOf } from "../../rules/dice/models.js";
import { mechanicOf } from "../../rules/sitrep/mechanics.js";
import type { Outcome } from "../../rules/sitrep/state.js";
import { openContests } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { isHidden, nameOf, objectiveName, shownObjectives } from "../../state/visibility.js";
import type { Answer } from "../../storage/requests.js";
import { rollsOf, type Contest, type LoggedEvent } from "../../storage/sitrep/record.js";
import type { Card } from "../../sync/chat.js";
import type { BarView } from "../framework/bar.js";
import { checkText } from "../rolls/dice-text.js";
import { endingText, eventText, marksText, scoreBar } from "./sitrep-text.js";

/** A typed round number can skip hundreds; the chat keeps the latest. */
const MOST_ROUND_CARDS = 50;
const MOST_BARS = 16;
const TALLEST_BAR_PX = 36;

interface RoundCardView {
  heading: string;
  /** A round's card has the bar, and the opening card the stakes. */
  bar?: BarView;
  stakes?: string;
  lines: string[];
}

interface ContestSide {
  name: string;
  skill?: string;
  result: string;
  won?: boolean;
}

interface ContestCardView {
  heading: string;
  sides: ContestSide[] | undefined;
  open: boolean;
  off: boolean;
}

interface ClosingCardView {
  outcome: Outcome;
  heading: string;
  ending: string | false;
  stakes: string;
  bar: BarView;
  rounds: { round: number; points: number; height: number; label: string }[];
  deeds: string[];
}

/** `round` puts the cards in order. */
type Timed = Omit<Card, "subject"> & { round: number };

function opening(inPlay: SitrepInPlay): Timed {
  const { sitrep, run } = inPlay;
  const context: RoundCardView = {
    heading: t("Card.begins", { mode: t(`Mode.${sitrep.mode}.name`) }),
    stakes: sitrep.stakes,
    lines: [t(`Mode.${sitrep.mode}.hint`), marksText(inPlay)],
  };
  return { key: run.id, round: 0, secret: false, template: template("cards/round"), context };
}

function roundCards(inPlay: SitrepInPlay): Timed[] {
  const { sitrep, run, state } = inPlay;
  const shown = shownObjectives(inPlay);
  return state.rounds.slice(-MOST_ROUND_CARDS).map(({ round, points, score, held }) => {
    const names = held.filter((id) => shown.includes(id)).map((id) => objectiveName(inPlay, id));
    const lines =
      mechanicOf(sitrep).shows === "control"
        ? [names.length > 0 && t("Card.held", { names: list(names) })]
        : [points === 0 && round !== state.endedIn && t("Score.lastChance")];
    const context: RoundCardView = {
      heading: tn("Card.round", points, { round }),
      bar: scoreBar(inPlay, score),
      lines: lines.filter((line) => line !== false),
    };
    return { key: `${run.id}-${round}`, round: round + 0.5, secret: false, template: template("cards/round"), context };
  });
}

function isSecret(inPlay: SitrepInPlay, { who, objective }: { who?: Contest["who"]; objective: string }): boolean {
  return (!!who && isHidden(inPlay.sitrep.scene, who)) || !shownObjectives(inPlay).includes(objective);
}

function sidesOf(inPlay: SitrepInPlay, contest: Contest, secret: boolean, off: boolean): ContestSide[] {
  const { scene } = inPlay.sitrep;
  const { actor, opponent } = rollsOf(contest);
  const side = (answer: Answer | undefined, waiting: string, won: boolean): ContestSide => {
    if (!answer) return { name: waiting, result: t(off ? "Card.notRolled" : "Card.toRoll") };
    const { who, skill, check } = answer;
    const params = { result: checkText(check), dos: checkDos(check, contest.counting) };
    const result = modelOf(check.dice).contestsByTotal
      ? t("Roll.rolled", params)
      : t(succeeds(check) ? "Roll.succeeded" : "Roll.failed", params);
    return { name: nameOf(scene, who, secret), skill, result, won };
  };
  const opponents = tokensById(scene, contest.opponents).filter(({ hidden }) => secret || !hidden);
  const anyOf = new Intl.ListFormat(game.i18n.lang, { type: "disjunction" }).format(opponents.map(({ name }) => name));
  if (contest.opponents.length === 0) return [];
  return [
    side(actor, nameOf(scene, contest.who, secret), contest.success === true),
    side(opponent, anyOf || t("Common.someone"), contest.success === false),
  ];
}

function interactCard(inPlay: SitrepInPlay, subject: Contest | Extract<LoggedEvent, { type: "interact" }>): Timed {
  const { id, round, objective, who } = subject;
  const { scene } = inPlay.sitrep;
  const contest = inPlay.run.contests.get(id);
  // A player who is asked to roll against a hidden token sees how it went, though not who it was.
  const playerRolls = tokensById(scene, contest?.opponents ?? []).some(({ actor }) => actor?.hasPlayerOwner);
  const secret = isSecret(inPlay, playerRolls ? { objective } : subject);
  const event = "waiting" in subject ? undefined : subject;
  const open = !event && openContests(inPlay).some((other) => other.id === id);
  const off = !event && !open;
  const context: ContestCardView = {
    heading: event
      ? eventText(inPlay, event, secret)
      : t("Request.contest", {
          name: who ? nameOf(scene, who, secret) : "",
          objective: objectiveName(inPlay, objective, secret),
        }),
    sides: contest && sidesOf(inPlay, contest, secret, off),
    open,
    off,
  };
  return { key: id, round, secret, template: template("cards/contest"), context };
}

function closing(inPlay: SitrepInPlay, events: LoggedEvent[]): Timed[] {
  const { sitrep, run, state } = inPlay;
  const { outcome } = state;
  if (!outcome) return [];
  const most = Math.max(1, ...state.rounds.map(({ points }) => points));
  const told = events
    .filter((event) => event.type !== "interact" || event.success)
    .filter((event) => !("objective" in event && isSecret(inPlay, event)));
  const context: ClosingCardView = {
    outcome,
    heading: t(`Outcome.${outcome}`),
    ending: endingText(inPlay),
    stakes: sitrep.stakes,
    bar: scoreBar(inPlay),
    rounds: state.rounds.slice(-MOST_BARS).map(({ round, points }) => ({
      round,
      points,
      height: Math.round((TALLEST_BAR_PX * points) / most),
      label: tn("Card.round", points, { round }),
    })),
    deeds: told.map((event) => t("Event.inRound", { round: event.round, event: eventText(inPlay, event) })),
  };
  return [{ key: `${run.id}-end`, round: Infinity, secret: false, template: template("cards/closing"), context }];
}

export function sitrepCards(inPlay: SitrepInPlay): Card[] {
  const { sitrep, run, state } = inPlay;
  const events = state.applied.flatMap((at) => run.events[at] ?? []);
  // A contest that came to nothing keeps its card only if a die was rolled.
  const open = openContests(inPlay);
  const unsettled = [...run.contests.values()].filter(
    (contest) =>
      open.includes(contest) ||
      (contest.success === null && contest.answers.length > 0 && contest.round <= inPlay.round),
  );
  const interacts = [...events.filter((event) => event.type === "interact"), ...unsettled];
  const cards = [
    opening(inPlay),
    ...interacts.map((one) => interactCard(inPlay, one)),
    ...roundCards(inPlay),
    ...closing(inPlay, events),
  ];
  return cards.sort((a, b) => a.round - b.round).map((card) => ({ ...card, subject: sitrep.id }));
}
