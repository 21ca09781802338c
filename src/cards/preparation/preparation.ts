// A preparation has a single card, which replaces the separate cards of the squad's works.
import * as v from "valibot";
import { formatList, formatNumber, t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { formatCrewName } from "../../foundry/interface/numbering.js";
import { groupBy } from "../../rules/group-by.js";
import { isPartialPlan } from "../../rules/works/plan.js";
import { getTokenCharacter } from "../../state/characters/identity.js";
import { findOpenLull, type Preparation } from "../../state/preparation/preparation.js";
import {
  type Board,
  type BoardBuilder,
  buildBoard,
  getCrewId,
  listWorksOfPreparation,
} from "../../state/seen/board.js";
import { formatNamesInSentence, toSeenName } from "../../state/seen/names.js";
import { ANY_PLAYER } from "../../state/seen/viewer.js";
import { SeenName, Store } from "../../storage/card-values.js";
import { Finite, Id } from "../../storage/values.js";
import { StoredPlan } from "../../storage/works/plan.js";
import type { Test } from "../../storage/works/record.js";
import type { BarView } from "../../ui/framework/bar.js";
import { beginFight } from "../../ui/next-step/begin-fight.js";
import { openBoard } from "../../ui/preparation/board-page.js";
import { describeProgress, type PreparationProgress } from "../../ui/preparation/headline.js";
import { endLull } from "../../ui/preparation/lull.js";
import {
  buildLeftoverView,
  buildProposalView,
  buildStoreView,
  type ProposalView,
  type StoreView,
} from "../../ui/preparation/preparation-text.js";
import { buildProposalActions } from "../../ui/preparation/proposals.js";
import { describePlan, getPlanIcon } from "../../ui/works/planning/plan-text.js";
import {
  buildProgressBar,
  buildWorkStatusView,
  describeAwaitedBuilders,
  describeTest,
  describeUnplacedHazards,
  type StatusView,
} from "../../ui/works/work-text.js";
import type { Card, CardReader, CardType } from "../card-type.js";
import { WORK_BUTTONS } from "../works/shared.js";
import { buildWorkFacts, hasNoBuilders, WorkFacts } from "../works/work-facts.js";

const PreparationFacts = v.object({
  kind: v.literal("preparation"),
  hours: v.nullable(Finite),
  attacked: v.boolean(),
  isLull: v.optional(v.literal(true)),
  stores: v.array(Store),
  // `others` are the members of the builder's crew who have as many hours left.
  builders: v.array(v.object({ who: SeenName, others: v.optional(v.array(SeenName)), left: Finite })),
  works: v.array(v.object({ id: Id, ...WorkFacts.entries })),
  proposals: v.array(v.object({ id: Id, user: Id, name: v.string(), plan: StoredPlan })),
});
type PreparationFacts = v.InferOutput<typeof PreparationFacts>;

function listHoursLeft({ preparation: { scene }, builders }: Board): PreparationFacts["builders"] {
  const withDeadline = builders.filter(({ hours }) => Number.isFinite(hours));
  const nameOf = ({ character }: BoardBuilder): SeenName => toSeenName(scene, character.who, ANY_PLAYER);
  return [...groupBy(withDeadline, ({ crew, hours, spent }) => `${crew} ${hours - spent}`).values()].map(
    ([first, ...others]) => ({
      who: nameOf(first),
      ...(others.length > 0 && { others: others.map(nameOf) }),
      left: first.hours - first.spent,
    }),
  );
}

/** A test that was made in hiding stays apart, because a crew's line would say what its maker is. */
function getCrewOfTest(preparation: Preparation, { builder, who }: Test): string {
  const token = !who.hidden && preparation.scene.tokens.get(who.token ?? "");
  return token ? getCrewId(preparation, getTokenCharacter(token)) : builder;
}

function listPreparationCards(scene: Scene): Card<PreparationFacts>[] {
  const board = buildBoard(scene, ANY_PLAYER);
  if (!board) return [];
  const { preparation } = board;
  const { id, hours, attacked } = preparation;
  const facts: PreparationFacts = {
    kind: "preparation",
    hours,
    attacked,
    stores: board.stores,
    ...(preparation.lull && { isLull: true }),
    builders: listHoursLeft(board),
    works: listWorksOfPreparation(board).flatMap((work) => {
      const workFacts = buildWorkFacts(work, ANY_PLAYER, (test) => getCrewOfTest(preparation, test));
      return workFacts ? { id: work.id, ...workFacts } : [];
    }),
    proposals: board.proposals.map(({ id: proposal, user, name, plan }) => ({ id: proposal, user, name, plan })),
  };
  const subject = idOf(scene);
  return [{ subject, within: id, key: `preparation-${id}`, audience: "everyone", facts, open: !attacked }];
}

interface ProjectRow extends StatusView {
  id: string;
  name: string;
  icon: string;
  bar: BarView | false;
  notes: string[];
  roll: string | false;
  finish: string | false;
}

interface PreparationCardView {
  heading: string;
  hoursLeft: string | false;
  stores: StoreView[];
  works: ProjectRow[];
  proposals: ProposalView[];
  /** This is true until the preparation is put away. */
  live: boolean;
  open: boolean;
  /** This is the label of the GM's button that ends the time for building. */
  attack: string | false;
}

const isUnfinished = ({ condition, upgrading }: WorkFacts): boolean => condition === "site" || upgrading;

const nameCrew = (members: SeenName[], { nameOf }: CardReader): string =>
  formatCrewName(members.map((who) => nameOf(who)));

function buildProjectRow(facts: PreparationFacts["works"][number], reader: CardReader): ProjectRow {
  const { id, name, plan, canFinish } = facts;
  const unfinished = isUnfinished(facts);
  const rollLines = facts.builders.map(({ who, crew, seenBy, dos, tests }) =>
    t(!crew && reader.seesDice({ who, seenBy }) ? "Preparation.rolled" : "Preparation.added", {
      name: nameCrew(crew ?? [who], reader),
      dos,
      dice: formatList(tests.map(describeTest)),
    }),
  );
  const notes = [
    ...(unfinished ? rollLines : []),
    !unfinished && isPartialPlan(plan) && describePlan(plan),
    describeAwaitedBuilders(formatNamesInSentence(facts.waiting, reader.nameOf)),
    describeUnplacedHazards(facts.unplaced),
  ];
  return {
    id,
    name,
    icon: getPlanIcon(plan),
    ...buildWorkStatusView(facts, isPartialPlan(plan)),
    bar: unfinished && buildProgressBar(facts),
    notes: notes.filter((note) => note !== false),
    roll: unfinished && reader.state === "open" && t("Preparation.rollOn", { name }),
    finish: canFinish && reader.state !== "lapsed" && t("Preparation.finishThis", { name }),
  };
}

const toProgress = ({ hours, attacked, isLull, builders, works }: PreparationFacts): PreparationProgress => ({
  hours,
  attacked,
  isLull: !!isLull,
  hoursLeft: builders.map(({ left }) => left),
  finished: works.filter((work) => !isUnfinished(work)).length,
  sites: works.filter(isUnfinished).map(({ cost, canFinish }) => ({ shiftHours: cost.hours, isPaidFor: canFinish })),
});

function drawPreparation(facts: PreparationFacts, reader: CardReader): PreparationCardView {
  const open = reader.state === "open";
  const live = reader.state !== "lapsed";
  const hoursLeftLines = facts.builders.map(({ who, others = [], left: hours }) =>
    t("Preparation.left", { name: nameCrew([who, ...others], reader), hours: formatNumber(Math.max(0, hours)) }),
  );
  return {
    heading: live ? describeProgress(toProgress(facts)) : t("Preparation.putAway"),
    hoursLeft:
      open && hoursLeftLines.length > 0 && t("Preparation.hoursLeft", { builders: formatList(hoursLeftLines) }),
    stores: facts.stores.map(open ? buildStoreView : buildLeftoverView),
    works: facts.works.map((work) => buildProjectRow(work, reader)),
    proposals: open ? facts.proposals.map((proposal) => buildProposalView(proposal, reader.viewer)) : [],
    live,
    open,
    attack: open && reader.viewer.isGM && t(facts.isLull ? "Next.label.endLull" : "Next.label.begin"),
  };
}

export const preparationCard: CardType<PreparationFacts> = {
  schema: PreparationFacts,
  template: "preparation",
  list: listPreparationCards,
  draw: drawPreparation,
  buttons: {
    ...WORK_BUTTONS,
    board: ({ scene }) => openBoard(scene),
    attack: ({ scene }) => (findOpenLull(scene) ? endLull(scene) : beginFight(scene)),
    accept: ({ scene, id = "" }) => buildProposalActions(scene).accept(id),
    decline: ({ scene, id = "" }) => buildProposalActions(scene).decline(id),
    panProposal: ({ scene, id = "" }) => buildProposalActions(scene).panProposal(id),
  },
  onlyAsks: ({ works }) => works.every(hasNoBuilders),
};
