// This card reports a token's Interact, with both sides' rolls if the Interact is contested.
import * as v from "valibot";
import { formatAlternatives, t } from "../../foundry/i18n.js";
import { countDos, getRolledValue, isSuccess } from "../../rules/dice/checks.js";
import { getDiceModel } from "../../rules/dice/models.js";
import { toSeenName, toSeenTokenName } from "../../state/seen/names.js";
import { buildEventFacts, getEventAudience, toSeenObjectiveName } from "../../state/seen/sitrep.js";
import { listSeenTokensById } from "../../state/seen/tokens.js";
import { getAudienceViewer, type Viewer } from "../../state/seen/viewer.js";
import { listOpenContests } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { EventFacts, RollFacts, SeenName } from "../../storage/card-values.js";
import type { Answer, Who } from "../../storage/requests.js";
import { type Contest, findContestRolls, type LoggedEvent } from "../../storage/sitrep/record.js";
import { Finite } from "../../storage/values.js";
import { formatCheck, formatSkill } from "../../ui/rolls/dice-text.js";
import { describeEvent } from "../../ui/sitrep/sitrep-text.js";
import type { Card, CardReader, CardType } from "../card-type.js";
import { buildRollFacts, identifyRoll, ROLLS_BUTTON } from "../rolls.js";
import { buildEventListing, createEventCardLister, createSitrepCardLister, getRunSubject } from "./shared.js";

/** A contest has two sides. Until a side has rolled, `waiting` lists everyone who could roll for it. */
const ContestSide = v.object({
  waiting: v.array(SeenName),
  roll: v.optional(RollFacts),
  dos: Finite,
  won: v.boolean(),
});

type ContestSide = v.InferOutput<typeof ContestSide>;

const InteractFacts = v.object({
  kind: v.literal("interact"),
  who: SeenName,
  objective: SeenName,
  // The result is missing until the contest is settled.
  result: v.optional(EventFacts),
  sides: v.array(ContestSide),
});
type InteractFacts = v.InferOutput<typeof InteractFacts>;

function listContestSides({ sitrep: { scene } }: SitrepInPlay, contest: Contest, viewer: Viewer): ContestSide[] {
  const { actor, opponent } = findContestRolls(contest);
  // Unless its roll mode forbids it, each side sees the die that it was up against, though perhaps not who rolled it.
  const buildSide = (answer: Answer | undefined, waiting: SeenName[], won: boolean): ContestSide => ({
    waiting: answer ? [] : waiting,
    roll: answer && { ...buildRollFacts(scene, answer, viewer), seenBy: answer.check.shownTo ?? "all" },
    dos: answer ? countDos(answer.check, contest.counting) : 0,
    won,
  });
  const opponents = listSeenTokensById(scene, contest.opponents, viewer).map((token) => toSeenTokenName(token, viewer));
  if (contest.opponents.length === 0) return [];
  return [
    buildSide(actor, [toSeenName(scene, contest.who, viewer)], contest.success === true),
    buildSide(opponent, opponents, contest.success === false),
  ];
}

type Interact = Contest | Extract<LoggedEvent, { type: "interact" }>;

function buildInteractContent(
  inPlay: SitrepInPlay,
  interact: Interact & { who: Who },
  open: boolean,
): Pick<Card<InteractFacts>, "audience" | "facts" | "updateOn"> {
  const contest = inPlay.run.contests.get(interact.id);
  const audience = getEventAudience(inPlay, interact);
  const viewer = getAudienceViewer(audience);
  const facts: InteractFacts = {
    kind: "interact",
    who: toSeenName(inPlay.sitrep.scene, interact.who, viewer),
    objective: toSeenObjectiveName(inPlay, interact.objective, viewer),
    result: "waiting" in interact ? undefined : buildEventFacts(inPlay, interact, viewer),
    sides: contest ? listContestSides(inPlay, contest, viewer) : [],
  };
  return {
    audience,
    facts,
    updateOn: [open, facts.result?.deed, contest?.opponents, contest?.answers.map(identifyRoll)],
  };
}

type SettledInteract = Extract<LoggedEvent, { type: "interact" }> & { who: Who };

const isSettledInteract = (event: LoggedEvent): event is SettledInteract => event.type === "interact" && !!event.who;

const listUncontestedInteracts = createEventCardLister(
  (event, run): event is SettledInteract => isSettledInteract(event) && !run.contests.has(event.id),
  (inPlay, event) => buildInteractContent(inPlay, event, false),
);

/** Two tabs may settle a contest differently at first, so a contest's card is built and compared each time. */
function listSettledContests(inPlay: SitrepInPlay): Card<InteractFacts>[] {
  const { events, contests } = inPlay.run;
  if (contests.size === 0) return [];
  return events.flatMap((event, index) =>
    isSettledInteract(event) && contests.has(event.id)
      ? { ...buildEventListing(inPlay, event, index), ...buildInteractContent(inPlay, event, false) }
      : [],
  );
}

function listUnsettledContests(inPlay: SitrepInPlay): Card<InteractFacts>[] {
  const stillOpen = listOpenContests(inPlay);
  const unsettled = [...inPlay.run.contests.values()].filter(({ success }) => success === null);
  return unsettled.map((contest) => {
    const open = stillOpen.includes(contest);
    const time = { round: contest.round };
    return { ...getRunSubject(inPlay), key: contest.id, time, open, ...buildInteractContent(inPlay, contest, open) };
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

function buildSideView({ waiting, roll, dos, won }: ContestSide, reader: CardReader): SideView {
  const { state, nameOf } = reader;
  if (!roll) {
    return {
      name: formatAlternatives(waiting.map((who) => nameOf(who))) || t("Alias.someone"),
      result: t(state === "open" ? "Card.toRoll" : "Card.notRolled"),
    };
  }
  const { who, skill, check } = roll;
  if (!reader.seesDice(roll)) return { name: nameOf(who), result: t("Roll.private"), won };
  const result = getDiceModel(check.dice).contestsByTotal
    ? t("Roll.rolled", { total: getRolledValue(check) })
    : t(isSuccess(check) ? "Roll.succeeded" : "Roll.failed", { result: formatCheck(check), dos });
  return { name: nameOf(who), skill: formatSkill(skill), result, won };
}

function drawInteract({ who, objective, result, sides }: InteractFacts, reader: CardReader): ContestCardView {
  const { state, nameOf } = reader;
  return {
    heading: result
      ? describeEvent(result, nameOf)
      : t("Request.contest", { name: nameOf(who), objective: nameOf(objective, "AliasWithin") }),
    sides: sides.map((side) => buildSideView(side, reader)),
    open: state === "open",
    off: !result && state !== "open",
  };
}

export const interactCard: CardType<InteractFacts> = {
  schema: InteractFacts,
  template: "contest",
  list: createSitrepCardLister((inPlay) => [
    ...listUncontestedInteracts(inPlay),
    ...listSettledContests(inPlay),
    ...listUnsettledContests(inPlay),
  ]),
  draw: drawInteract,
  buttons: ROLLS_BUTTON,
};
