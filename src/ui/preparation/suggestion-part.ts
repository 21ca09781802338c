// This file holds the suggestion that the board shows, from the press of Suggest until it is used or discarded.
import { countAssignedShifts } from "../../rules/preparation/crews.js";
import { t, tn } from "../../foundry/i18n.js";
import type { Roster } from "../../rules/preparation/roster.js";
import type { Suggestion } from "../../rules/preparation/suggestion/suggest.js";
import { type Board, countShiftsLeft } from "../../state/seen/board.js";
import { formatChance } from "../works/planning/forecast.js";
import { type Assignment, listBoardCells, toAssignment } from "./roster.js";
import { SuggestionSearch } from "./suggestion-search.js";

export interface SuggestionView {
  /** The text is empty while the search goes on. */
  text: string[];
  isSearching: boolean;
  acceptable: boolean;
}

function describeExpectation({ roster, expectedWorks }: Suggestion): string {
  const { length: total } = roster.projects;
  if (total === 1) return t("Board.expectOne", { chance: formatChance(expectedWorks) });
  const count = Math.round(expectedWorks);
  return t(count > 0 ? "Board.expect" : "Board.expectNone", { count, total });
}

export class SuggestionPart {
  #isWanted = false;
  #search: SuggestionSearch | undefined;

  /** These are the assignments of the suggestion that was last shown, which its button sends. */
  assignments: Assignment[] = [];

  constructor(readonly listener: SuggestionSearch["listener"]) {}

  get progress(): number {
    return this.#search?.progress ?? 0;
  }

  toggle(): void {
    if (this.#isWanted) this.discard();
    else this.#isWanted = true;
  }

  discard(): void {
    this.#search?.cancel();
    this.#search = undefined;
    this.#isWanted = false;
  }

  /** Returns the suggestion for the board as it is now, and searches anew if that has changed. */
  build(board: Board, roster: Roster): { view: SuggestionView | false; suggested?: Roster } {
    if (board.preparation.attacked) this.discard();
    if (!this.#isWanted) return { view: false };
    if (!this.#search?.isFor(roster)) {
      this.#search?.cancel();
      this.#search = new SuggestionSearch(roster, this.listener);
    }
    const { result } = this.#search;
    if (!result) return { view: { text: [], isSearching: true, acceptable: false } };
    const cells = listBoardCells(board, result.roster).flat();
    const added = countAssignedShifts(cells) - countAssignedShifts(listBoardCells(board, roster).flat());
    this.assignments = cells
      .filter(({ site, builder, hand }) => hand.shifts !== countShiftsLeft(board, site, builder.character.key))
      .map((cell) => toAssignment(cell, cell.hand.shifts));
    const text =
      added > 0 ? [describeExpectation(result), tn("Board.suggestion", added)] : [t("Board.nothingToSuggest")];
    return { view: { text, isSearching: false, acceptable: added > 0 }, suggested: result.roster };
  }
}
