// The ledger is the scene's flag `posted`. It records which cards have been in the chat, so that clearing the log
// brings none of them back. It maps each card's address to a mark, which says what state the card was posted in.
import { buildRawFlagData, readFlag } from "../../foundry/flags.js";
import { computeStableId } from "../../foundry/ids.js";
import { buildTabSignature } from "../../foundry/tab.js";
import { buildKeyDeletion } from "../../foundry/versions.js";
import { memoized } from "../../state/derived.js";
import { limitToSceneViewers } from "../../state/seen/scenes.js";
import { stripAudienceSuffix } from "../../storage/flag-values.js";
import type { Card, ListedCard } from "../card-type.js";

/** An address identifies a card within its scene. */
export const getCardAddress = ({ subject, key }: Pick<Card, "subject" | "key">): string => `${subject}:${key}`;

/** A card's digest is a hash that changes whenever the card's message has to be updated. */
export const computeCardDigest = memoized((card: Card): string =>
  computeStableId(JSON.stringify(card.updateOn ?? [card.facts, card.audience])),
);

const SHUT_MARK = "shut-";

/** This text is in the digest of a message that is kept from the players who cannot view its scene. */
export const WITHHELD = ":withheld:";

/**
 * Returns the digest that a card's message has. It differs from the card's own digest while some of the card's audience
 * cannot view the scene, so that the message is updated once they can.
 */
export function computeMessageDigest(scene: Scene, card: Card): string {
  const audience = limitToSceneViewers(scene, card.audience);
  return computeCardDigest(card) + (audience === card.audience ? "" : WITHHELD + computeStableId(String(audience)));
}

/**
 * If the GM deletes a card from the chat, it is posted again only when its mark changes. So an open card returns when
 * it is updated or closed, and a closed card never returns.
 */
const computeMark = (scene: Scene, card: ListedCard): string =>
  card.open ? `open-${computeMessageDigest(scene, card)}` : SHUT_MARK;

/** Format 1 stored bare digests as marks. */
const isLegacyMark = (mark: string): boolean => !mark.includes("-");

export class CardLedger {
  readonly #storedMarks: Record<string, string>;
  readonly #marks = new Map<string, string>();
  readonly #keys = new Set<string>();
  /**
   * These addresses were recorded in stored format 1, which had fewer types of card. During the first pass over such a
   * scene, past events without a card get none, so that an upgrade does not flood the chat.
   */
  #legacyAddresses: string[];

  constructor(readonly scene: Scene) {
    this.#storedMarks = readFlag(scene, "posted") ?? {};
    for (const [address, mark] of Object.entries(this.#storedMarks)) this.#cacheMark(address, mark);
    this.#legacyAddresses = this.addresses.filter((address) => isLegacyMark(this.#storedMarks[address] ?? ""));
  }

  #cacheMark(storedAddress: string, mark: string): void {
    const address = stripAudienceSuffix(storedAddress);
    this.#storedMarks[storedAddress] = mark;
    this.#marks.set(address, mark);
    this.#keys.add(address.slice(address.indexOf(":") + 1));
  }

  /**
   * Returns true if a card that is not in the chat should be posted. A closed card is skipped if its key was posted
   * under any subject, because a pasted copy of a work has its original's keys and must not repeat its history.
   */
  isDue(card: ListedCard): boolean {
    const mark = this.#marks.get(getCardAddress(card));
    if (mark === undefined) return card.open || !(this.#legacyAddresses.length > 0 || this.#keys.has(card.key));
    return !isLegacyMark(mark) && mark !== computeMark(this.scene, card);
  }

  get addresses(): string[] {
    return Object.keys(this.#storedMarks);
  }

  /** Records that these cards have been posted. */
  async record(cards: ListedCard[]): Promise<void> {
    const marks = new Map([
      ...this.#legacyAddresses.flatMap((address) =>
        address in this.#storedMarks ? [[address, SHUT_MARK] as const] : [],
      ),
      ...cards.map((card) => [getCardAddress(card), computeMark(this.scene, card)] as const),
    ]);
    const changes = [...marks].filter(([address, mark]) => this.#storedMarks[address] !== mark);
    for (const [address, mark] of changes) this.#cacheMark(address, mark);
    this.#legacyAddresses = [];
    await this.#writeChanges(changes);
  }

  /**
   * Removes addresses, so that their cards can be posted again. The lookups behind `isDue` are not updated, so do not
   * call that method afterwards.
   */
  async forget(addresses: string[]): Promise<void> {
    if (addresses.length === 0) return;
    const storedAddresses = this.addresses.filter((address) => addresses.includes(stripAudienceSuffix(address)));
    for (const address of storedAddresses) Reflect.deleteProperty(this.#storedMarks, address);
    await this.#writeChanges(Object.entries(buildKeyDeletion(...storedAddresses)));
  }

  async #writeChanges(changes: [string, unknown][]): Promise<void> {
    if (changes.length > 0)
      await this.scene.update(buildRawFlagData({ posted: Object.fromEntries(changes) }), buildTabSignature(this.scene));
  }
}
