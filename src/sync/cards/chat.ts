// Brings a scene's cards into the chat. Each is posted once, and from then on only changed where it stands. Running it
// again changes nothing.
import { idOf, stableId } from "../../foundry/ids.js";
import { takenDown } from "../../foundry/tab.js";
import type { CardState, Facts } from "../../storage/cards.js";
import { factsOf, withoutAudience, type Card, type Draw } from "./card.js";
import { messageOf, presentOn, writeMessages, type MessageData, type Present } from "./messages.js";
import { addressOf, digestOf, Ledger } from "./posted.js";

export interface Wanted {
  cards: Card[];
  /** The subjects that are still in play, and their runs and openings. A card of theirs that is not wanted was taken back. */
  current: Set<string>;
  /** The run in play, whose rounds can be stepped back and forward again. */
  run: string | undefined;
  /** The subjects whose cards are left as they are. */
  isSpared(subject: string): boolean;
}

/** A typed round number can skip hundreds; the chat gets the latest. */
const MOST_AT_ONCE = 50;

/** A card that only asked for something leaves nothing to tell. */
function onlyAsks(facts: Facts): boolean {
  if (facts.kind === "preparation") return facts.works.every(onlyAsks);
  if (facts.kind === "work") return facts.builders.length + facts.earlier.length === 0;
  return facts.kind === "clock" || facts.kind === "wave" || (facts.kind === "trap" && !facts.roll);
}

/** Undefined leaves it as it is. */
type Fate = CardState | "deleted" | undefined;

/** What becomes of a card that is no longer wanted. That of a round keeps its place until play goes on, in case it returns. */
function fateOf({ flag }: Present, { current, run }: Wanted, playGoesOn: boolean): Fate {
  const takenBack = current.has(flag.within ?? flag.subject);
  if (!takenBack && flag.state !== "open") return undefined;
  const facts = factsOf(flag);
  if (!facts || onlyAsks(facts)) return "deleted";
  if (!takenBack) return "lapsed";
  const mayReturn = flag.within === run && (facts.kind === "round" || facts.kind === "closing");
  return mayReturn && !playGoesOn ? "withdrawn" : "deleted";
}

const subjectOf = (address: string): string => address.slice(0, address.indexOf(":"));

interface LeftOvers {
  /** Message ids, by address. */
  deleted: Map<string, string>;
  changed: Promise<MessageData>[];
}

function settle(
  scene: Scene,
  leftOver: [string, Present][],
  fateFor: (message: Present) => Fate,
  draw: Draw,
): LeftOvers {
  const settled: LeftOvers = { deleted: new Map(), changed: [] };
  for (const [address, message] of leftOver) {
    const { id, flag, audience } = message;
    const fate = fateFor(message);
    if (fate === "deleted") settled.deleted.set(address, id);
    if (!fate || fate === "deleted" || fate === flag.state) continue;
    const facts = factsOf(flag);
    if (facts)
      settled.changed.push(messageOf(scene, id, { within: flag.subject, ...flag, audience, facts }, fate, fate, draw));
  }
  return settled;
}

export async function syncCards(scene: Scene, wanted: Wanted, draw: Draw): Promise<void> {
  // Before any wait, so that a card which another tab posts meanwhile is not taken for an old one.
  const ledger = new Ledger(scene);
  const present = presentOn(scene);
  const idFor = (card: Card): string => present.get(addressOf(card))?.id ?? stableId(idOf(scene), addressOf(card));
  const drawn = (card: Card): Promise<MessageData> =>
    messageOf(scene, idFor(card), card, card.open ? "open" : "shut", digestOf(card), draw);
  const isOutdated = (card: Card): boolean => {
    const message = present.get(addressOf(card));
    return !!message && message.flag.digest !== digestOf(card);
  };

  const missing = wanted.cards.filter((card) => !present.has(addressOf(card)));
  const due = missing.filter((card) => takenDown.delete(idFor(card)) || ledger.isDue(card));
  const fresh = due.filter(({ open }, at) => open || at >= due.length - MOST_AT_ONCE);
  const playGoesOn = fresh.length > 0;
  const redrawn = wanted.cards.filter(isOutdated).map(drawn);

  const listed = new Set(wanted.cards.map(addressOf));
  const isLeftOver = (address: string): boolean => !listed.has(address) && !wanted.isSpared(subjectOf(address));
  const leftOver = [...present].filter(([address]) => isLeftOver(address));
  const { deleted, changed } = settle(scene, leftOver, (message) => fateOf(message, wanted, playGoesOn), draw);
  const undone = ledger.addresses
    .map(withoutAudience)
    .filter((address) => isLeftOver(address) && wanted.current.has(subjectOf(address)));

  // Forgotten before it is deleted, so that leaving between the two does not look like the GM's deletion.
  await ledger.forget([...deleted.keys(), ...(playGoesOn ? undone : [])]);
  await writeMessages(
    scene,
    [...deleted.values()],
    await Promise.all(fresh.map(drawn)),
    await Promise.all([...redrawn, ...changed]),
  );
  await ledger.note(wanted.cards);
}
