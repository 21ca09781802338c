// This file runs the search for a suggestion in short slices, so that the tab stays responsive.
import type { Roster } from "../../rules/preparation/roster.js";
import type { Pausable } from "../../rules/preparation/suggestion/pausable.js";
import { searchForSuggestion, type Suggestion } from "../../rules/preparation/suggestion/suggest.js";

/** The first slice is long enough for an ordinary board, which then needs no progress bar. */
const FIRST_SLICE_MS = 100;
const SLICE_MS = 25;

interface SearchListener {
  onProgress(): void;
  onFinished(): void;
}

/** A search is for one roster. It begins as it is created. */
export class SuggestionSearch {
  progress = 0;
  result: Suggestion | undefined;
  readonly #rosterAsText: string;
  readonly #steps: Pausable<Suggestion>;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    roster: Roster,
    readonly listener: SearchListener,
  ) {
    this.#rosterAsText = JSON.stringify(roster);
    this.#steps = searchForSuggestion(roster);
    this.#runSlice(FIRST_SLICE_MS);
  }

  isFor(roster: Roster): boolean {
    return JSON.stringify(roster) === this.#rosterAsText;
  }

  cancel(): void {
    clearTimeout(this.#timer);
  }

  #runSlice(milliseconds: number): void {
    const end = performance.now() + milliseconds;
    do {
      const step = this.#steps.next();
      if (step.done) {
        this.result = step.value;
        return;
      }
      this.progress = step.value;
    } while (performance.now() < end);
    this.#timer = setTimeout(() => {
      this.#runSlice(SLICE_MS);
      if (this.result) this.listener.onFinished();
      else this.listener.onProgress();
    });
  }
}
