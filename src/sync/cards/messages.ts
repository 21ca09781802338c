// The chat messages that carry a scene's cards.
import type { Audience } from "../../foundry/audience.js";
import { flagged } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { signature } from "../../foundry/tab.js";
import { untilDone } from "../../foundry/writes.js";
import { viewerFor } from "../../state/seen/viewer.js";
import { CardState } from "../../storage/cards.js";
import { type CardFlag, FLAG_FORMAT } from "../../storage/flag-values.js";
import { type Card, cardOf, type Draw } from "./card.js";
import { addressOf } from "./posted.js";

export interface Present {
  id: string;
  flag: CardFlag;
  audience: Audience;
}

export type MessageData = { _id: string };

/** Foundry would turn `[[…]]` and `@Thing[…]` in a name into a roll or a link; it looks at one text node at a time. */
export const inert = (html: string): string => html.replace(/\[(?=\[)|@(?=\w+\[)/g, "$&<span></span>");

/** Those of these messages that are the scene's cards, by address. */
export function presentAmong(scene: Scene, messages: Iterable<ChatMessage>): Map<string, Present> {
  const present = new Map<string, Present>();
  for (const message of messages) {
    const flag = cardOf(message);
    if (flag?.scene !== scene.id) continue;
    const audience = message.whisper.length > 0 ? message.whisper.map(String) : "everyone";
    present.set(addressOf(flag), { id: idOf(message), flag, audience });
  }
  return present;
}

/** Its content is for where Dig In does not draw it: in an export of the log, or with the module off. */
export async function messageOf(
  scene: Scene,
  _id: string,
  card: Omit<Card, "open">,
  state: CardState,
  digest: string,
  draw: Draw,
): Promise<MessageData> {
  const { subject, key, within, audience, facts } = card;
  const data = {
    content: inert(await draw(facts, state, scene, viewerFor(audience))),
    whisper: audience === "everyone" ? [] : audience,
    speaker: { alias: t("Common.title") },
    ...flagged({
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
function stamped(data: MessageData): MessageData & { timestamp: number } {
  lastTimestamp = Math.max(Date.now(), lastTimestamp + 1);
  return { ...data, timestamp: lastTimestamp };
}

export async function writeMessages(
  scene: Scene,
  deleted: string[],
  fresh: MessageData[],
  changed: MessageData[],
): Promise<void> {
  const exists = ({ _id }: MessageData): boolean => game.messages.has(_id);
  await untilDone(
    () => deleted.filter((id) => game.messages.has(id)),
    (ids) => ChatMessage.deleteDocuments(ids, signature(scene)),
  );
  await untilDone(
    () => fresh.filter((data) => !exists(data)),
    (batch) => ChatMessage.createDocuments(batch.map(stamped), { keepId: true, ...signature(scene) }),
  );
  await untilDone(
    () => changed.filter(exists),
    (batch) => ChatMessage.updateDocuments(batch, signature(scene)),
  );
}
