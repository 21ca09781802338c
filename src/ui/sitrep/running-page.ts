import { t, tn } from "../../foundry/i18n.js";
import { template } from "../../foundry/module.js";
import { getMechanic, hasZones, isEventOfOtherMode } from "../../rules/sitrep/mechanics.js";
import { type Side, SIDES } from "../../rules/sitrep/sides.js";
import { findSeenInPlay } from "../../state/seen/sitrep.js";
import { findContestableInteract } from "../../state/sitrep/in-play.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import { Page } from "../framework/main-window.js";
import type { Actions, Fields } from "../framework/panel.js";
import { buildNextStepView, isStepOffered, type NextStepView } from "../next-step/next-step.js";
import { isPaused } from "../next-step/readiness.js";
import { buildCorrectionActions, buildCorrectionFields } from "./corrections.js";
import { describeLoggedEvent, describeSitrepStanding } from "./sitrep-text.js";

interface RunningView {
  heading: string;
  running: boolean;
  /** `back` holds the round that a sitrep without a combat can be stepped back to. */
  back: { round: number } | false;
  rate: { value: number } | false;
  /** These are the sides whose scores can be adjusted. */
  adjustable: { side: Side; label: string }[];
  /** This is true if no score adjustment can end the sitrep, so that the GM gets a button to end it by hand. */
  canEnd: boolean;
  hasRecords: boolean;
  pcs: number;
  stakes: string;
  events: { id: string; round: number; text: string; contestable: boolean; uncounted: boolean }[];
  earlier: string | false;
  /** This is true if a new sitrep is not the next step, and so needs a button of its own. */
  mayStartAnother: boolean;
  next: NextStepView | false;
}

/** The page lists only this many events at first, so that a long fight does not slow down every render. */
const EVENTS_SHOWN = 10;

function buildEventsView(inPlay: SeenInPlay, showsEveryEvent: boolean): Pick<RunningView, "events" | "earlier"> {
  const { run, round, state } = inPlay;
  const applied = new Set(state.applied.map((index) => run.events[index]));
  const inOrder = run.events.toSorted((a, b) => a.round - b.round);
  const shown = showsEveryEvent ? inOrder : inOrder.slice(-EVENTS_SHOWN);
  const latest = findContestableInteract(inPlay);
  return {
    events: shown.toReversed().map((event) => ({
      id: event.id,
      round: event.round,
      text: t("Event.inRound", { round: event.round, event: describeLoggedEvent(inPlay, event) }),
      contestable: event === latest,
      uncounted: event.round > round || !applied.has(event),
    })),
    earlier: shown.length < inOrder.length && tn("GmTools.earlier", inOrder.length - shown.length),
  };
}

/** On this page the GM corrects or ends a sitrep that has started, and sees what has happened in it. */
export class RunningSitrepPage extends Page<RunningView> {
  #showsEveryEvent = false;
  protected override readonly fields: Fields;
  protected override readonly actions: Actions;

  constructor(readonly scene: Scene) {
    super({ key: "running", template: template("running"), scene, isTabPage: true, dependsOn: ["viewedScene"] });
    this.fields = buildCorrectionFields(scene);
    this.actions = { ...buildCorrectionActions(scene), earlier: () => (this.#showsEveryEvent = true) };
  }

  protected override view(): RunningView | null {
    const inPlay = game.user.isGM && findSeenInPlay(this.scene);
    if (!inPlay) return null;
    const { sitrep, run, round, state } = inPlay;
    const next = buildNextStepView(this.scene, "running");
    return {
      heading: describeSitrepStanding(inPlay),
      running: !state.outcome,
      back: isPaused(inPlay) && round > run.setup.firstRound && { round: round - 1 },
      rate: getMechanic(sitrep).shows === "rate" && state.held.length > 0 && { value: state.rate },
      adjustable: SIDES.filter((side) => !isEventOfOtherMode(sitrep, { type: "adjust", round, points: 1, side })).map(
        (side) => ({
          side,
          label: t(`GmTools.adjust.${side}`),
        }),
      ),
      canEnd: state.threshold === 0,
      hasRecords: hasZones(sitrep) && (run.records.size > 0 || round > run.setup.firstRound),
      pcs: run.setup.pcs,
      stakes: sitrep.stakes,
      ...buildEventsView(inPlay, this.#showsEveryEvent),
      mayStartAnother: !isStepOffered(next, "newSitrep"),
      next,
    };
  }
}
