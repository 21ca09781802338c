// This file draws the cards in the chat log for this user, and handles their buttons.
import { refuse } from "../../commands/refusal.js";
import { readFlag } from "../../foundry/flags.js";
import { findClosestElement } from "../../foundry/interface/elements.js";
import { getCurrentViewer } from "../../state/seen/viewer.js";
import type { CardFlag } from "../../storage/flag-values.js";
import { handlePress } from "../../ui/framework/gesture.js";
import { CARD_TYPES } from "../all.js";
import type { ButtonPress } from "../card-type.js";
import { readCard, renderCard } from "./render.js";

function runButtonHandler(card: CardFlag, name: string, details: Pick<ButtonPress, "id" | "shiftKey">): unknown {
  const scene = game.scenes.get(card.scene) ?? refuse("no-scene");
  // A card of format 1 stores no facts, so its type is unknown, and any type that has the button will do.
  const type = readCard(card)?.type ?? CARD_TYPES.find(({ buttons = {} }) => name in buttons);
  const handler = type?.buttons?.[name];
  if (!handler) throw new Error(`The card has no handler for its button "${name}".`);
  return handler({ scene, card, ...details });
}

function onCardClick(click: MouseEvent): void {
  const { currentTarget, shiftKey } = click;
  const button = findClosestElement(click, ".dig-in [data-card]");
  const message = game.messages.get((currentTarget as HTMLElement).dataset.messageId ?? "");
  const card = message && readFlag(message, "card");
  if (!button || !card) return;
  const { card: name = "", id } = button.dataset;
  void handlePress({ key: [message.id, name, id].join(), click, button }, () =>
    runButtonHandler(card, name, { id, shiftKey }),
  );
}

async function redrawCardForUser(card: CardFlag, html: HTMLElement): Promise<void> {
  const facts = readCard(card)?.facts;
  const ownHtml =
    facts && (await renderCard(facts, card.state ?? "shut", game.scenes.get(card.scene), getCurrentViewer()));
  const storedCard = html.querySelector(".dig-in-card");
  if (ownHtml && storedCard) storedCard.outerHTML = ownHtml;
}

/**
 * A message stores the card as its least trusted reader may see it. This function registers the hook that replaces that
 * HTML with the user's own version.
 */
export function watchChatLog(): void {
  // Foundry draws the log before the game is ready, and so before the game system's wording is known.
  const ready = new Promise((resolve) => Hooks.once("dig-in.ready", resolve));
  Hooks.on("renderChatMessageHTML", (message, html) => {
    const card = readFlag(message, "card");
    if (!card) return;
    html.addEventListener("click", onCardClick);
    ready.then(() => redrawCardForUser(card, html)).catch(console.error);
  });
}
