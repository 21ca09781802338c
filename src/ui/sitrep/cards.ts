// A sitrep's cards: its start, each Interact, each round, and its close. All follow from the log and the round in play.
import type { Answer } from "../../storage/requests.js";
import { rollsOf, type Contest, type LoggedEvent } from "../../storage/sitrep/fold.js";
import { checkDos, succeeds } from "../../rules/index.js";
import type { Card } from "../../sync/chat.js";
import { template } from "../../foundry/module.js";
import { objectiveName, openContests, type Standing } from "../../state/sitrep/sitreps.js";
import { list, t, tn } from "../../foundry/i18n.js";
import { isHidden, nameOf, tokensById } from "../../foundry/tokens.js";
import { checkText } from "../rolls/roll-form.js";
import { eventText, marksText, scoreBar } from "./sitrep-text.js";
import { endingText, shownObjectives } from "../works/fighting/cover-text.js";

/** A typed round number can skip hundreds; the chat keeps the latest. */
const MOST_ROUND_CARDS = 50;
const MOST_BARS = 16;
const TALLEST_BAR_PX = 36;

type Timed = Omit<Card, "subject"> & { round: number };

function opening(standing: Standing): Timed {
  const { sitrep, run } = standing;
  const context = {
    heading: t("Card.begins", { mode: t(`Mode.${sitrep.mode}.name`) }),
    stakes: sitrep.stakes,
    lines: [t(`Mode.${sitrep.mode}.hint`), marksText(standing)],
  };
  return { key: run.id, round: 0, secret: false, template: template("cards/round"), context };
}

function roundCards(standing: Standing): Timed[] {
  const { sitrep, run, state } = standing;
  const shown = shownObjectives(standing);
  return state.rounds.slice(-MOST_ROUND_CARDS).map(({ round, points, score, held }) => {
    const names = held.filter((id) => shown.includes(id)).map((id) => objectiveName(standing, id));
    const lines =
      sitrep.mode === "fortify"
        ? [names.length > 0 && t("Card.held", { names: list(names) })]
        : [points === 0 && round !== state.endedIn && t("Score.lastChance")];
    const context = {
      heading: tn("Card.round", points, { round }),
      bar: scoreBar(standing, score),
      lines: lines.filter(Boolean),
    };
    return { key: `${run.id}-${round}`, round: round + 0.5, secret: false, template: template("cards/round"), context };
  });
}

function isSecret(standing: Standing, { who, objective }: { who?: Contest["who"]; objective: string }): boolean {
  return (!!who && isHidden(standing.sitrep.scene, who)) || !shownObjectives(standing).includes(objective);
}

function sidesOf(standing: Standing, contest: Contest, secret: boolean, off: boolean): object[] {
  const { scene } = standing.sitrep;
  const { actor, opponent } = rollsOf(contest);
  const side = (answer: Answer | undefined, waiting: string, won: boolean): object => {
    if (!answer) return { name: waiting, result: t(off ? "Card.notRolled" : "Card.toRoll") };
    const { who, skill, check } = answer;
    const params = { result: checkText(check), dos: checkDos(check, contest.counting) };
    const result =
      check.dice === "lancer"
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

function interactCard(standing: Standing, subject: Contest | Extract<LoggedEvent, { type: "interact" }>): Timed {
  const { id, round, objective, who } = subject;
  const { scene } = standing.sitrep;
  const contest = standing.run.contests.get(id);
  // A player who is asked to roll against a hidden token sees how it went, though not who it was.
  const playerRolls = tokensById(scene, contest?.opponents ?? []).some(({ actor }) => actor?.hasPlayerOwner);
  const secret = isSecret(standing, playerRolls ? { objective } : subject);
  const event = "waiting" in subject ? undefined : subject;
  const open = !event && openContests(standing).some((other) => other.id === id);
  const off = !event && !open;
  const context = {
    heading: event
      ? eventText(standing, event, secret)
      : t("Request.contest", {
          name: who ? nameOf(scene, who, secret) : "",
          objective: objectiveName(standing, objective, secret),
        }),
    sides: contest && sidesOf(standing, contest, secret, off),
    open,
    off,
  };
  return { key: id, round, secret, template: template("cards/contest"), context };
}

function closing(standing: Standing, events: LoggedEvent[]): Timed[] {
  const { sitrep, run, state } = standing;
  const { outcome } = state;
  if (!outcome) return [];
  const most = Math.max(1, ...state.rounds.map(({ points }) => points));
  const told = events
    .filter((event) => event.type !== "interact" || event.success)
    .filter((event) => !("objective" in event && isSecret(standing, event)));
  const context = {
    outcome,
    heading: t(`Outcome.${outcome}`),
    ending: endingText(standing),
    stakes: sitrep.stakes,
    bar: scoreBar(standing),
    rounds: state.rounds.slice(-MOST_BARS).map(({ round, points }) => ({
      round,
      points,
      height: Math.round((TALLEST_BAR_PX * points) / most),
      label: tn("Card.round", points, { round }),
    })),
    deeds: told.map((event) => t("Event.inRound", { round: event.round, event: eventText(standing, event) })),
  };
  return [{ key: `${run.id}-end`, round: Infinity, secret: false, template: template("cards/closing"), context }];
}

export function sitrepCards(standing: Standing): Card[] {
  const { sitrep, run, state } = standing;
  const events = state.applied.flatMap((at) => run.events[at] ?? []);
  // A contest that came to nothing keeps its card only if a die was rolled.
  const open = openContests(standing);
  const unsettled = [...run.contests.values()].filter(
    (contest) =>
      open.includes(contest) ||
      (contest.success === null && contest.answers.length > 0 && contest.round <= standing.round),
  );
  const interacts = [...events.filter((event) => event.type === "interact"), ...unsettled];
  const cards = [
    opening(standing),
    ...interacts.map((one) => interactCard(standing, one)),
    ...roundCards(standing),
    ...closing(standing, events),
  ];
  return cards.sort((a, b) => a.round - b.round).map((card) => ({ ...card, subject: sitrep.id }));
}
