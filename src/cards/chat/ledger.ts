// The ledger is the scene's flag `posted`. It records which cards have been in the chat, so that clearing the log
// brings none of them back. It maps each card's address to a mark, which says what state the card was posted in.
import { asRawFlags, readFlag } from "../../foundry/flags.js";
import { stableId } from "../../foundry/ids.js";
import { signature } from "../../foundry/tab.js";
import { deletion } from "../../foundry/versions.js";
import { memoized } from "../../state/derived.js";
import { withoutAudience } from "../../storage/flag-values.js";
import type { Card, ListedCard } from "../card-type.js";

/** An address identifies a card within its scene. */
export const addressOf = ({ subject, key }: Pick<Card, "subject" | "key">): string => `${subject}:${key}`;

/** A card's digest is a hash that changes whenever the card's message has to be updated. */
export const digestOf = memoized((card: Card): string =>
  stableId(JSON.stringify(card.updateOn ?? [card.facts, card.audience])),
);

const SHUT = "shut-";

/**
 * A deleted card is posted again when its mark changes, which happens only while the card is open and when it closes.
 */
const markOf = (card: ListedCard): string => (card.open ? `open-${digestOf(card)}` : SHUT);

/** Format 1 stored bare digests as marks. */
const isOldMark = (mark: string): boolean => !mark.includes("-");

export class Ledger {
  readonly #storedMarks: Record<string, string>;
  readonly #marks = new Map<string, string>();
  readonly #keys = new Set<string>();
  /**
   * These addresses have marks of format 1. While there are any, a past event that had no card in that format does not
   * get one.
   */
  #legacyAddresses: string[];

  constructor(readonly scene: Scene) {
    this.#storedMarks = readFlag(scene, "posted") ?? {};
    for (const [address, mark] of Object.entries(this.#storedMarks)) this.#cacheMark(address, mark);
    this.#legacyAddresses = this.addresses.filter((address) => isOldMark(this.#storedMarks[address] ?? ""));
  }

  #cacheMark(storedAddress: string, mark: string): void {
    const address = withoutAudience(storedAddress);
    this.#storedMarks[storedAddress] = mark;
    this.#marks.set(address, mark);
    this.#keys.add(address.slice(address.indexOf(":") + 1));
  }

  /**
   * Returns true if a card that is not in the chat should be posted. A pasted copy of a work does not repeat the cards
   * of its original.
   */
  isDue(card: ListedCard): boolean {
    const mark = this.#marks.get(addressOf(card));
    if (mark === undefined) return card.open || !(this.#legacyAddresses.length > 0 || this.#keys.has(card.key));
    return !isOldMark(mark) && mark !== markOf(card);
  }

  get addresses(): string[] {
    return Object.keys(this.#storedMarks);
  }

  /** Records that these cards have been posted. */
  async record(cards: ListedCard[]): Promise<void> {
    const marks = new Map([
      ...this.#legacyAddresses.flatMap((address) => (address in this.#storedMarks ? [[address, SHUT] as const] : [])),
      ...cards.map((card) => [addressOf(card), markOf(card)] as const),
    ]);
    const changes = [...marks].filter(([address, mark]) => this.#storedMarks[address] !== mark);
    for (const [address, mark] of changes) this.#cacheMark(address, mark);
    this.#legacyAddresses = [];
    await this.#writeChanges(changes);
  }

  /**
   * Removes addresses, so that their cards can be posted again. Afterwards, only this ledger's method record() may be
   * called.
   */
  async forget(addresses: string[]): Promise<void> {
    if (addresses.length === 0) return;
    const storedAddresses = this.addresses.filter((address) => addresses.includes(withoutAudience(address)));
    for (const address of storedAddresses) Reflect.deleteProperty(this.#storedMarks, address);
    await this.#writeChanges(storedAddresses.flatMap((address) => Object.entries(deletion(address))));
  }

  async #writeChanges(changes: [string, unknown][]): Promise<void> {
    if (changes.length > 0)
      await this.scene.update(asRawFlags({ posted: Object.fromEntries(changes) }), signature(this.scene));
  }
}
