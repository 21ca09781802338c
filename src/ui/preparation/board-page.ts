import { refuse } from "../../commands/refusal.js";
import { formatNames, t, tn } from "../../foundry/i18n.js";
import { formatHours } from "../../foundry/interface/amounts.js";
import { template } from "../../foundry/module.js";
import { sum } from "../../rules/arithmetic.js";
import { countAssignedShifts } from "../../rules/preparation/crews.js";
import { MENDING_HOURS } from "../../rules/siege/strength.js";
import { getPlanCapacity } from "../../rules/works/plan.js";
import { findPreparation } from "../../state/preparation/preparation.js";
import { type Board, type BoardBuilder, buildBoard, listCrews } from "../../state/seen/board.js";
import { countComrades, storeHasComrade } from "../../state/seen/comrades.js";
import { getCurrentViewer } from "../../state/seen/viewer.js";
import { findCompletingPlan, findOpenJob } from "../../storage/works/record.js";
import { Page } from "../framework/main-window.js";
import type { Actions, Fields } from "../framework/panel.js";
import { submitCommand } from "../framework/submit-command.js";
import { buildNextStepView, isStepOffered, type NextStepView } from "../next-step/next-step.js";
import { canStillBuild, isPreparing } from "../next-step/readiness.js";
import { describeTourStep } from "../ready-made/tour.js";
import { parseTotal } from "../rolls/dice-text.js";
import type { ClockView } from "../works/building/clock.js";
import { confirmAndFinishWork } from "../works/building/finishing.js";
import {
  canUndoSettlement,
  completeWork,
  confirmAndSettleWork,
  describeCompletion,
} from "../works/building/settling.js";
import type { LowChanceView } from "../works/planning/low-chance.js";
import { describePlan } from "../works/planning/plan-text.js";
import { requireSeenWork } from "../works/require-work.js";
import { isRepairable } from "../works/work-text.js";
import { assignOnBoard, assignShiftInCell, dropShift, removeShiftFromCell, setCrewShifts } from "./assigning.js";
import { acceptShiftDrags, followArrowKeys } from "./board-gestures.js";
import { applyRemedyOnBoard, listLowChanceViews } from "./board-remedies.js";
import { rollCell, rollMyShifts, showCellResult } from "./board-rolls.js";
import { buildPreparationClockView } from "./clock.js";
import { buildBoardGmActions, buildBoardGmFields, buildFiguresFormView, type FiguresFormView } from "./gm-part.js";
import { describeBoardProgress } from "./headline.js";
import { canCallLull } from "./lull.js";
import { listMissingTotals, type MissingTotalView, saveMissingTotal } from "./missing-totals.js";
import {
  buildLeftoverView,
  buildProposalView,
  buildStoreView,
  type ProposalView,
  type StoreView,
} from "./preparation-text.js";
import { buildProposalActions } from "./proposals.js";
import { requireSeenBoard } from "./require-board.js";
import { buildRosterView, type RosterView } from "./roster-part.js";
import { buildRoster, groupByCrew, isMyBuilder, listBoardCells } from "./roster.js";
import { SuggestionPart, type SuggestionView } from "./suggestion-part.js";

interface PreparationView {
  deadline: string;
  attacked: boolean;
  clock: ClockView | false;
  stores: StoreView[];
  places: { text: string; short: boolean };
  roster: RosterView;
  missing: MissingTotalView[];
  hasCrews: boolean;
  lowChances: LowChanceView[];
  suggestion: SuggestionView | false;
  maySuggest: boolean;
  /** This is true if no shift is assigned although some could be, which makes Suggest the next step. */
  shouldSuggest: boolean;
  /** This is true if nothing can be suggested until some skill totals are typed. */
  needsTotals: boolean;
  rollMine: string | false;
  finished: string | false;
  /** This names the works that the last fight left in need of repair. */
  worn: string | false;
  mending: string | false;
  /** These works were settled for less, and can be completed. */
  settled: { id: string; text: string; complete: string | false; canUndo: boolean }[];
  proposals: ProposalView[];
}

