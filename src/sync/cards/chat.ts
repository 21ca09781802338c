// Brings a scene's cards into the chat. Each is posted once, and from then on only changed where it stands. Running it
// again changes nothing.
import { idOf, stableId } from "../../foundry/ids.js";
import { takenDown } from "../../foundry/tab.js";
import type { CardState, Facts } from "../../storage/cards.js";
import { withoutAudience } from "../../storage/flag-values.js";
import { type Card, type Draw, factsOf, type ListedCard, made } from "./card.js";
import { memoryOf, type Pass, Stamps } from "./last-pass.js";
import { type MessageData, messageOf, type Present, presentAmong, writeMessages } from "./messages.js";
import { addressOf, digestOf, Ledger } from "./posted.js";

export interface Wanted {
  cards: ListedCard[];
  /** The subjects that are still in play, and their runs and openings. A card of theirs that is not wanted was taken back. */
  current(): Set<string>;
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
function fateOf({ flag }: Present, current: Set<string>, run: Wanted["run"], playGoesOn: boolean): Fate {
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

const idAt = (scene: Scene, address: string, present: Map<string, Present>): string =>
  present.get(address)?.id ?? stableId(idOf(scene), address);

interface News {
  fresh: Promise<MessageData>[];
  redrawn: Promise<MessageData>[];
}

function newsAmong(scene: Scene, cards: ListedCard[], present: Map<string, Present>, ledger: Ledger, draw: Draw): News {
  const idFor = (card: ListedCard): string => idAt(scene, addressOf(card), present);
  const drawn = (card: Card): Promise<MessageData> =>
    messageOf(scene, idFor(card), card, card.open ? "open" : "shut", digestOf(card), draw);
  const missing = cards.filter((card) => !present.has(addressOf(card)));
  const due = missing.filter((card) => (takenDown.size > 0 && takenDown.delete(idFor(card))) || ledger.isDue(card));
  const fresh = due.filter(({ open }, at) => open || at >= due.length - MOST_AT_ONCE).map(made);
  const posted = cards.filter((card) => present.has(addressOf(card))).map(made);
  const outdated = posted.filter((card) => present.get(addressOf(card))?.flag.digest !== digestOf(card));
  return { fresh: fresh.map(drawn), redrawn: outdated.map(drawn) };
}

/** Goes over every card and message. It gives its pass, unless some card that was taken back is still to be dealt with. */
async function syncAll(scene: Scene, wanted: Wanted, draw: Draw): Promise<Pass | undefined> {
  // Before any wait, so that a card which another tab posts meanwhile is not taken for an old one.
  const ledger = new Ledger(scene);
  const found = presentAmong(scene, game.messages);
  const { fresh, redrawn } = newsAmong(scene, wanted.cards, found, ledger, draw);
  const playGoesOn = fresh.length > 0;

  const current = wanted.current();
  const fateIf = (goesOn: boolean) => (message: Present) => fateOf(message, current, wanted.run, goesOn);
  const listed = new Set(wanted.cards.map(addressOf));
  const isLeftOver = (address: string): boolean => !listed.has(address) && !wanted.isSpared(subjectOf(address));
  const leftOver = [...found].filter(([address]) => isLeftOver(address));
  const { deleted, changed } = settle(scene, leftOver, fateIf(playGoesOn), draw);
  const undone = ledger.addresses
    .map(withoutAudience)
    .filter((address) => isLeftOver(address) && current.has(subjectOf(address)));
  const waits = undone.length > 0 || leftOver.some(([, message]) => fateIf(true)(message) === "deleted");

  // Forgotten before it is deleted, so that leaving between the two does not look like the GM's deletion.
  await ledger.forget([...deleted.keys(), ...(playGoesOn ? undone : [])]);
  await writeMessages(
    scene,
    [...deleted.values()],
    await Promise.all(fresh),
    await Promise.all([...redrawn, ...changed]),
  );
  await ledger.note(wanted.cards);
  if (waits) return undefined;
  const stamps = new Stamps();
  stamps.update(wanted.cards);
  return { stamps, ledger, found };
}

async function syncSome(scene: Scene, cards: ListedCard[], pass: Pass, draw: Draw): Promise<Pass> {
  const messages = cards.flatMap((card) => game.messages.get(idAt(scene, addressOf(card), pass.found)) ?? []);
  const { fresh, redrawn } = newsAmong(scene, cards, presentAmong(scene, messages), pass.ledger, draw);
  await writeMessages(scene, [], await Promise.all(fresh), await Promise.all(redrawn));
  await pass.ledger.note(cards);
  return pass;
}

export async function syncCards(scene: Scene, wanted: Wanted, draw: Draw): Promise<void> {
  const memory = memoryOf(scene);
  const { pass } = memory;
  // A pass that fails leaves none.
  memory.pass = undefined;
  const changed = pass?.stamps.update(wanted.cards);
  memory.pass = await (pass && changed ? syncSome(scene, changed, pass, draw) : syncAll(scene, wanted, draw));
}
