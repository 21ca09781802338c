// These functions find, build and write the chat messages that carry a scene's cards.
import type { Audience } from "../../foundry/audience.js";
import { buildFlagData, readFlag } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { buildTabSignature } from "../../foundry/tab.js";
import { writeUntilDone } from "../../foundry/writes.js";
import { getAudienceViewer } from "../../state/seen/viewer.js";
import { CardState } from "../../storage/card-values.js";
import { type CardFlag, FLAG_FORMAT } from "../../storage/flag-values.js";
import type { Card } from "../card-type.js";
import { preventEnrichment } from "./enrichment.js";
import { getCardAddress } from "./ledger.js";
import { renderCard } from "./render.js";

/** A posted card is one that is in the chat. `id` is the id of its message. */
export interface PostedCard {
  id: string;
  flag: CardFlag;
  audience: Audience;
}

export type MessageData = { _id: string };

/** Returns the scene's cards among these messages, keyed by address. */
export function findPostedCards(scene: Scene, messages: Iterable<ChatMessage>): Map<string, PostedCard> {
  const posted = new Map<string, PostedCard>();
  for (const message of messages) {
    const flag = readFlag(message, "card");
    if (flag?.scene !== scene.id) continue;
    const audience = message.whisper.length > 0 ? message.whisper.map(String) : "everyone";
    posted.set(getCardAddress(flag), { id: idOf(message), flag, audience });
  }
  return posted;
}

/**
 * Builds the data of a card's message. Users see the stored content only where Dig In does not draw the card: in an
 * export, or with the module off.
 */
export async function buildMessage(
  scene: Scene,
  _id: string,
  card: Omit<Card, "open">,
  state: CardState,
  digest: string,
): Promise<MessageData> {
  const { subject, key, within, audience, facts } = card;
  const data = {
    content: preventEnrichment(await renderCard(facts, state, scene, getAudienceViewer(audience))),
    whisper: audience === "everyone" ? [] : audience,
    speaker: { alias: t("Common.title") },
    ...buildFlagData({
      card: {
        format: FLAG_FORMAT,
        scene: idOf(scene),
        subject,
        key,
        within,
        digest,
        state,
        facts: JSON.stringify(facts),
      },
    }),
  };
  return { ...data, _id };
}

let lastTimestamp = 0;

/** The log is loaded in order of time, so no two cards may share a millisecond. */
function addTimestamp(data: MessageData): MessageData & { timestamp: number } {
  lastTimestamp = Math.max(Date.now(), lastTimestamp + 1);
  return { ...data, timestamp: lastTimestamp };
}

export async function writeMessages(
  scene: Scene,
  deleted: string[],
  created: MessageData[],
  changed: MessageData[],
): Promise<void> {
  const exists = ({ _id }: MessageData): boolean => game.messages.has(_id);
  await writeUntilDone(
    () => deleted.filter((id) => game.messages.has(id)),
    (ids) => ChatMessage.deleteDocuments(ids, buildTabSignature(scene)),
  );
  await writeUntilDone(
    () => created.filter((data) => !exists(data)),
    (batch) => ChatMessage.createDocuments(batch.map(addTimestamp), { keepId: true, ...buildTabSignature(scene) }),
  );
  await writeUntilDone(
    () => changed.filter(exists),
    (batch) => ChatMessage.updateDocuments(batch, buildTabSignature(scene)),
  );
}
