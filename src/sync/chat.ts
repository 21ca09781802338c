// Keeps a scene's chat cards in line with what its works and sitrep say. Running it again changes nothing.
import * as v from "valibot";
import { FLAG_FORMAT, flagged, flagsOf } from "../foundry/flags.js";
import { t } from "../foundry/i18n.js";
import { idOf, stableId } from "../foundry/ids.js";
import { signature, takenDown } from "../foundry/tab.js";
import { renderTemplate } from "../foundry/templates.js";
import { deletion } from "../foundry/versions.js";
import { untilDone } from "../foundry/writes.js";

export interface Card {
  /** The work or sitrep that it tells of, and which of its cards it is. */
  subject: string;
  key: string;
  template: string;
  context: object;
  /** For the GMs alone. */
  secret: boolean;
}

const CardFlag = v.object({
  format: v.literal(FLAG_FORMAT),
  scene: v.string(),
  subject: v.string(),
  key: v.string(),
  digest: v.string(),
});
/** What a message is the card of, if it is one of ours. */
export function cardOf(message: ChatMessage): v.InferOutput<typeof CardFlag> | undefined {
  const { card } = flagsOf(message);
  return v.is(CardFlag, card) ? card : undefined;
}

const Posted = v.fallback(v.record(v.string(), v.string()), {});

/** Foundry would turn `[[…]]` and `@Thing[…]` in a name into a roll or a link; it looks at one text node at a time. */
const inert = (html: string): string => html.replace(/\[(?=\[)|@(?=\w+\[)/g, "$&<span></span>");

/**
 * The scene remembers the digest of each card that it posted, so that one which the GM deleted comes back only when
 * there is news on it. Cards whose subject is `spared` are left as they are.
 */
export async function syncCards(scene: Scene, cards: Card[], spared: (subject: string) => boolean): Promise<void> {
  const posted = v.parse(Posted, flagsOf(scene).posted);
  // Before any wait, so that a card which another tab posts meanwhile is not taken for an old one.
  const present = game.messages.contents.flatMap((message) => {
    const card = cardOf(message);
    return card?.scene === idOf(scene) ? { id: idOf(message), address: `${card.subject}:${card.key}` } : [];
  });
  const gms = game.users.filter((user) => user.isGM).map(idOf);
  const wanted = new Set<string>();
  const fresh: { _id: string }[] = [];
  const changed: { _id: string }[] = [];
  const noted: Record<string, string> = {};

  for (const { subject, key: name, template, context, secret } of cards) {
    // A card that turns secret is deleted and posted anew, so that it surely leaves the players' logs.
    const key = secret ? `${name}-gm` : name;
    const address = `${subject}:${key}`;
    const _id = stableId(idOf(scene), address);
    const digest = stableId(JSON.stringify([context, secret]));
    const message = game.messages.get(_id);
    wanted.add(address);
    if (posted[address] !== digest) noted[address] = digest;
    const dismissed = !takenDown.delete(_id) && posted[address] === digest;
    if (message ? cardOf(message)?.digest === digest : dismissed) continue;
    const data = {
      _id,
      content: inert(await renderTemplate(template, context)),
      whisper: secret ? gms : [],
      speaker: { alias: t("Common.title") },
      ...flagged({ card: { format: FLAG_FORMAT, scene: scene.id, subject, key, digest } }),
    };
    (message ? changed : fresh).push(data);
  }

  const isStale = (address: string): boolean => !wanted.has(address) && !spared(address.slice(0, address.indexOf(":")));
  const stale = present.filter(({ address }) => isStale(address)).map(({ id }) => id);
  const note = (digests: object): Promise<unknown> => scene.update(flagged({ posted: digests }), signature(scene));
  const exists = ({ _id }: { _id: string }): boolean => game.messages.has(_id);

  // Forgotten before it is deleted, so that leaving between the two does not look like the GM's deletion.
  const forgotten = Object.keys(posted)
    .filter(isStale)
    .flatMap((address) => Object.entries(deletion(address)));
  if (forgotten.length > 0) await note(Object.fromEntries(forgotten));
  await untilDone(
    () => stale.filter((id) => game.messages.has(id)),
    (ids) => ChatMessage.deleteDocuments(ids, signature(scene)),
  );
  await untilDone(
    () => fresh.filter((data) => !exists(data)),
    (batch) => ChatMessage.createDocuments(batch, { keepId: true, ...signature(scene) }),
  );
  await untilDone(
    () => changed.filter(exists),
    (batch) => ChatMessage.updateDocuments(batch, signature(scene)),
  );
  if (Object.keys(noted).length > 0) await note(noted);
}