interface BoardView {
  tour: string | false;
  figures: FiguresFormView | false;
  preparation: PreparationView | undefined;
  next: NextStepView | false;
  /** This button lets the GM end the time for building, although the primary button offers something else. */
  endEarly: { id: string; label: string } | false;
  canCallLull: boolean;
}

function buildSlotsSummary({ preparation, builders, works }: Board): PreparationView["places"] {
  const comrades = countComrades(
    preparation.scene,
    builders.map(({ character }) => character),
  );
  const needed = builders.length + comrades;
  const finished = sum(works.map(({ built }) => (built ? getPlanCapacity(built) : 0)));
  const planned = sum(works.map(({ plan }) => getPlanCapacity(plan)));
  const wanted = comrades > 0 ? tn("Board.withComrades", comrades, { needed }) : t("Board.needed", { needed });
  return { text: t("Board.places", { wanted, finished, planned }), short: planned < needed };
}

/** A suggestion is pending while it is being searched for, or waits to be used. */
const isSuggestionPending = (suggestion: SuggestionView | false): boolean =>
  !!suggestion && (suggestion.acceptable || suggestion.isSearching);

const hasStepOfItsOwn = ({ suggestion, rollMine, shouldSuggest, needsTotals }: PreparationView): boolean =>
  isSuggestionPending(suggestion) || !!rollMine || shouldSuggest || needsTotals;

/** This page shows the whole squad's plan until the attack: who works where, the hours, the stores and the odds. */
export class BoardPage extends Page<BoardView> {
  readonly #suggestion = new SuggestionPart({
    onProgress: () => {
      this.element.querySelector("progress")?.setAttribute("value", String(this.#suggestion.progress));
    },
    onFinished: () => {
      this.refresh();
    },
  });

  protected override readonly fields: Fields;
  protected override readonly actions: Actions;

