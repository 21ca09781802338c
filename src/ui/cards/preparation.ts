import { figure, list, t } from "../../foundry/i18n.js";
import { namesWithin } from "../../state/seen/names.js";
import type { FactsOf } from "../../storage/cards.js";
import type { BarView } from "../framework/bar.js";
import {
  deadlineText,
  proposalView,
  storeView,
  type ProposalView,
  type StoreView,
} from "../preparation/preparation-text.js";
import { iconOf } from "../works/planning/plan-text.js";
import { progressBar, statusOf, testText, unplacedText, waitingText, type StatusView } from "../works/work-text.js";
import type { Drawing, Reader } from "./reader.js";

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
  /** It has not been put away. */
  live: boolean;
  open: boolean;
  attack: boolean;
}

function projectRow(facts: FactsOf<"preparation">["works"][number], reader: Reader): ProjectRow {
  const { id, name, plan, condition, upgrading, canFinish } = facts;
  const unfinished = condition === "site" || upgrading;
  const rolled = facts.builders.map(({ who, seenBy, dos, tests }) =>
    t(reader.seesDice({ who, seenBy }) ? "Preparation.rolled" : "Preparation.added", {
      name: reader.nameOf(who),
      dos,
      dice: list(tests.map(testText)),
    }),
  );
  const notes = [
    ...(unfinished ? rolled : []),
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

export function drawPreparation(facts: FactsOf<"preparation">, reader: Reader): Drawing {
  const open = reader.state === "open";
  const live = reader.state !== "lapsed";
  const left = facts.builders.map(({ who, left: hours }) =>
    t("Preparation.left", { name: reader.nameOf(who), hours: figure(Math.max(0, hours)) }),
  );
  const view: PreparationCardView = {
    heading: live ? deadlineText(facts) : t("Preparation.putAway"),
    hoursLeft: open && left.length > 0 && t("Preparation.hoursLeft", { builders: list(left) }),
    stores: facts.stores.map(storeView),
    works: facts.works.map((work) => projectRow(work, reader)),
    proposals: open ? facts.proposals.map((proposal) => proposalView(proposal, reader.viewer)) : [],
    live,
    open,
    attack: open && reader.viewer.isGM,
  };
  return { card: "preparation", view };
}
