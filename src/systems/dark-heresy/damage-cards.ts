// This file reads Dark Heresy's damage cards, and adds a checkbox to them with which the user can leave cover out.
import * as v from "valibot";
import { t } from "../../foundry/i18n.js";
import type { AdapterHost } from "../adapter.js";
import { runGuarded } from "../guard.js";
import { watchSystemHook } from "../hooking.js";
import { readPath, requireHtmlElement } from "../untyped.js";
import { readRollData } from "./roll-data.js";

/** An amount may be text, because hits that were read from a card carry their numbers as strings. */
export const Amount = v.pipe(
  v.union([v.string(), v.number()]),
  v.transform(Number),
  v.integer(),
  v.transform((amount) => Math.max(0, amount)),
);

const DamageCard = v.object({
  flags: v.object({ isDamageRoll: v.literal(true) }),
  damages: v.array(
    v.object({ total: Amount, penetration: Amount, location: v.string(), righteousFury: v.optional(v.unknown()) }),
  ),
  /** A weapon's qualities are free text in `special`. A psychic power has an `attackType`. */
  weapon: v.object({ isMelee: v.optional(v.boolean()), special: v.fallback(v.string(), "") }),
  attackType: v.fallback(v.object({ name: v.string() }), { name: "" }),
  ownerId: v.nullish(v.string()),
  tokenId: v.nullish(v.string()),
  digInAttacker: v.nullish(v.string()),
  /** Only Apex Heresy records the targets on the card. */
  targets: v.fallback(v.array(v.object({ tokenId: v.string(), sceneId: v.string() })), []),
});
export type DamageCard = v.InferOutput<typeof DamageCard> & { id: string };

/** This set holds the ids of the cards on which this user has unticked cover. */
const cardsWithoutCover = new Set<string>();
/** This is the id of the card whose context menu this user opened last. */
let lastOpenedCardId: string | undefined;

export function readDamageCard(message: unknown): DamageCard | undefined {
  const parsed = v.safeParse(DamageCard, readRollData(message));
  return parsed.success ? { ...parsed.output, id: String(readPath(message, "id")) } : undefined;
}

export const findLastOpenedCard = (): DamageCard | undefined =>
  readDamageCard(game.messages.get(lastOpenedCardId ?? ""));

export const leavesCoverOut = ({ id }: DamageCard): boolean => cardsWithoutCover.has(id);

function recordOpenedCard({ currentTarget: card }: Event): void {
  lastOpenedCardId = (card as HTMLElement).dataset.messageId;
}

function addCoverCheckbox(host: AdapterHost, message: unknown, element: HTMLElement): void {
  const card = readDamageCard(message);
  // Apply Damage reads `.damage-total`. A card without that element had its damage applied when it was rolled.
  const content = element.querySelector(".damage-total")?.closest(`.${game.system.id}`);
  if (!card || !content) return;
  element.addEventListener("contextmenu", recordOpenedCard, { capture: true });
  if (card.weapon.isMelee || element.querySelector(".dig-in-cover-choice") || !host.seesWorks()) return;
  const box = Object.assign(document.createElement("input"), { type: "checkbox", checked: !leavesCoverOut(card) });
  box.addEventListener("change", () =>
    box.checked ? cardsWithoutCover.delete(card.id) : cardsWithoutCover.add(card.id),
  );
  const label = Object.assign(document.createElement("label"), { className: "dig-in dig-in-cover-choice" });
  label.append(box, t("System.meetsCover"));
  content.after(label);
}

/**
 * Adds the checkbox to cards that lack it because they were drawn before Dig In was ready, before there were works, or
 * while another scene was in view.
 */
function addMissingCoverCheckboxes(host: AdapterHost): void {
  const withoutCheckbox = "[data-message-id]:has(.damage-total):not(:has(.dig-in-cover-choice))";
  for (const element of document.querySelectorAll<HTMLElement>(withoutCheckbox)) {
    addCoverCheckbox(host, game.messages.get(element.dataset.messageId ?? ""), element);
  }
}

export function offerCoverChoice(host: AdapterHost): void {
  watchSystemHook("renderChatMessageHTML", "damage", (message, html) => {
    addCoverCheckbox(host, message, requireHtmlElement(html));
  });
  const updateOldCards = (): void => {
    runGuarded("damage", () => {
      addMissingCoverCheckboxes(host);
    });
  };
  watchSystemHook("canvasReady", "damage", updateOldCards);
  host.onWorksChanged(updateOldCards);
  if (canvas.ready) updateOldCards();
}
