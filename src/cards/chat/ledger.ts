// The scene's flag `posted` records which cards have been in the chat, so that clearing the log brings none of them back.
import { asRawFlags, readFlag } from "../../foundry/flags.js";
import { stableId } from "../../foundry/ids.js";
import { signature } from "../../foundry/tab.js";
import { deletion } from "../../foundry/versions.js";
import { memoized } from "../../state/derived.js";
import { withoutAudience } from "../../storage/flag-values.js";
import type { Card, ListedCard } from "../card-type.js";

/** An address identifies a card within its scene. */
export const addressOf = ({ subject, key }: Pick<Card, "subject" | "key">): string => `${subject}:${key}`;

/** A card's digest changes whenever its message has to be updated. */
export const digestOf = memoized((card: Card): string =>
  stableId(JSON.stringify(card.updateOn ?? [card.facts, card.audience])),
);

const SHUT = "shut-";

/** A deleted card is posted again when its mark changes, which happens only while the card is open and as it shuts. */
const markOf = (card: ListedCard): string => (card.open ? `open-${digestOf(card)}` : SHUT);

/** Format 1 stored bare digests as marks. */
const isOldMark = (mark: string): boolean => !mark.includes("-");

export class Ledger {
  readonly #stored: Record<string, string>;
  readonly #marks = new Map<string, string>();
  readonly #keys = new Set<string>();
  /** The addresses with marks of format 1. While there are any, past events that had no card then get none now. */
  #inherited: string[];

  constructor(readonly scene: Scene) {
    this.#stored = readFlag(scene, "posted") ?? {};
    for (const [address, mark] of Object.entries(this.#stored)) this.#remember(address, mark);
    this.#inherited = this.addresses.filter((address) => isOldMark(this.#stored[address] ?? ""));
  }

  #remember(stored: string, mark: string): void {
    const address = withoutAudience(stored);
    this.#stored[stored] = mark;
    this.#marks.set(address, mark);
    this.#keys.add(address.slice(address.indexOf(":") + 1));
  }

  /** Whether a card that is not in the chat should be posted. A pasted copy of a work does not repeat its original's cards. */
  isDue(card: ListedCard): boolean {
    const mark = this.#marks.get(addressOf(card));
    if (mark === undefined) return card.open || !(this.#inherited.length > 0 || this.#keys.has(card.key));
    return !isOldMark(mark) && mark !== markOf(card);
  }

  get addresses(): string[] {
    return Object.keys(this.#stored);
  }

  /** Records that these cards have been posted. */
  async record(cards: ListedCard[]): Promise<void> {
    const marks = new Map([
      ...this.#inherited.flatMap((address) => (address in this.#stored ? [[address, SHUT] as const] : [])),
      ...cards.map((card) => [addressOf(card), markOf(card)] as const),
    ]);
    const changes = [...marks].filter(([address, mark]) => this.#stored[address] !== mark);
    for (const [address, mark] of changes) this.#remember(address, mark);
    this.#inherited = [];
    await this.#write(changes);
  }

  /** Removes addresses, so that their cards can be posted again. Afterwards only `record` may be called on this ledger. */
  async forget(addresses: string[]): Promise<void> {
    if (addresses.length === 0) return;
    const stored = this.addresses.filter((address) => addresses.includes(withoutAudience(address)));
    for (const address of stored) Reflect.deleteProperty(this.#stored, address);
    await this.#write(stored.flatMap((address) => Object.entries(deletion(address))));
  }

  async #write(changes: [string, unknown][]): Promise<void> {
    if (changes.length > 0)
      await this.scene.update(asRawFlags({ posted: Object.fromEntries(changes) }), signature(this.scene));
  }
}
