import { list, t, tn } from "../../foundry/i18n.js";
import { materialsText } from "../../foundry/interface/amounts.js";
import { namesWithin } from "../../state/seen/names.js";
import type { FactsOf, WorkFacts } from "../../storage/cards.js";
import type { BarView } from "../framework/bar.js";
import type { ClockView } from "../works/building/clock.js";
import { iconOf, planText } from "../works/planning/plan-text.js";
import {
  progressBar,
  statusOf,
  surplusText,
  testText,
  unplacedText,
  waitingText,
  type StatusView,
} from "../works/work-text.js";
import type { Drawing, Reader } from "./reader.js";

interface BuilderRow {
  name: string;
  dos: number;
  detail: string;
}

interface WorkCardView extends StatusView {
  name: string;
  icon: string;
  summary: string[];
  /** Works that the GM finished outright have no shortfall to show. */
  bar: BarView | false;
  builders: BuilderRow[];
  earlier: BuilderRow[];
  notes: string[];
  open: boolean;
  canFinish: boolean;
  /** The works are still there. */
  details: boolean;
}

type ClockCardView = ClockView;

export function drawWork(facts: WorkFacts, reader: Reader): Drawing {
  const { state, nameOf } = reader;
  const { name, plan, pool, cost } = facts;
  const open = state === "open";
  const row = ({ who, seenBy, dos, tests, unshown }: WorkFacts["builders"][number]): BuilderRow => ({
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
  const view: WorkCardView = {
    name,
    icon: iconOf(plan),
    ...statusOf(facts),
    summary: [
      planText(plan),
      tn("Card.shift", cost.hours),
      t("Figure.materials", { materials: materialsText(cost.materials) }),
    ],
    bar: (open || pool >= cost.dos) && progressBar(facts),
    builders: facts.builders.map(row),
    earlier: facts.earlier.map(row),
    notes: state === "lapsed" ? [t("Card.abandoned")] : notes.filter((note) => note !== false),
    open,
    canFinish: open && facts.canFinish,
    details: state !== "lapsed",
  };
  return { card: "work", view };
}

export function drawClock({ hours }: FactsOf<"clock">): Drawing {
  const view: ClockCardView = { offer: tn("Clock.offer", hours) };
  return { card: "clock", view };
}
