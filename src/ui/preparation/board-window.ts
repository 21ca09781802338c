import { refuse } from "../../commands/refusal.js";
import type { Args } from "../../commands/transport/send.js";
import { list, t, tn } from "../../foundry/i18n.js";
import { template } from "../../foundry/module.js";
import { sum } from "../../rules/arithmetic.js";
import { capacityOf } from "../../rules/works/plan.js";
import { preparationOn } from "../../state/preparation/preparation.js";
import { type Board, type BoardBuilder, boardOf, shiftsAt } from "../../state/seen/board.js";
import { countComrades, noteComrade } from "../../state/seen/comrades.js";
import { seenPcs } from "../../state/seen/tokens.js";
import { me } from "../../state/seen/viewer.js";
import { knownWork } from "../../state/seen/works.js";
import { openJob } from "../../storage/works/record.js";
import { order } from "../framework/order.js";
import { type Actions, type Fields, Panel } from "../framework/panel.js";
import { parseTotal } from "../rolls/dice-text.js";
import { tourText } from "../sample/tour.js";
import type { ClockView } from "../works/building/clock.js";
import { dig, usualForm } from "../works/building/digging.js";
import { rollAs } from "../works/building/roll-button.js";
import { finish } from "../works/building/site-part.js";
import { Builder } from "../works/planning/builder.js";
import { isRepairable } from "../works/work-text.js";
import { dawnClockView } from "./attack.js";
import { acceptShiftDrags, followArrowKeys } from "./board-gestures.js";
import { missingTotals, type MissingTotalView, rollMyShifts } from "./board-rolls.js";
import { figuresForm, type FiguresFormView, gmActions, gmFields } from "./gm-part.js";
import { deadlineText, proposalView, type ProposalView, storeView, type StoreView } from "./preparation-text.js";
import { proposalActions } from "./proposals.js";
import { cellId, isMine, rosterView, type RosterView } from "./roster-part.js";
import { assignmentOf, type Cell, cellsOf, rosterOf, suggestionFor } from "./roster.js";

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
  rollMine: string | false;
  finished: string | false;
  /** This names the works that the last fight left in need of repair. */
  worn: string | false;
  proposals: ProposalView[];
}

interface BoardView {
  figures: FiguresFormView | false;
  preparation: PreparationView | undefined;
}

function placesView({ preparation, builders, works }: Board): PreparationView["places"] {
  const comrades = countComrades(
    preparation.scene,
    builders.map(({ character }) => character),
  );
  const needed = builders.length + comrades;
  const finished = sum(works.map(({ built }) => (built ? capacityOf(built) : 0)));
  const planned = sum(works.map(({ plan }) => capacityOf(plan)));
  const wanted = comrades > 0 ? tn("Board.withComrades", comrades, { needed }) : t("Board.needed", { needed });
  return { text: t("Board.places", { wanted, finished, planned }), short: planned < needed };
}

/** Computes a window width that fits the squad as it is when the window opens. */
function widthFor(scene: Scene): number {
  const builders = boardOf(scene)?.builders.length ?? seenPcs(scene).length;
  return Math.min(window.innerWidth - 130, Math.max(600, 340 + 96 * builders));
}

/** This window shows the whole squad's plan until the attack: who works where, the hours, the stores and the odds. */
class BoardWindow extends Panel<BoardView> {
  #suggesting = false;
  /** These are the assignments of the suggestion that was last shown, which the Accept button sends. */
  #suggested: Args<"assignShifts">["assignments"] = [];
  protected override readonly fields: Fields;
  protected override readonly actions: Actions;

  constructor(readonly scene: Scene) {
    const position = { width: widthFor(scene), top: 30, left: 110 };
    super({
      key: "board",
      template: template("board"),
      icon: "clipboard-list",
      position,
      scene,
      remembered: true,
      dependsOn: ["viewedScene", "sheets"],
    });
    this.fields = {
      ...gmFields(scene),
      comrade: (text, key) => noteComrade(this.#requireBuilder(key).character, !!text),
      total: (text, id) => {
        const { site, builder } = this.#requireCell(id);
        return usualForm(site.work, builder.character).remember(parseTotal(text));
      },
    };
    this.actions = {
      ...gmActions(scene),
      assign: (id) => {
        const cell = this.#requireCell(id);
        const { shifts, most } = cell.hand;
        return this.#assign(assignmentOf(cell, most === 1 ? 1 - shifts : shifts + 1));
      },
      relieve: (id) => {
        // This button disappears when the last shift is removed, so the focus moves to the assign button.
        this.element.querySelector<HTMLElement>(`[data-do="assign"][data-id="${id}"]`)?.focus();
        const cell = this.#requireCell(id);
        return this.#assign(assignmentOf(cell, Math.max(0, cell.hand.shifts - 1)));
      },
      roll: (id) => this.#roll(id, false),
      result: (id) => this.#roll(id, true),
      rollMine: () => rollMyShifts(scene),
      raise: (id) => {
        const ids = this.#board.sites.map(({ work }) => work.id);
        return order(scene, "rankWorks", { works: [id, ids[ids.indexOf(id) - 1] ?? id] });
      },
      finish: (id) => finish(knownWork(scene, id) ?? refuse("no-work")),
      suggest: () => (this.#suggesting = !this.#suggesting),
      acceptSuggestion: async () => {
        await this.#assign(...this.#suggested);
        this.#suggesting = false;
      },
      ...proposalActions(scene),
      // The board is minimized, because it covers the middle of the view.
      panProposal: (id) => Promise.all([proposalActions(scene).panProposal?.(id), this.minimize()]),
      builder: () => new Builder(scene).show(),
    };
  }

  override get title(): string {
    return t("Board.title");
  }

  get #board(): Board {
    return boardOf(this.scene) ?? refuse("no-preparation");
  }

  #requireBuilder(key: string): BoardBuilder {
    return this.#board.builders.find(({ character }) => character.key === key) ?? refuse("not-on-board");
  }

