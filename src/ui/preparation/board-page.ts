import { refuse } from "../../commands/refusal.js";
import type { Args } from "../../commands/transport/send.js";
import { formatList, t, tn } from "../../foundry/i18n.js";
import { template } from "../../foundry/module.js";
import { sum } from "../../rules/arithmetic.js";
import { getPlanCapacity } from "../../rules/works/plan.js";
import { findPreparation } from "../../state/preparation/preparation.js";
import { type Board, type BoardBuilder, buildBoard, countShiftsLeft } from "../../state/seen/board.js";
import { countComrades, storeHasComrade } from "../../state/seen/comrades.js";
import { getCurrentViewer } from "../../state/seen/viewer.js";
import { findOpenJob } from "../../storage/works/record.js";
import { Page } from "../framework/main-window.js";
import type { Actions, Fields } from "../framework/panel.js";
import { submitCommand } from "../framework/submit-command.js";
import { buildNextStepView, isStepOffered, type NextStepView } from "../next-step/next-step.js";
import { canStillBuild, isPreparing } from "../next-step/readiness.js";
import { parseTotal } from "../rolls/dice-text.js";
import { describeTourStep } from "../sample/tour.js";
import type { ClockView } from "../works/building/clock.js";
import { createUsualTestForm, rollBuildingTest } from "../works/building/digging.js";
import { rollAsCharacter } from "../works/building/roll-button.js";
import { confirmAndFinishWork } from "../works/building/site-part.js";
import { requireSeenWork } from "../works/require-work.js";
import { isRepairable } from "../works/work-text.js";
import { acceptShiftDrags, followArrowKeys } from "./board-gestures.js";
import { listMissingTotals, type MissingTotalView, rollMyShifts } from "./board-rolls.js";
import { buildPreparationClockView } from "./clock.js";
import { buildBoardGmActions, buildBoardGmFields, buildFiguresFormView, type FiguresFormView } from "./gm-part.js";
import { describeBoardProgress } from "./headline.js";
import { buildProposalView, buildStoreView, type ProposalView, type StoreView } from "./preparation-text.js";
import { buildProposalActions } from "./proposals.js";
import { buildRosterView, getCellId, isMyBuilder, type RosterView } from "./roster-part.js";
import { type BoardCell, buildRoster, listBoardCells, suggestBoardRoster, toAssignment } from "./roster.js";

interface PreparationView {
  tour: string | false;
  deadline: string;
  attacked: boolean;
  clock: ClockView | false;
  stores: StoreView[];
  places: { text: string; short: boolean };
  roster: RosterView;
  missing: MissingTotalView[];
  /** This summarises the suggestion that is being shown. */
  suggestion: { text: string; acceptable: boolean } | false;
  maySuggest: boolean;
  /** This is true if no shift is assigned although some could be, which makes Suggest the next step. */
  shouldSuggest: boolean;
  /** This is true if nothing can be suggested until some skill totals are typed. */
  needsTotals: boolean;
  rollMine: string | false;
  finished: string | false;
  /** This names the works that the last fight left in need of repair. */
  worn: string | false;
  proposals: ProposalView[];
}

interface BoardView {
  figures: FiguresFormView | false;
  preparation: PreparationView | undefined;
  next: NextStepView | false;
  /** This is true if the GM may begin the fight, although the primary button offers something else. */
  mayBeginEarly: boolean;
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

const hasStepOfItsOwn = ({ suggestion, rollMine, shouldSuggest, needsTotals }: PreparationView): boolean =>
  (suggestion && suggestion.acceptable) || !!rollMine || shouldSuggest || needsTotals;

/** This page shows the whole squad's plan until the attack: who works where, the hours, the stores and the odds. */
export class BoardPage extends Page<BoardView> {
  #suggesting = false;
  /** These are the assignments of the suggestion that was last shown, which the Accept button sends. */
  #suggested: Args<"assignShifts">["assignments"] = [];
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
      total: (text, id) => {
        const { site, builder } = this.#requireCell(id);
        return createUsualTestForm(site.work, builder.character).saveTotal(parseTotal(text));
      },
    };
    this.actions = {
      ...buildBoardGmActions(scene),
      assign: (id) => {
        const cell = this.#requireCell(id);
        const { shifts, most } = cell.hand;
        return this.#assign(toAssignment(cell, most === 1 ? 1 - shifts : shifts + 1));
      },
      relieve: (id) => {
        // This button disappears when the last shift is removed, so the focus moves to the assign button.
        this.element.querySelector<HTMLElement>(`[data-do="assign"][data-id="${id}"]`)?.focus();
        const cell = this.#requireCell(id);
        return this.#assign(toAssignment(cell, Math.max(0, cell.hand.shifts - 1)));
      },
      roll: (id) => this.#roll(id, false),
      result: (id) => this.#roll(id, true),
      rollMine: () => rollMyShifts(scene),
      raise: (id) => {
        const ids = this.#board.sites.map(({ work }) => work.id);
        return submitCommand(scene, "rankWorks", { works: [id, ids[ids.indexOf(id) - 1] ?? id] });
      },
      finish: (id) => confirmAndFinishWork(requireSeenWork(scene, id)),
      suggest: () => (this.#suggesting = !this.#suggesting),
      acceptSuggestion: async () => {
        await this.#assign(...this.#suggested);
        this.#suggesting = false;
      },
      ...buildProposalActions(scene),
    };
  }

