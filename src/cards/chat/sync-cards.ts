// This upkeep task syncs the chat with a scene's cards. Each card is posted once, and is then only updated in place.
import { computeStableId, idOf } from "../../foundry/ids.js";
import { hasTabSignature } from "../../foundry/tab.js";
import { limitToSceneViewers } from "../../state/seen/scenes.js";
import { stripAudienceSuffix } from "../../storage/flag-values.js";
import type { UpkeepTask } from "../../sync/upkeep-task.js";
import { buildCard, type Card, type ListedCard } from "../card-type.js";
import { Fingerprints, getLastPassHolder, type SyncPass, watchForOutdatedPasses } from "./last-pass.js";
import { CardLedger, computeCardDigest, computeMessageDigest, getCardAddress, WITHHELD } from "./ledger.js";
import { buildMessage, findPostedCards, type MessageData, type PostedCard, writeMessages } from "./messages.js";
import { decideOnUnwantedCard, planCleanUp } from "./unwanted-cards.js";
import { findWantedCards, type WantedCards } from "./wanted-cards.js";

/** Typing a round number can skip hundreds of rounds. Only this many of the latest cards are then posted. */
const MAX_CARDS_AT_ONCE = 50;

/**
 * This set holds the ids of the messages that upkeep deleted. The deleting tab may have been out of date, so those
 * messages may be posted again.
 */
const deletedByUpkeep = new Set<string>();

const getAddressSubject = (address: string): string => address.slice(0, address.indexOf(":"));

const getMessageId = (scene: Scene, address: string, posted: Map<string, PostedCard>): string =>
  posted.get(address)?.id ?? computeStableId(idOf(scene), address);

/** Cards with no time come first. Within a round, the cards of events come before the others. */
function compareTimes({ time: first }: ListedCard, { time: second }: ListedCard): number {
  const rounds = (first?.round ?? -1) - (second?.round ?? -1);
  return rounds || (first?.event ?? Infinity) - (second?.event ?? Infinity) || 0;
}

interface MessageWrites {
  /** The messages with these ids are deleted, because they are created again at the end of the chat. */
  replaced: string[];
  created: Promise<MessageData>[];
  updated: Promise<MessageData>[];
}

/** A card that players have been shown stays as it is when they leave its scene, until it next changes. */
const isUpToDate = (scene: Scene, card: Card, { flag }: PostedCard): boolean =>
  flag.digest === computeCardDigest(card) || flag.digest === computeMessageDigest(scene, card);

/**
 * Returns true if a card's message belongs at the end of the chat, and not where it stands. That is so for a card that
 * asks the players for something once they can view its scene, and for a withdrawn card that returns after a new one.
 */
function needsReposting(scene: Scene, card: Card, { flag }: PostedCard, newCards: ListedCard[]): boolean {
  const isReleased = flag.digest.includes(WITHHELD) && !computeMessageDigest(scene, card).includes(WITHHELD);
  if (card.open && isReleased) return true;
  return flag.state === "withdrawn" && newCards.some((other) => compareTimes(other, card) < 0);
}

function planWrites(
  scene: Scene,
  cards: ListedCard[],
  posted: Map<string, PostedCard>,
  ledger: CardLedger,
): MessageWrites {
  const getCardMessageId = (card: ListedCard): string => getMessageId(scene, getCardAddress(card), posted);
  const toMessage = (card: Card): Promise<MessageData> =>
    buildMessage(
      scene,
      getCardMessageId(card),
      { ...card, audience: limitToSceneViewers(scene, card.audience) },
      card.open ? "open" : "shut",
      computeMessageDigest(scene, card),
    );
  const missing = cards.filter((card) => !posted.has(getCardAddress(card)));
  const due = missing.filter(
    (card) => (deletedByUpkeep.size > 0 && deletedByUpkeep.delete(getCardMessageId(card))) || ledger.isDue(card),
  );
  const outdated = cards.flatMap((listed) => {
    const message = posted.get(getCardAddress(listed));
    const card = message && buildCard(listed);
    return card && !isUpToDate(scene, card, message) ? { card, moves: needsReposting(scene, card, message, due) } : [];
  });
  const moved = outdated.filter(({ moves }) => moves).map(({ card }) => card);
  const latest = [...due, ...moved]
    .sort(compareTimes)
    .filter(({ open }, index, all) => open || index >= all.length - MAX_CARDS_AT_ONCE);
  return {
    // Besides the moved cards, this covers a message that is no longer trusted because its author has become a player.
    replaced: latest.map(getCardMessageId).filter((id) => game.messages.has(id)),
    created: latest.map(buildCard).map(toMessage),
    updated: outdated.filter(({ moves }) => !moves).map(({ card }) => toMessage(card)),
  };
}

