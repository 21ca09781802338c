// A preparation has a single card, which replaces the separate cards of the squad's works.
import * as v from "valibot";
import { figure, list, t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { isSince } from "../../state/preparation/spending.js";
import { boardOf } from "../../state/seen/board.js";
import { named, namesWithin } from "../../state/seen/names.js";
import { ANY_PLAYER } from "../../state/seen/viewer.js";
import { Named, Store } from "../../storage/card-values.js";
import { Finite, Id } from "../../storage/values.js";
import { StoredPlan } from "../../storage/works/plan.js";
import { openJob } from "../../storage/works/record.js";
import type { BarView } from "../../ui/framework/bar.js";
import { soundAttack } from "../../ui/preparation/between-fights.js";
import { openBoard } from "../../ui/preparation/board-window.js";
import {
  deadlineText,
  proposalView,
  type ProposalView,
  storeView,
  type StoreView,
} from "../../ui/preparation/preparation-text.js";
import { proposalActions } from "../../ui/preparation/proposals.js";
import { iconOf } from "../../ui/works/planning/plan-text.js";
import {
  progressBar,
  statusOf,
  type StatusView,
  testText,
  unplacedText,
  waitingText,
} from "../../ui/works/work-text.js";
import type { Card, CardType, Reader } from "../card-type.js";
import { WORK_BUTTONS } from "../works/shared.js";
import { factsOfWork, hasNoBuilders, preparationFinishedIn, WorkFacts } from "../works/work-facts.js";

const PreparationFacts = v.object({
  kind: v.literal("preparation"),
  hours: v.nullable(Finite),
  attacked: v.boolean(),
  stores: v.array(Store),
  builders: v.array(v.object({ who: Named, left: Finite })),
  works: v.array(v.object({ id: Id, ...WorkFacts.entries })),
  proposals: v.array(v.object({ id: Id, user: Id, name: v.string(), plan: StoredPlan })),
});
type PreparationFacts = v.InferOutput<typeof PreparationFacts>;

function listPreparationCards(scene: Scene): Card<PreparationFacts>[] {
  const board = boardOf(scene, ANY_PLAYER);
  if (!board) return [];
  const { preparation } = board;
  const { id, hours, attacked } = preparation;
  const shownWorks = board.works.filter(
    (work) => openJob(work) ?? isSince(preparation, id, preparationFinishedIn(work)),
  );
  const facts: PreparationFacts = {
    kind: "preparation",
    hours,
    attacked,
    stores: board.stores,
    builders: board.builders
      .filter((builder) => Number.isFinite(builder.hours))
      .map(({ character, hours: hoursAllowed, spent }) => ({
        who: named(scene, character.who, ANY_PLAYER),
        left: hoursAllowed - spent,
      })),
    works: shownWorks.flatMap((work) => {
      const workFacts = factsOfWork(work, ANY_PLAYER);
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

function projectRow(facts: PreparationFacts["works"][number], reader: Reader): ProjectRow {
  const { id, name, plan, condition, upgrading, canFinish } = facts;
  const unfinished = condition === "site" || upgrading;
  const rollLines = facts.builders.map(({ who, seenBy, dos, tests }) =>
    t(reader.seesDice({ who, seenBy }) ? "Preparation.rolled" : "Preparation.added", {
      name: reader.nameOf(who),
      dos,
      dice: list(tests.map(testText)),
    }),
  );
  const notes = [
    ...(unfinished ? rollLines : []),
    waitingText(namesWithin(facts.waiting, reader.nameOf)),
    unplacedText(facts.unplaced),
  ];
  return {
    id,
    name,
    icon: iconOf(plan),
    ...statusOf(facts),
    bar: unfinished && progressBar(facts),
    notes: notes.filter((note) => note !== false),
    roll: unfinished && reader.state === "open" && t("Preparation.rollOn", { name }),
    finish: canFinish && reader.state !== "lapsed" && t("Preparation.finishThis", { name }),
  };
}

function drawPreparation(facts: PreparationFacts, reader: Reader): PreparationCardView {
  const open = reader.state === "open";
  const live = reader.state !== "lapsed";
  const hoursLeftLines = facts.builders.map(({ who, left: hours }) =>
    t("Preparation.left", { name: reader.nameOf(who), hours: figure(Math.max(0, hours)) }),
  );
  return {
    heading: live ? deadlineText(facts) : t("Preparation.putAway"),
    hoursLeft: open && hoursLeftLines.length > 0 && t("Preparation.hoursLeft", { builders: list(hoursLeftLines) }),
    stores: facts.stores.map(storeView),
    works: facts.works.map((work) => projectRow(work, reader)),
    proposals: open ? facts.proposals.map((proposal) => proposalView(proposal, reader.viewer)) : [],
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
    attack: ({ scene }) => soundAttack(scene),
    accept: ({ scene, id = "" }) => proposalActions(scene).accept(id),
    decline: ({ scene, id = "" }) => proposalActions(scene).decline(id),
    panProposal: ({ scene, id = "" }) => proposalActions(scene).panProposal(id),
  },
  onlyAsks: ({ works }) => works.every(hasNoBuilders),
};
