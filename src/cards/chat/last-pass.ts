// Remembers what the last pass over a scene's cards left in the chat, so that the next pass need only go over new cards.
import { insiders } from "../../foundry/audience.js";
import { rawFlagsOf } from "../../foundry/flags.js";
import { isSigned, keptUpElsewhere } from "../../foundry/tab.js";
import { onChange } from "../../state/changes.js";
import { derived } from "../../state/derived.js";
import { advanceRevision, revisionOf } from "../../state/revisions.js";
import type { ListedCard } from "../card-type.js";
import { digestOf, type Ledger } from "./ledger.js";
import type { PostedCard } from "./messages.js";

/** A fingerprint changes whenever a pass could have something to do for the card. */
const fingerprintOf = (card: ListedCard): string => ("build" in card ? "past" : digestOf(card) + String(card.open));

export class Fingerprints {
  /** The fingerprints are grouped by subject, and then by key. */
  readonly #bySubject = new Map<string, Map<string, string>>();
  #count = 0;

  /** Records the cards that are now listed. Returns those that are new or changed, or undefined if any card has gone. */
  update(cards: ListedCard[]): ListedCard[] | undefined {
    let known = 0;
    const changed = cards.filter((card) => {
      let byKey = this.#bySubject.get(card.subject);
      if (!byKey) this.#bySubject.set(card.subject, (byKey = new Map<string, string>()));
      const before = byKey.get(card.key);
      const now = fingerprintOf(card);
      if (before !== undefined) known += 1;
      if (before !== now) byKey.set(card.key, now);
      return before !== now;
    });
    const noneHasGone = known === this.#count;
    this.#count = cards.length;
    return noneHasGone ? changed : undefined;
  }
}

export interface Pass {
  fingerprints: Fingerprints;
  ledger: Ledger;
  /** The cards that the last full pass found, by address. Messages of format 1 have ids that cannot be computed. */
  posted: Map<string, PostedCard>;
}

/**
 * Holds the scene's last pass. A new, empty holder replaces it when the GMs change or the chat may have changed without
 * this tab, so a pass that was under way at that moment is not kept either.
 */
export const lastPassHolder = derived<[Scene], { pass?: Pass }>(
  (scene) => [revisionOf(scene, "postedCards"), insiders().join()],
  () => ({}),
);

/** A pass can be built on only while this tab alone writes the cards, with the same settings and Regions. */
export function watchForOutdatedPasses(): void {
  onChange((change) => {
    if (change.kind === "works" && !change.only) advanceRevision(change.scene, "postedCards");
  });
  Hooks.on("updateScene", (scene, changed: object, options) => {
    const ourFlags = Object.keys(rawFlagsOf(changed));
    const isByOthers = !isSigned(options) || keptUpElsewhere(options);
    const mayChangeLedger =
      "flags" in changed && (ourFlags.length === 0 || ourFlags.some((key) => key.endsWith("posted")));
    if (isByOthers && mayChangeLedger) advanceRevision(scene, "postedCards");
  });
  for (const verb of ["create", "update", "delete"] as const) {
    Hooks.on(`${verb}ChatMessage`, (...args: unknown[]) => {
      const scene = keptUpElsewhere(args.at(-2));
      if (scene) advanceRevision(scene, "postedCards");
    });
  }
}
