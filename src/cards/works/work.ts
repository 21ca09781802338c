// A work's own card shows the progress of its construction.
import { list, t, tn } from "../../foundry/i18n.js";
import { materialsText } from "../../foundry/interface/amounts.js";
import { preparationOn } from "../../state/preparation/preparation.js";
import { namesWithin } from "../../state/seen/names.js";
import { viewerFor } from "../../state/seen/viewer.js";
import { audienceAt, isPublic } from "../../state/seen/works.js";
import type { Work } from "../../state/works/work.js";
import { openJob } from "../../storage/works/record.js";
import type { BarView } from "../../ui/framework/bar.js";
import { iconOf, planText } from "../../ui/works/planning/plan-text.js";
import {
  progressBar,
  statusOf,
  type StatusView,
  surplusText,
  testText,
  unplacedText,
  waitingText,
} from "../../ui/works/work-text.js";
import type { Card, CardType, Reader } from "../card-type.js";
import { listForEachWork, subjectOfWork, WORK_BUTTONS } from "./shared.js";
import { factsOfWork, hasNoBuilders, preparationFinishedIn, WorkFacts } from "./work-facts.js";

function listWorkCard(work: Work): Card<WorkFacts>[] {
  const audience = audienceAt(work);
  const facts = factsOfWork(work, viewerFor(audience));
  if (!facts) return [];
  const open = !!openJob(work);
  // A finish of format 1 does not say how it was counted, so a change of counting must not update a finished card.
  const updateOn = open ? undefined : [audience, { ...facts, pool: 0, builders: facts.builders.length, earlier: 0 }];
  return [{ ...subjectOfWork(work), key: work.opened, audience, facts, open, updateOn }];
}

/**
 * The squad's works have no card of their own while a preparation's card shows them, or if they were finished in one.
 */
const isOnPreparationCard = (work: Work, isPreparing: boolean): boolean =>
  isPublic(work) && (openJob(work) ? isPreparing : !!preparationFinishedIn(work));

const listOwnCards = (isPreparing: boolean): ((scene: Scene) => Card<WorkFacts>[]) =>
  listForEachWork((work) => (isOnPreparationCard(work, isPreparing) ? [] : listWorkCard(work)));

const listWithinPreparation = listOwnCards(true);
const listWithoutPreparation = listOwnCards(false);

interface BuilderRow {
  name: string;
  dos: number;
  detail: string;
}

interface WorkCardView extends StatusView {
  name: string;
  icon: string;
  summary: string[];
  /** The bar is left out for a work that the GM finished outright, which has no shortfall to show. */
  bar: BarView | false;
  builders: BuilderRow[];
  earlier: BuilderRow[];
  notes: string[];
  open: boolean;
  canFinish: boolean;
  /** This is true while the work still exists, and the card then has a button that opens the work's window. */
  details: boolean;
}

function drawWork(facts: WorkFacts, reader: Reader): WorkCardView {
  const { state, nameOf } = reader;
  const { name, plan, pool, cost } = facts;
  const open = state === "open";
  const buildRow = ({ who, seenBy, dos, tests, unshown }: WorkFacts["builders"][number]): BuilderRow => ({
    name: nameOf(who),
    dos,
    detail: reader.seesDice({ who, seenBy })
      ? list([...(unshown ? [tn("Card.unshown", unshown)] : []), ...tests.map(testText)])
      : "",
  });
  const notes = [
    unplacedText(facts.unplaced),
    waitingText(namesWithin(facts.waiting, nameOf)),
    open && surplusText(plan, pool - cost.dos),
  ];
  return {
    name,
    icon: iconOf(plan),
    ...statusOf(facts),
    summary: [
      planText(plan),
      tn("Card.shift", cost.hours),
      t("Figure.materials", { materials: materialsText(cost.materials) }),
    ],
    bar: (open || pool >= cost.dos) && progressBar(facts),
    builders: facts.builders.map(buildRow),
    earlier: facts.earlier.map(buildRow),
    notes: state === "lapsed" ? [t("Card.abandoned")] : notes.filter((note) => note !== false),
    open,
    canFinish: open && facts.canFinish,
    details: state !== "lapsed",
  };
}

export const workCard: CardType<WorkFacts> = {
  schema: WorkFacts,
  template: "work",
  list: (scene) => (preparationOn(scene) ? listWithinPreparation(scene) : listWithoutPreparation(scene)),
  draw: drawWork,
  buttons: WORK_BUTTONS,
  onlyAsks: hasNoBuilders,
};
