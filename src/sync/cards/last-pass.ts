// What the last pass over a scene's cards left in line with the chat, so that the next need only go over what is new.
import { insiders } from "../../foundry/audience.js";
import { rawFlagsOf } from "../../foundry/flags.js";
import { isSigned, keptUpElsewhere } from "../../foundry/tab.js";
import { onChange } from "../../state/changes.js";
import type { Work } from "../../state/works/work.js";
import type { ListedCard } from "./card.js";
import type { Present } from "./messages.js";
import { digestOf, type Ledger } from "./posted.js";

/** A text that changes whenever a pass could have something to do for the card. */
const stampOf = (card: ListedCard): string => ("make" in card ? "past" : digestOf(card) + String(card.open));

export class Stamps {
  /** By subject, then by key. */
  readonly #stamps = new Map<string, Map<string, string>>();
  #count = 0;

  /** Takes in the cards that are now wanted. Gives those that are new or changed, or undefined if any has gone. */
  update(cards: ListedCard[]): ListedCard[] | undefined {
    let kept = 0;
    const changed = cards.filter((card) => {
      let stamps = this.#stamps.get(card.subject);
      if (!stamps) this.#stamps.set(card.subject, (stamps = new Map<string, string>()));
      const before = stamps.get(card.key);
      const now = stampOf(card);
      if (before !== undefined) kept += 1;
      if (before !== now) stamps.set(card.key, now);
      return before !== now;
    });
    const isWhole = kept === this.#count;
    this.#count = cards.length;
    return isWhole ? changed : undefined;
  }
}

export interface Pass {
  stamps: Stamps;
  ledger: Ledger;
  /** The messages that the last whole pass found, by address. Those of an earlier release have other ids than ours. */
  found: Map<string, Present>;
}

interface Memory {
  /** Who the GMs were, to whom secret cards are whispered. */
  gms: string;
  pass?: Pass;
  byWork: WeakMap<Work, WorkCards>;
}

/** A work's own card, and those of what happened at it. */
export interface WorkCards {
  own: ListedCard[];
  fights: ListedCard[];
}

const memories = new WeakMap<Scene, Memory>();

/** What is put in it after it was forgotten is lost with it. */
export function memoryOf(scene: Scene): Memory {
  const gms = insiders().join();
  const kept = memories.get(scene);
  const memory: Memory = kept?.gms === gms ? kept : { gms, byWork: new WeakMap() };
  memories.set(scene, memory);
  return memory;
}

/** A pass holds only for as long as this tab alone writes the cards, with the same settings and users. */
export function forgetStalePasses(): void {
  onChange((change) => {
    if (change.kind === "works" && !change.only) memories.delete(change.scene);
    // A work's card names its builders and those whom it waits for.
    if (change.kind === "token") memoryOf(change.scene).byWork = new WeakMap();
  });
  Hooks.on("updateScene", (scene, changed: object, options) => {
    const ours = Object.keys(rawFlagsOf(changed));
    const byOthers = !isSigned(options) || keptUpElsewhere(options);
    if (byOthers && "flags" in changed && (ours.length === 0 || ours.some((key) => key.endsWith("posted"))))
      memories.delete(scene);
  });
  for (const verb of ["create", "update", "delete"] as const) {
    Hooks.on(`${verb}ChatMessage`, (...args: unknown[]) => {
      const scene = keptUpElsewhere(args.at(-2));
      if (scene) memories.delete(scene);
    });
  }
}