  #requireCell(id: string): Cell {
    const board = this.#board;
    return (
      cellsOf(board, rosterOf(board))
        .flat()
        .find((cell) => cellId(cell) === id) ?? refuse("no-site")
    );
  }

  #assign(...assignments: Args<"assignShifts">["assignments"]): Promise<unknown> {
    return order(this.scene, "assignShifts", { assignments });
  }

  #roll(id: string, showOptions: boolean): Promise<unknown> {
    const { site, builder, hand } = this.#requireCell(id);
    const { character } = builder;
    // The odds on the board are for the builder's usual test, so one click rolls that test.
    if (showOptions || !hand.attempt) return rollAs(site.work, character, true);
    return dig(site.work, usualForm(site.work, character));
  }

  protected override listen(content: HTMLElement): void {
    super.listen(content);
    followArrowKeys(content);
    acceptShiftDrags(content, (builder, from, to) => {
      const buildAssignment = (work: string, change: number): Args<"assignShifts">["assignments"][number] => {
        const cell = this.#requireCell(`${work}:${builder}`);
        return assignmentOf(cell, Math.max(0, cell.hand.shifts + change));
      };
      return this.#assign(...(from ? [buildAssignment(from, -1)] : []), buildAssignment(to, 1));
    });
  }

  #buildPreparationView(board: Board): PreparationView {
    const { preparation, builders, sites, works } = board;
    const { attacked } = preparation;
    const roster = rosterOf(board);
    const cells = cellsOf(board, roster).flat();
    const suggestion = this.#suggesting && !attacked ? suggestionFor(board, roster) : undefined;
    const suggested = suggestion ? cellsOf(board, suggestion).flat() : [];
    const added = sum(suggested.map(({ hand }) => hand.shifts)) - sum(cells.map(({ hand }) => hand.shifts));
    this.#suggested = suggested
      .filter((cell) => cell.hand.shifts !== shiftsAt(board, cell.site, cell.builder.character.key))
      .map((cell) => assignmentOf(cell, cell.hand.shifts));
    const myShiftCount = sum(cells.filter(({ builder }) => isMine(builder)).map(({ hand }) => hand.shifts));
    const finished = works.filter((work) => !openJob(work)).map(({ name }) => name);
    const worn = works.filter(isRepairable).map(({ name }) => name);
    return {
      tour: tourText(this.scene, "build"),
      deadline: deadlineText(preparation),
      attacked,
      clock: dawnClockView(this.scene),
      stores: board.stores.map(storeView),
      places: placesView(board),
      roster: rosterView(board, roster, suggestion),
      missing: missingTotals(cells),
      suggestion: !!suggestion && {
        text: added > 0 ? tn("Board.suggestion", added) : t("Board.nothingToSuggest"),
        acceptable: added > 0,
      },
      maySuggest: !attacked && sites.some(({ progress }) => !progress.canFinish) && builders.length > 0,
      rollMine: myShiftCount > 0 && tn(game.user.isGM ? "Board.rollAll" : "Board.rollMine", myShiftCount),
      finished: finished.length > 0 && t("Board.finished", { names: list(finished) }),
      worn: !attacked && worn.length > 0 && t("Board.worn", { names: list(worn) }),
      proposals: board.proposals.map((proposal) => proposalView(proposal, me())),
    };
  }

  protected override view(): BoardView | null {
    const { isGM } = game.user;
    const board = boardOf(this.scene);
    if (!board && !isGM) return null;
    return {
      figures: isGM && !board?.preparation.attacked && figuresForm(board),
      preparation: board && this.#buildPreparationView(board),
    };
  }
}

export function openBoard(scene: Scene): Promise<unknown> {
  return game.user.isGM || preparationOn(scene) ? new BoardWindow(scene).show() : refuse("no-preparation");
}
