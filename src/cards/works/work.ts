// A work's own card shows the progress of its construction.
import { formatList, t, tn } from "../../foundry/i18n.js";
import { formatMaterials } from "../../foundry/interface/amounts.js";
import { isPartialPlan } from "../../rules/works/plan.js";
import { findPreparation } from "../../state/preparation/preparation.js";
import { findFinishingPreparation } from "../../state/seen/board.js";
import { formatNamesInSentence } from "../../state/seen/names.js";
import { getAudienceViewer } from "../../state/seen/viewer.js";
import { getWorkAudience, isPublicWork } from "../../state/seen/works.js";
import type { Work } from "../../state/works/work.js";
import { findOpenJob } from "../../storage/works/record.js";
import type { BarView } from "../../ui/framework/bar.js";
import { describePlan, getPlanIcon } from "../../ui/works/planning/plan-text.js";
import {
  buildProgressBar,
  buildWorkStatusView,
  describeAwaitedBuilders,
  describeSurplus,
  describeTest,
  describeUnplacedHazards,
  type StatusView,
} from "../../ui/works/work-text.js";
import type { Card, CardReader, CardType } from "../card-type.js";
import { createWorkCardLister, getWorkSubject, WORK_BUTTONS } from "./shared.js";
import { buildWorkFacts, hasNoBuilders, WorkFacts } from "./work-facts.js";

function listWorkCards(work: Work): Card<WorkFacts>[] {
  const audience = getWorkAudience(work);
  const facts = buildWorkFacts(work, getAudienceViewer(audience));
  if (!facts) return [];
  const open = !!findOpenJob(work);
  // A finish of format 1 does not say how it was counted, so a change of counting must not update a finished card.
  const updateOn = open ? undefined : [audience, { ...facts, pool: 0, builders: facts.builders.length, earlier: 0 }];
  return [{ ...getWorkSubject(work), key: work.opened, audience, facts, open, updateOn }];
}

/**
 * The squad's works have no card of their own while a preparation's card shows them, or if they were finished in one.
 */
const isOnPreparationCard = (work: Work, isPreparing: boolean): boolean =>
  isPublicWork(work) && (findOpenJob(work) ? isPreparing : !!findFinishingPreparation(work));

const createOwnCardLister = (isPreparing: boolean): ((scene: Scene) => Card<WorkFacts>[]) =>
  createWorkCardLister((work) => (isOnPreparationCard(work, isPreparing) ? [] : listWorkCards(work)));

const listCardsDuringPreparation = createOwnCardLister(true);
const listCardsOutsidePreparation = createOwnCardLister(false);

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
  /** This is true while the work still exists, and the card then has a button that opens the work's page. */
  details: boolean;
}

function drawWork(facts: WorkFacts, reader: CardReader): WorkCardView {
  const { state, nameOf } = reader;
  const { name, plan, pool, cost } = facts;
  const open = state === "open";
  const buildRow = ({ who, seenBy, dos, tests, unshown }: WorkFacts["builders"][number]): BuilderRow => ({
    name: nameOf(who),
    dos,
    detail: reader.seesDice({ who, seenBy })
      ? formatList([...(unshown ? [tn("Card.unshown", unshown)] : []), ...tests.map(describeTest)])
      : "",
  });
  const notes = [
    describeUnplacedHazards(facts.unplaced),
    describeAwaitedBuilders(formatNamesInSentence(facts.waiting, nameOf)),
    open && describeSurplus(plan, pool - cost.dos),
  ];
  return {
    name,
    icon: getPlanIcon(plan),
    ...buildWorkStatusView(facts, isPartialPlan(facts.plan)),
    summary: [
      describePlan(plan),
      tn("Card.shift", cost.hours),
      t("Figure.materials", { materials: formatMaterials(cost.materials) }),
    ],
    bar: (open || pool >= cost.dos) && buildProgressBar(facts),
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
  list: (scene) => (findPreparation(scene) ? listCardsDuringPreparation(scene) : listCardsOutsidePreparation(scene)),
  draw: drawWork,
  buttons: WORK_BUTTONS,
  onlyAsks: hasNoBuilders,
};