  constructor(readonly scene: Scene) {
    super({
      key: "board",
      template: template("board"),
      scene,
      isTabPage: true,
      dependsOn: ["viewedScene", "sheets"],
    });
    this.fields = {
      ...buildBoardGmFields(scene),
      comrade: (text, key) => storeHasComrade(this.#requireBuilder(key).character, !!text),
      total: (text, id) => saveMissingTotal(scene, id, parseTotal(text)),
      shifts: (text, id) => setCrewShifts(scene, id, text),
    };
    this.actions = {
      ...buildBoardGmActions(scene),
      assign: (id) => assignShiftInCell(scene, id),
      relieve: (id) => {
        // This button disappears when the last shift is removed, so the focus moves to the assign button.
        this.element.querySelector<HTMLElement>(`[data-do="assign"][data-id="${id}"]`)?.focus();
        return removeShiftFromCell(scene, id);
      },
      roll: (id) => rollCell(scene, id),
      result: (id) => showCellResult(scene, id),
      rollMine: () => rollMyShifts(scene),
      raise: (id) => {
        const ids = requireSeenBoard(scene).sites.map(({ work }) => work.id);
        return submitCommand(scene, "rankWorks", { works: [id, ids[ids.indexOf(id) - 1] ?? id] });
      },
      finish: (id) => confirmAndFinishWork(requireSeenWork(scene, id)),
      settle: (id) => confirmAndSettleWork(requireSeenWork(scene, id)),
      complete: (id) => completeWork(requireSeenWork(scene, id)),
      reopen: (work) => submitCommand(scene, "reopenWork", { work }),
      showWarning: (id) => this.element.querySelector<HTMLElement>(`[data-key="low-chance-${id}"]`)?.focus(),
      remedy: (id) => applyRemedyOnBoard(scene, id),
      suggest: () => {
        this.#suggestion.toggle();
      },
      acceptSuggestion: async () => {
        await assignOnBoard(scene, this.#suggestion.assignments);
        this.#suggestion.discard();
      },
      ...buildProposalActions(scene),
    };
  }

  #requireBuilder(key: string): BoardBuilder {
    return (
      requireSeenBoard(this.scene).builders.find(({ character }) => character.key === key) ?? refuse("not-on-board")
    );
  }

  protected override listen(content: HTMLElement): void {
    super.listen(content);
    followArrowKeys(content);
    acceptShiftDrags(content, (builder, from, to) => dropShift(this.scene, builder, from, to));
  }

  override onClosed(): void {
    this.#suggestion.discard();
  }

  #buildPreparationView(board: Board): PreparationView {
    const { preparation, builders, sites, works } = board;
    const { attacked } = preparation;
    const roster = buildRoster(board);
    const cells = listBoardCells(board, roster).flat();
    const { view: suggestion, suggested } = this.#suggestion.build(board, roster);
    const lowChances = isSuggestionPending(suggestion) ? [] : listLowChanceViews(board, roster);
    const myShiftCount = countAssignedShifts(cells.filter(({ builder }) => isMyBuilder(builder)));
    const canIStillBuild = canStillBuild({ ...board, builders: builders.filter(isMyBuilder) });
    const isUnassigned = !attacked && !suggestion && myShiftCount === 0 && canIStillBuild;
    const lacksEveryTotal = cells.every(({ hand }) => !hand.attempt);
    const finished = works.filter((work) => !findOpenJob(work) && !findCompletingPlan(work));
    const worn = works.filter(isRepairable);
    return {
      deadline: describeBoardProgress(board),
      attacked,
      clock: buildPreparationClockView(this.scene),
      stores: board.stores.map(attacked ? buildLeftoverView : buildStoreView),
      places: buildSlotsSummary(board),
      roster: buildRosterView(board, roster, lowChances, suggested),
      missing: listMissingTotals(groupByCrew(cells)),
      hasCrews: listCrews(board).length < builders.length,
      lowChances,
      suggestion,
      maySuggest: !attacked && sites.some(({ progress }) => !progress.canFinish) && builders.length > 0,
      shouldSuggest: isUnassigned && !lacksEveryTotal,
      needsTotals: isUnassigned && lacksEveryTotal,
      rollMine:
        !suggestion && myShiftCount > 0 && tn(game.user.isGM ? "Board.rollAll" : "Board.rollMine", myShiftCount),
      finished: finished.length > 0 && t("Board.finished", { names: formatNames(finished) }),
      worn: !attacked && worn.length > 0 && t("Board.worn", { names: formatNames(worn) }),
      mending: !!preparation.lull && t("Lull.mendingHint", { hours: formatHours(MENDING_HOURS) }),
      settled: works.filter(findCompletingPlan).map((work) => ({
        id: work.id,
        text: t("Settle.standsAs", { name: work.name, plan: describePlan(work.plan) }),
        complete: !attacked && describeCompletion(work),
        canUndo: canUndoSettlement(work),
      })),
      proposals: board.proposals.map((proposal) => buildProposalView(proposal, getCurrentViewer())),
    };
  }

  protected override view(): BoardView | null {
    const { isGM } = game.user;
    const board = buildBoard(this.scene);
    if (!board && !isGM) return null;
    const preparation = board && this.#buildPreparationView(board);
    const next = !(preparation && hasStepOfItsOwn(preparation)) && buildNextStepView(this.scene, "board");
    const ending = board?.preparation.lull ? "endLull" : "begin";
    return {
      tour: describeTourStep(this.scene, isStepOffered(next, "begin") ? "begin" : "build"),
      next,
      endEarly: isGM &&
        isPreparing(this.scene) &&
        !isStepOffered(next, ending) && { id: ending, label: t(`Next.label.${ending}`) },
      canCallLull: canCallLull(this.scene),
      figures: isGM && !board?.preparation.attacked && buildFiguresFormView(this.scene, board),
      preparation,
    };
  }
}

export function openBoard(scene: Scene): Promise<unknown> {
  return game.user.isGM || findPreparation(scene) ? new BoardPage(scene).show() : refuse("no-preparation");
}