  get #board(): Board {
    return buildBoard(this.scene) ?? refuse("no-preparation");
  }

  #requireBuilder(key: string): BoardBuilder {
    return this.#board.builders.find(({ character }) => character.key === key) ?? refuse("not-on-board");
  }

  #requireCell(id: string): BoardCell {
    const board = this.#board;
    return (
      listBoardCells(board, buildRoster(board))
        .flat()
        .find((cell) => getCellId(cell) === id) ?? refuse("no-site")
    );
  }

  #assign(...assignments: Args<"assignShifts">["assignments"]): Promise<unknown> {
    return submitCommand(this.scene, "assignShifts", { assignments });
  }

  #roll(id: string, showOptions: boolean): Promise<unknown> {
    const { site, builder, hand } = this.#requireCell(id);
    const { character } = builder;
    // The odds on the board are for the builder's usual test, so one click rolls that test.
    if (showOptions || !hand.attempt) return rollAsCharacter(site.work, character, true);
    return rollBuildingTest(site.work, createUsualTestForm(site.work, character));
  }

  protected override listen(content: HTMLElement): void {
    super.listen(content);
    followArrowKeys(content);
    acceptShiftDrags(content, (builder, from, to) => {
      const buildAssignment = (work: string, change: number): Args<"assignShifts">["assignments"][number] => {
        const cell = this.#requireCell(`${work}:${builder}`);
        return toAssignment(cell, Math.max(0, cell.hand.shifts + change));
      };
      return this.#assign(...(from ? [buildAssignment(from, -1)] : []), buildAssignment(to, 1));
    });
  }

  #buildPreparationView(board: Board): PreparationView {
    const { preparation, builders, sites, works } = board;
    const { attacked } = preparation;
    const roster = buildRoster(board);
    const cells = listBoardCells(board, roster).flat();
    const suggestion = this.#suggesting && !attacked ? suggestBoardRoster(board, roster) : undefined;
    const suggested = suggestion ? listBoardCells(board, suggestion).flat() : [];
    const added = sum(suggested.map(({ hand }) => hand.shifts)) - sum(cells.map(({ hand }) => hand.shifts));
    this.#suggested = suggested
      .filter((cell) => cell.hand.shifts !== countShiftsLeft(board, cell.site, cell.builder.character.key))
      .map((cell) => toAssignment(cell, cell.hand.shifts));
    const myShiftCount = sum(cells.filter(({ builder }) => isMyBuilder(builder)).map(({ hand }) => hand.shifts));
    const isUnassigned = !attacked && !suggestion && myShiftCount === 0 && canStillBuild(board);
    const lacksEveryTotal = cells.every(({ hand }) => !hand.attempt);
    const finished = works.filter((work) => !findOpenJob(work)).map(({ name }) => name);
    const worn = works.filter(isRepairable).map(({ name }) => name);
    return {
      tour: describeTourStep(this.scene, canStillBuild(board) ? "build" : "begin"),
      deadline: describeBoardProgress(board),
      attacked,
      clock: buildPreparationClockView(this.scene),
      stores: board.stores.map(buildStoreView),
      places: buildSlotsSummary(board),
      roster: buildRosterView(board, roster, suggestion),
      missing: listMissingTotals(cells),
      suggestion: !!suggestion && {
        text: added > 0 ? tn("Board.suggestion", added) : t("Board.nothingToSuggest"),
        acceptable: added > 0,
      },
      maySuggest: !attacked && sites.some(({ progress }) => !progress.canFinish) && builders.length > 0,
      shouldSuggest: isUnassigned && !lacksEveryTotal,
      needsTotals: isUnassigned && lacksEveryTotal,
      rollMine:
        !suggestion && myShiftCount > 0 && tn(game.user.isGM ? "Board.rollAll" : "Board.rollMine", myShiftCount),
      finished: finished.length > 0 && t("Board.finished", { names: formatList(finished) }),
      worn: !attacked && worn.length > 0 && t("Board.worn", { names: formatList(worn) }),
      proposals: board.proposals.map((proposal) => buildProposalView(proposal, getCurrentViewer())),
    };
  }

  protected override view(): BoardView | null {
    const { isGM } = game.user;
    const board = buildBoard(this.scene);
    if (!board && !isGM) return null;
    const preparation = board && this.#buildPreparationView(board);
    const next = !(preparation && hasStepOfItsOwn(preparation)) && buildNextStepView(this.scene, "board");
    return {
      next,
      mayBeginEarly: isGM && isPreparing(this.scene) && !isStepOffered(next, "begin"),
      figures: isGM && !board?.preparation.attacked && buildFiguresFormView(this.scene, board),
      preparation,
    };
  }
}

export function openBoard(scene: Scene): Promise<unknown> {
  return game.user.isGM || findPreparation(scene) ? new BoardPage(scene).show() : refuse("no-preparation");
}
