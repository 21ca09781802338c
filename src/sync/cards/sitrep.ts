// A sitrep's cards: its start, each event, each round, and its close.
import { insiders } from "../../foundry/audience.js";
import { idOf } from "../../foundry/ids.js";
import { tokensById } from "../../foundry/tokens.js";
import { checkDos } from "../../rules/dice/checks.js";
import { mechanicOf } from "../../rules/sitrep/mechanics.js";
import { sitrepState } from "../../rules/sitrep/play.js";
import { presetOf } from "../../rules/sitrep/presets.js";
import { named, namedToken } from "../../state/seen/names.js";
import { audienceOf, namedObjective, seenObjectives, told } from "../../state/seen/sitrep.js";
import { seenTokensById } from "../../state/seen/tokens.js";
import { ANY_PLAYER, viewerFor, type Viewer } from "../../state/seen/viewer.js";
import { openContests } from "../../state/sitrep/in-play.js";
import { marksAt } from "../../state/sitrep/marks.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { dueWaves } from "../../state/sitrep/waves.js";
import type { ContestSide, Facts, Named } from "../../storage/cards.js";
import type { Answer, Who } from "../../storage/requests.js";
import { rollsOf, type Contest, type LoggedEvent } from "../../storage/sitrep/record.js";
import type { Card, ListedCard } from "./card.js";
import { debriefOf } from "./debrief.js";
import { rolled } from "./fights.js";

/** `round` puts the cards in order. */
type Timed = Omit<Card, "subject" | "within"> & { round: number };

const filed = ({ sitrep, run }: SitrepInPlay, card: Timed): Card & Timed => ({
  ...card,
  subject: sitrep.id,
  within: run.id,
});

const forAll = (key: string, round: number, facts: Facts, news?: unknown): Timed => ({
  key,
  round,
  facts,
  news,
  audience: "everyone",
  open: false,
});

function opening(inPlay: SitrepInPlay): Timed {
  const { id, setup } = inPlay.run;
  const { mode, name, numbers = {}, firstRound, hp } = setup;
  const marks = marksAt(setup, { ...sitrepState(setup, [], firstRound), round: firstRound });
  const own = name ? { name, mode, numbers } : undefined;
  return forAll(id, 0, { kind: "opening", mode, own, stakes: inPlay.sitrep.stakes, marks, hp });
}

function roundCards(inPlay: SitrepInPlay): Timed[] {
  const { sitrep, run, state } = inPlay;
  const { shows } = mechanicOf(sitrep);
  // Nothing comes of a round's end where an objective is carried.
  if (shows === "haul") return [];
  const seen = shows === "control" || shows === "zones" ? seenObjectives(inPlay, ANY_PLAYER) : [];
  return state.rounds.map((scored) => {
    const { round, points, enemyPoints, held } = scored;
    const lastChance = presetOf(sitrep).scorelessLimit !== null && points === 0 && round !== state.endedIn;
    const figures = { round, points, marks: marksAt(run.setup, scored), lastChance, enemyPoints };
    const names = held.filter((id) => seen.includes(id)).map((id) => namedObjective(inPlay, id, ANY_PLAYER));
    return forAll(`${run.id}-${round}`, round + 0.5, { kind: "round", ...figures, held: names }, [figures, held]);
  });
}

function sidesOf({ sitrep: { scene } }: SitrepInPlay, contest: Contest, viewer: Viewer): ContestSide[] {
  const { actor, opponent } = rollsOf(contest);
  // Each side sees the die that it was up against, though perhaps not whose it was.
  const side = (answer: Answer | undefined, waiting: Named[], won: boolean): ContestSide => ({
    waiting: answer ? [] : waiting,
    roll: answer && { ...rolled(scene, answer, viewer), seenBy: "all" },
    dos: answer ? checkDos(answer.check, contest.counting) : 0,
    won,
  });
  const opponents = seenTokensById(scene, contest.opponents, viewer).map((token) => namedToken(token, viewer));
  if (contest.opponents.length === 0) return [];
  return [
    side(actor, [named(scene, contest.who, viewer)], contest.success === true),
    side(opponent, opponents, contest.success === false),
  ];
}

type Interact = Contest | Extract<LoggedEvent, { type: "interact" }>;

function interactCard(inPlay: SitrepInPlay, subject: Interact & { who: Who }, open: boolean): Timed {
  const { id, round, who, objective } = subject;
  const contest = inPlay.run.contests.get(id);
  const audience = audienceOf(inPlay, subject);
  const viewer = viewerFor(audience);
  const facts: Facts = {
    kind: "interact",
    who: named(inPlay.sitrep.scene, who, viewer),
    objective: namedObjective(inPlay, objective, viewer),
    result: "waiting" in subject ? undefined : told(inPlay, subject, viewer),
    sides: contest ? sidesOf(inPlay, contest, viewer) : [],
  };
  const news = [open, facts.result?.deed, contest?.opponents, contest?.answers.map(idOf)];
  return { key: id, round, audience, facts, open, news };
}

/** The closing card tells of an ending, and the objective's marker of who has hold of it. */
const hasCard = ({ type, who }: LoggedEvent): boolean =>
  type === "interact" ? !!who : type !== "retreat" && type !== "end" && type !== "release";

function eventCard(inPlay: SitrepInPlay, event: LoggedEvent): Timed {
  if (event.type === "interact" && event.who) return interactCard(inPlay, { ...event, who: event.who }, false);
  const audience = audienceOf(inPlay, event);
  const facts: Facts = { kind: "event", event: told(inPlay, event, viewerFor(audience)) };
  return { key: event.id, round: event.round, audience, facts, open: false, news: event.id };
}

/** A contest's card is made each time, as two tabs may settle it differently at first. */
function listedEvent(inPlay: SitrepInPlay, event: LoggedEvent): (ListedCard & Pick<Timed, "round">) | undefined {
  const { sitrep, run } = inPlay;
  const { id: key, round } = event;
  if (!hasCard(event)) return undefined;
  const make = (): Card & Timed => filed(inPlay, eventCard(inPlay, event));
  return run.contests.has(key) ? make() : { subject: sitrep.id, within: run.id, key, round, open: false, make };
}

function closing(inPlay: SitrepInPlay): Timed[] {
  const debrief = debriefOf(inPlay);
  return debrief ? [forAll(`${inPlay.run.id}-end`, Infinity, debrief.facts, debrief.news)] : [];
}

/** For the GMs, in case their scoreboard is shut. */
function waveCards(inPlay: SitrepInPlay): Timed[] {
  return dueWaves(inPlay).map(({ id, round, tokens }) => ({
    key: `${inPlay.run.id}-${id}`,
    round: inPlay.round,
    audience: insiders(),
    facts: { kind: "wave", id, round, count: tokensById(inPlay.sitrep.scene, tokens).length },
    open: true,
  }));
}

export function sitrepCards(inPlay: SitrepInPlay): ListedCard[] {
  const { run } = inPlay;
  const open = openContests(inPlay);
  const unsettled = [...run.contests.values()].filter(({ success }) => success === null);
  const events = run.events.map((event) => listedEvent(inPlay, event)).filter((card) => card !== undefined);
  const others = [
    ...unsettled.map((contest) => interactCard(inPlay, contest, open.includes(contest))),
    ...roundCards(inPlay),
    ...waveCards(inPlay),
    ...closing(inPlay),
  ];
  const cards = [filed(inPlay, opening(inPlay)), ...events, ...others.map((card) => filed(inPlay, card))];
  return cards.sort((a, b) => a.round - b.round);
}
