// This file draws the cards in the chat log for this user, and handles their buttons.
import { refuse } from "../../commands/refusal.js";
import { readFlag, readRawFlags } from "../../foundry/flags.js";
import { findClosestElement } from "../../foundry/interface/elements.js";
import { trackScene } from "../../state/changes.js";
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

function findCardOfElement({ dataset }: HTMLElement): CardFlag | undefined {
  const message = game.messages.get(dataset.messageId ?? "");
  return message && readFlag(message, "card");
}

function onCardClick(click: MouseEvent): void {
  const html = click.currentTarget as HTMLElement;
  const button = findClosestElement(click, ".dig-in [data-card]");
  const card = findCardOfElement(html);
  if (!button || !card) return;
  const { card: name = "", id } = button.dataset;
  void handlePress({ key: [html.dataset.messageId, name, id].join(), click, button }, () =>
    runButtonHandler(card, name, { id, shiftKey: click.shiftKey }),
  );
}

async function redrawCardForUser(html: HTMLElement): Promise<void> {
  const card = findCardOfElement(html);
  if (!card) return;
  const scene = game.scenes.get(card.scene);
  // The card may be out of date, and its buttons may answer a request, so its scene is needed now.
  if (scene) trackScene(scene);
  const facts = readCard(card)?.facts;
  const ownHtml = facts && (await renderCard(facts, card.state ?? "shut", scene, getCurrentViewer()));
  const storedCard = html.querySelector(".dig-in-card");
  if (ownHtml && storedCard) storedCard.outerHTML = ownHtml;
}

let screenObserver: IntersectionObserver | undefined;

/** The messages from before the load are many and few are looked at, so each is drawn as it comes on screen. */
function redrawOnceOnScreen(html: HTMLElement): void {
  screenObserver ??= new IntersectionObserver((entries) => {
    for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
      screenObserver?.unobserve(target);
      redrawCardForUser(target as HTMLElement).catch(console.error);
    }
  });
  screenObserver.observe(html);
}

/**
 * A message stores the card as its least trusted reader may see it. This function registers the hook that replaces that
 * HTML with the user's own version.
 */
export function watchChatLog(): void {
  // Foundry draws the log before the game is ready, and so before the game system's wording is known.
  const ready = new Promise((resolve) => Hooks.once("dig-in.ready", resolve));
  // A new or updated message is drawn at once, so that it has its full height as the log scrolls to it.
  const newMessages = new WeakSet<ChatMessage>();
  Hooks.on("createChatMessage", (message) => void newMessages.add(message));
  Hooks.on("updateChatMessage", (message) => void newMessages.add(message));

  Hooks.on("renderChatMessageHTML", (message, html) => {
    if (!readRawFlags(message).card) return;
    html.addEventListener("click", onCardClick);
    void ready.then(() => {
      if (newMessages.has(message)) redrawCardForUser(html).catch(console.error);
      else redrawOnceOnScreen(html);
    });
  });
}
