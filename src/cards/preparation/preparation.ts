// A preparation has a single card, which replaces the separate cards of the squad's works.
import * as v from "valibot";
import { formatList, formatNumber, t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { buildBoard, listWorksOfPreparation } from "../../state/seen/board.js";
import { formatNamesInSentence, toSeenName } from "../../state/seen/names.js";
import { ANY_PLAYER } from "../../state/seen/viewer.js";
import { SeenName, Store } from "../../storage/card-values.js";
import { Finite, Id } from "../../storage/values.js";
import { StoredPlan } from "../../storage/works/plan.js";
import type { BarView } from "../../ui/framework/bar.js";
import { beginFight } from "../../ui/next-step/begin-fight.js";
import { openBoard } from "../../ui/preparation/board-page.js";
import { describeProgress, type PreparationProgress } from "../../ui/preparation/headline.js";
import {
  buildProposalView,
  buildStoreView,
  type ProposalView,
  type StoreView,
} from "../../ui/preparation/preparation-text.js";
import { buildProposalActions } from "../../ui/preparation/proposals.js";
import { getPlanIcon } from "../../ui/works/planning/plan-text.js";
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
  stores: v.array(Store),
  builders: v.array(v.object({ who: SeenName, left: Finite })),
  works: v.array(v.object({ id: Id, ...WorkFacts.entries })),
  proposals: v.array(v.object({ id: Id, user: Id, name: v.string(), plan: StoredPlan })),
});
type PreparationFacts = v.InferOutput<typeof PreparationFacts>;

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
    builders: board.builders
      .filter((builder) => Number.isFinite(builder.hours))
      .map(({ character, hours: hoursAllowed, spent }) => ({
        who: toSeenName(scene, character.who, ANY_PLAYER),
        left: hoursAllowed - spent,
      })),
    works: listWorksOfPreparation(board).flatMap((work) => {
      const workFacts = buildWorkFacts(work, ANY_PLAYER);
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
  attack: boolean;
}

const isUnfinished = ({ condition, upgrading }: WorkFacts): boolean => condition === "site" || upgrading;

function buildProjectRow(facts: PreparationFacts["works"][number], reader: CardReader): ProjectRow {
  const { id, name, plan, canFinish } = facts;
  const unfinished = isUnfinished(facts);
  const rollLines = facts.builders.map(({ who, seenBy, dos, tests }) =>
    t(reader.seesDice({ who, seenBy }) ? "Preparation.rolled" : "Preparation.added", {
      name: reader.nameOf(who),
      dos,
      dice: formatList(tests.map(describeTest)),
    }),
  );
  const notes = [
    ...(unfinished ? rollLines : []),
    describeAwaitedBuilders(formatNamesInSentence(facts.waiting, reader.nameOf)),
    describeUnplacedHazards(facts.unplaced),
  ];
  return {
    id,
    name,
    icon: getPlanIcon(plan),
    ...buildWorkStatusView(facts),
    bar: unfinished && buildProgressBar(facts),
    notes: notes.filter((note) => note !== false),
    roll: unfinished && reader.state === "open" && t("Preparation.rollOn", { name }),
    finish: canFinish && reader.state !== "lapsed" && t("Preparation.finishThis", { name }),
  };
}

const toProgress = ({ hours, attacked, builders, works }: PreparationFacts): PreparationProgress => ({
  hours,
  attacked,
  hoursLeft: builders.map(({ left }) => left),
  finished: works.filter((work) => !isUnfinished(work)).length,
  sites: works.filter(isUnfinished).map(({ cost, canFinish }) => ({ shiftHours: cost.hours, isPaidFor: canFinish })),
});

function drawPreparation(facts: PreparationFacts, reader: CardReader): PreparationCardView {
  const open = reader.state === "open";
  const live = reader.state !== "lapsed";
  const hoursLeftLines = facts.builders.map(({ who, left: hours }) =>
    t("Preparation.left", { name: reader.nameOf(who), hours: formatNumber(Math.max(0, hours)) }),
  );
  return {
    heading: live ? describeProgress(toProgress(facts)) : t("Preparation.putAway"),
    hoursLeft:
      open && hoursLeftLines.length > 0 && t("Preparation.hoursLeft", { builders: formatList(hoursLeftLines) }),
    stores: facts.stores.map(buildStoreView),
    works: facts.works.map((work) => buildProjectRow(work, reader)),
    proposals: open ? facts.proposals.map((proposal) => buildProposalView(proposal, reader.viewer)) : [],
    live,
    open,
    attack: open && reader.viewer.isGM,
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
    attack: ({ scene }) => beginFight(scene),
    accept: ({ scene, id = "" }) => buildProposalActions(scene).accept(id),
    decline: ({ scene, id = "" }) => buildProposalActions(scene).decline(id),
    panProposal: ({ scene, id = "" }) => buildProposalActions(scene).panProposal(id),
  },
  onlyAsks: ({ works }) => works.every(hasNoBuilders),
};
