// This file adds a note to the system's own cards that explains why an AC or a saving throw is higher. The note does
// not name the works, because they may be hidden.
import * as v from "valibot";
import { readFlag } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { MODULE_ID } from "../../foundry/module.js";
import type { FlagValue } from "../../storage/flags.js";
import { runGuarded } from "../guard.js";
import { watchSystemHook } from "../hooking.js";
import { readPath, requireHtmlElement, requireShape } from "../untyped.js";
import { COVER_BONUS, GRADES_WITH_COVER } from "./grades.js";

export type CoverNote = FlagValue<"coverNotes">[number];

/** Version 6 keeps an attack's targets in the card's `system` data, and version 5 in a flag. */
export const readCardTargets = (card: unknown): unknown =>
  readPath(card, "system.targets") ?? readPath(card, "flags.dnd5e.targets");

/** Puts the notes into the data from which the system is about to create a roll's card. */
export function storeCoverNotes(message: unknown, coverNotes: CoverNote[]): void {
  if (coverNotes.length === 0) return;
  // The key is dotted, because a new `flags` object would replace the dotted flags of whoever began the roll.
  Object.assign(requireShape(v.object({}), readPath(message, "data")), {
    [`flags.${MODULE_ID}.coverNotes`]: coverNotes,
  });
}

const Format2Note = v.object({
  digInCover: v.string(),
  uuid: v.optional(v.string()),
  name: v.optional(v.string(), ""),
});

/** Before format 3, the grade was stored in the system's own flags, with each target or with the roll. */
function readFormat2Notes(message: ChatMessage): CoverNote[] {
  const holders = [readPath(message, "flags.dnd5e.targets"), readPath(message, "flags.dnd5e.roll")].flat();
  return holders
    .filter((holder) => v.is(Format2Note, holder))
    .map(({ digInCover: grade, uuid, name = "" }) => ({ grade, ...(uuid && { target: { uuid, name } }) }));
}

/** A world can hide the list of targets from its players. A note names a target only if the card lists it. */
function isTargetListed(card: HTMLElement, uuid: string): boolean {
  const entries = card.querySelectorAll(".target[data-uuid], target-pill option[value]");
  return [...entries].some((entry) => (entry.getAttribute("data-uuid") ?? entry.getAttribute("value")) === uuid);
}

function describeNote({ grade: stored, target }: CoverNote, card: HTMLElement): string | [] {
  const grade = GRADES_WITH_COVER.find((known) => known === stored);
  if (!grade) return [];
  const bonus = COVER_BONUS[grade];
  if (!target) return t(`System.Dnd5e.cover.${grade}.onSave`, { bonus });
  const name = isTargetListed(card, target.uuid) ? target.name : t("System.Dnd5e.aTarget");
  return t(`System.Dnd5e.cover.${grade}.onAttack`, { name, bonus });
}

function appendNotes(message: ChatMessage | undefined, card: HTMLElement, parent: Element | null): void {
  if (!message?.isContentVisible || !parent || [...parent.children].some((child) => child.matches(".dig-in-why")))
    return;
  const notes = readFlag(message, "coverNotes") ?? readFormat2Notes(message);
  for (const textContent of notes.flatMap((note) => describeNote(note, card))) {
    parent.append(Object.assign(document.createElement("p"), { className: "supplement dig-in-why", textContent }));
  }
}

function addNotesToCard(message: ChatMessage | undefined, card: HTMLElement): void {
  appendNotes(message, card, card.querySelector(".chat-card") ?? card.querySelector(".message-content"));
  // Version 6 hides a save's own card, and shows a summary of it inside the card of the spell.
  for (const summary of card.querySelectorAll<HTMLElement>(".card-summary[data-message-id]")) {
    appendNotes(game.messages.get(summary.dataset.messageId ?? ""), summary, summary);
  }
}

export function explainCoverOnCards(): void {
  watchSystemHook("dnd5e.renderChatMessage", "coverNote", (message, html) => {
    addNotesToCard(message as ChatMessage, requireHtmlElement(html));
  });
  // The chat log is drawn before the game is ready, so the cards that are already in it need their notes too.
  for (const card of document.querySelectorAll<HTMLElement>(".chat-message[data-message-id]")) {
    runGuarded("coverNote", () => {
      addNotesToCard(game.messages.get(card.dataset.messageId ?? ""), card);
    });
  }
}