/**
 * Compares every card with every message. Returns undefined while the card of an undone event is still waiting to be
 * removed, so that the next pass is a full one too.
 */
async function syncAllCards(scene: Scene, wanted: WantedCards): Promise<SyncPass | undefined> {
  // The ledger is read before any await, so that a card that another tab posts meanwhile is not mistaken for an old
  // one.
  const ledger = new CardLedger(scene);
  const posted = findPostedCards(scene, game.messages);
  const { replaced, created, updated } = planWrites(scene, wanted.cards, posted, ledger);
  const liveSubjects = wanted.listLiveSubjects();
  const circumstances = { liveSubjects, run: wanted.run, playGoesOn: created.length > 0 };

  const wantedAddresses = new Set(wanted.cards.map(getCardAddress));
  const isUnwanted = (address: string): boolean =>
    !wantedAddresses.has(address) && !wanted.isUnreadable(getAddressSubject(address));
  const unwanted = [...posted].filter(([address]) => isUnwanted(address));
  const { deleted, changed } = planCleanUp(scene, unwanted, circumstances);
  const undone = ledger.addresses
    .map(stripAudienceSuffix)
    .filter((address) => isUnwanted(address) && liveSubjects.has(getAddressSubject(address)));
  const isUnfinished =
    undone.length > 0 ||
    unwanted.some(([, card]) => decideOnUnwantedCard(card, { ...circumstances, playGoesOn: true }) === "deleted");

  // The ledger forgets a card before the card is deleted. In the other order, a tab that closed between the two writes
  // would leave what looks like the GM's own deletion.
  await ledger.forget([...deleted.keys(), ...(circumstances.playGoesOn ? undone : [])]);
  await writeMessages(
    scene,
    [...deleted.values(), ...replaced],
    await Promise.all(created),
    await Promise.all([...updated, ...changed]),
  );
  await ledger.record(wanted.cards);
  if (isUnfinished) return undefined;
  const fingerprints = new Fingerprints();
  fingerprints.update(wanted.cards);
  return { fingerprints, ledger, posted };
}

async function syncChangedCards(scene: Scene, cards: ListedCard[], pass: SyncPass): Promise<SyncPass> {
  const messages = cards.flatMap(
    (card) => game.messages.get(getMessageId(scene, getCardAddress(card), pass.posted)) ?? [],
  );
  const { replaced, created, updated } = planWrites(scene, cards, findPostedCards(scene, messages), pass.ledger);
  await writeMessages(scene, replaced, await Promise.all(created), await Promise.all(updated));
  await pass.ledger.record(cards);
  return pass;
}

/** A scene is in this set from the start of a pass until that pass succeeds. */
const scenesInPass = new WeakSet<Scene>();

async function syncCards(scene: Scene): Promise<void> {
  scenesInPass.add(scene);
  const wanted = findWantedCards(scene);
  const holder = getLastPassHolder(scene);
  const { pass } = holder;
  // If this pass fails, the next one must be a full one.
  holder.pass = undefined;
  const changed = pass?.fingerprints.update(wanted.cards);
  holder.pass = await (pass && changed ? syncChangedCards(scene, changed, pass) : syncAllCards(scene, wanted));
  scenesInPass.delete(scene);
}

export const cardsTask: UpkeepTask = {
  // An open card lists the tokens that it waits for, so a change to a token can change it.
  runsAfter: ["anything", "workEntries", "sceneJournals", "tokenDetails"],
  writes: ["ChatMessage", "Scene"],
  run: syncCards,
  isDone: (scene) => !scenesInPass.has(scene),
  watch() {
    watchForOutdatedPasses();
    Hooks.on("deleteChatMessage", (message, options) => {
      if (game.user.isGM && hasTabSignature(options)) deletedByUpkeep.add(idOf(message));
    });
  },
};
