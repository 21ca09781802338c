// This card reports a token's Interact, with both sides' rolls if the Interact is contested.
import * as v from "valibot";
import { eitherOf, t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { checkDos, dieOf, succeeds } from "../../rules/dice/checks.js";
import { modelOf } from "../../rules/dice/models.js";
import { named, namedToken } from "../../state/seen/names.js";
import { audienceOf, factsOfEvent, namedObjective } from "../../state/seen/sitrep.js";
import { seenTokensById } from "../../state/seen/tokens.js";
import { type Viewer, viewerFor } from "../../state/seen/viewer.js";
import { openContests } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { EventFacts, Named, Rolled } from "../../storage/card-values.js";
import type { Answer, Who } from "../../storage/requests.js";
import { type Contest, type LoggedEvent, rollsOf } from "../../storage/sitrep/record.js";
import { Finite } from "../../storage/values.js";
import { checkText, skillText } from "../../ui/rolls/dice-text.js";
import { eventText } from "../../ui/sitrep/sitrep-text.js";
import type { Card, CardType, ListedCard, Reader } from "../card-type.js";
import { factsOfRoll, ROLLS_BUTTON } from "../rolls.js";
import { listEventCard, listForSitrep, subjectOfRun } from "./shared.js";

/** A contest has two sides. Until a side has rolled, `waiting` lists everyone who could roll for it. */
const ContestSide = v.object({ waiting: v.array(Named), roll: v.optional(Rolled), dos: Finite, won: v.boolean() });

type ContestSide = v.InferOutput<typeof ContestSide>;

const InteractFacts = v.object({
  kind: v.literal("interact"),
  who: Named,
  objective: Named,
  // The result is missing until the contest is settled.
  result: v.optional(EventFacts),
  sides: v.array(ContestSide),
});
type InteractFacts = v.InferOutput<typeof InteractFacts>;

function sidesOf({ sitrep: { scene } }: SitrepInPlay, contest: Contest, viewer: Viewer): ContestSide[] {
  const { actor, opponent } = rollsOf(contest);
  // Both rolls are public, so each side sees the die that it was up against, though perhaps not who rolled it.
  const buildSide = (answer: Answer | undefined, waiting: Named[], won: boolean): ContestSide => ({
    waiting: answer ? [] : waiting,
    roll: answer && { ...factsOfRoll(scene, answer, viewer), seenBy: "all" },
    dos: answer ? checkDos(answer.check, contest.counting) : 0,
    won,
  });
  const opponents = seenTokensById(scene, contest.opponents, viewer).map((token) => namedToken(token, viewer));
  if (contest.opponents.length === 0) return [];
  return [
    buildSide(actor, [named(scene, contest.who, viewer)], contest.success === true),
    buildSide(opponent, opponents, contest.success === false),
  ];
}

type Interact = Contest | Extract<LoggedEvent, { type: "interact" }>;

function describeInteract(
  inPlay: SitrepInPlay,
  interact: Interact & { who: Who },
  open: boolean,
): Pick<Card<InteractFacts>, "audience" | "facts" | "updateOn"> {
  const contest = inPlay.run.contests.get(interact.id);
  const audience = audienceOf(inPlay, interact);
  const viewer = viewerFor(audience);
  const facts: InteractFacts = {
    kind: "interact",
    who: named(inPlay.sitrep.scene, interact.who, viewer),
    objective: namedObjective(inPlay, interact.objective, viewer),
    result: "waiting" in interact ? undefined : factsOfEvent(inPlay, interact, viewer),
    sides: contest ? sidesOf(inPlay, contest, viewer) : [],
  };
  return { audience, facts, updateOn: [open, facts.result?.deed, contest?.opponents, contest?.answers.map(idOf)] };
}

const listSettledInteracts = (inPlay: SitrepInPlay): ListedCard<InteractFacts>[] =>
  inPlay.run.events.flatMap((event, index): ListedCard<InteractFacts> | [] => {
    const { who } = event;
    if (event.type !== "interact" || !who) return [];
    const card = listEventCard(inPlay, event, index, () => describeInteract(inPlay, { ...event, who }, false));
    // Two tabs may settle a contest differently at first, so a contest's card is built and compared each time.
    return inPlay.run.contests.has(event.id) ? card.build() : card;
  });

function listUnsettledContests(inPlay: SitrepInPlay): Card<InteractFacts>[] {
  const stillOpen = openContests(inPlay);
  const unsettled = [...inPlay.run.contests.values()].filter(({ success }) => success === null);
  return unsettled.map((contest) => {
    const open = stillOpen.includes(contest);
    const time = { round: contest.round };
    return { ...subjectOfRun(inPlay), key: contest.id, time, open, ...describeInteract(inPlay, contest, open) };
  });
}

interface SideView {
  name: string;
  skill?: string;
  result: string;
  won?: boolean;
}

interface ContestCardView {
  heading: string;
  sides: SideView[];
  open: boolean;
  /** This is true if the contest was called off before it had a result. */
  off: boolean;
}

function sideView({ waiting, roll, dos, won }: ContestSide, { state, nameOf }: Reader): SideView {
  if (!roll) {
    return {
      name: eitherOf(waiting.map((who) => nameOf(who))) || t("Alias.someone"),
      result: t(state === "open" ? "Card.toRoll" : "Card.notRolled"),
    };
  }
  const { who, skill, check } = roll;
  const result = modelOf(check.dice).contestsByTotal
    ? t("Roll.rolled", { total: dieOf(check) })
    : t(succeeds(check) ? "Roll.succeeded" : "Roll.failed", { result: checkText(check), dos });
  return { name: nameOf(who), skill: skillText(skill), result, won };
}

function drawInteract({ who, objective, result, sides }: InteractFacts, reader: Reader): ContestCardView {
  const { state, nameOf } = reader;
  return {
    heading: result
      ? eventText(result, nameOf)
      : t("Request.contest", { name: nameOf(who), objective: nameOf(objective, "AliasWithin") }),
    sides: sides.map((side) => sideView(side, reader)),
    open: state === "open",
    off: !result && state !== "open",
  };
}

export const interactCard: CardType<InteractFacts> = {
  schema: InteractFacts,
  template: "contest",
  list: listForSitrep((inPlay) => [...listSettledInteracts(inPlay), ...listUnsettledContests(inPlay)]),
  draw: drawInteract,
  buttons: ROLLS_BUTTON,
};
