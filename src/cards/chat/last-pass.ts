// A pass is one run of the task that syncs a scene's cards with the chat. This file caches what the last pass left in
// the chat, so that the next pass only has to process the cards that are new or changed.
import { listGmsAndOwners } from "../../foundry/audience.js";
import { readRawFlags } from "../../foundry/flags.js";
import { findSceneSignedByOtherTab, hasTabSignature } from "../../foundry/tab.js";
import { onChange } from "../../state/changes.js";
import { derived } from "../../state/derived.js";
import { advanceRevision, getRevision } from "../../state/revisions.js";
import { limitToSceneViewers } from "../../state/seen/scenes.js";
import type { ListedCard } from "../card-type.js";
import { type CardLedger, computeCardDigest } from "./ledger.js";
import type { PostedCard } from "./messages.js";

/** A fingerprint changes whenever a pass could have something to do for the card. */
const computeFingerprint = (card: ListedCard): string =>
  "build" in card ? (card.version ?? "past") : computeCardDigest(card) + String(card.open);

export class Fingerprints {
  /** The fingerprints are grouped by subject, and then by key. */
  readonly #bySubject = new Map<string, Map<string, string>>();
  /** Most cards are cached by their types, so the very same object needs no fingerprint a second time. */
  readonly #recordedCards = new WeakSet<ListedCard>();
  #count = 0;

  /**
   * Records the cards that are listed. Returns the new and changed ones, or undefined if an earlier card is no longer
   * listed.
   */
  update(cards: ListedCard[]): ListedCard[] | undefined {
    let knownCount = 0;
    const changed = cards.filter((card) => {
      if (this.#recordedCards.has(card)) {
        knownCount += 1;
        return false;
      }
      this.#recordedCards.add(card);
      let byKey = this.#bySubject.get(card.subject);
      if (!byKey) this.#bySubject.set(card.subject, (byKey = new Map<string, string>()));
      const previous = byKey.get(card.key);
      const current = computeFingerprint(card);
      if (previous !== undefined) knownCount += 1;
      if (previous !== current) byKey.set(card.key, current);
      return previous !== current;
    });
    const noneHasGone = knownCount === this.#count;
    this.#count = cards.length;
    return noneHasGone ? changed : undefined;
  }
}

export interface SyncPass {
  fingerprints: Fingerprints;
  ledger: CardLedger;
  /**
   * This map holds the cards that the last full pass found, keyed by address. It is needed because messages of format 1
   * have ids that cannot be computed.
   */
  posted: Map<string, PostedCard>;
}

/**
 * Returns the holder of the scene's last pass. An empty holder replaces it when the GMs or the viewers change, or when
 * something other than this tab may have changed the chat. A pass that was under way at that moment is discarded too.
 */
export const getLastPassHolder = derived<[Scene], { pass?: SyncPass }>(
  (scene) => [
    getRevision(scene, "postedCards"),
    listGmsAndOwners().join(),
    String(limitToSceneViewers(scene, "everyone")),
  ],
  () => ({}),
);

/**
 * Registers the hooks that discard the cached pass. That pass is valid only while this tab alone writes the cards, and
 * while the settings and Regions stay the same.
 */
export function watchForOutdatedPasses(): void {
  onChange((change) => {
    if (change.kind === "works" && !change.only) advanceRevision(change.scene, "postedCards");
  });
  Hooks.on("updateScene", (scene, changed: object, options) => {
    const ourFlags = Object.keys(readRawFlags(changed));
    const isByOthers = !hasTabSignature(options) || findSceneSignedByOtherTab(options);
    const mayChangeLedger =
      "flags" in changed && (ourFlags.length === 0 || ourFlags.some((key) => key.endsWith("posted")));
    if (isByOthers && mayChangeLedger) advanceRevision(scene, "postedCards");
  });
  for (const verb of ["create", "update", "delete"] as const) {
    Hooks.on(`${verb}ChatMessage`, (...args: unknown[]) => {
      const scene = findSceneSignedByOtherTab(args.at(-2));
      if (scene) advanceRevision(scene, "postedCards");
    });
  }
}
