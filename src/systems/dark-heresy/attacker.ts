// This file works out which token is attacking. The system's dialog does not say, and its cards name only an actor,
// which a whole mob of tokens may share.
import * as v from "valibot";
import { watchSystemHook } from "../hooking.js";
import { callMethod, readPath, requireHtmlElement } from "../untyped.js";
import { findTokenOnCanvas, listSelectedOnCanvas, listTargetedOnCanvas } from "../viewed-tokens.js";
import { getRollDataPath, readRollData } from "./roll-data.js";

/** This map holds the actor of each rendered sheet, keyed by the sheet's element. */
const actorsBySheet = new WeakMap<EventTarget, unknown>();
/** This is the actor whose sheet received this user's latest click, if that click was on a sheet. */
let clickedActor: unknown;

/** This is the attacker of the attack dialog that this user touched last. */
let currentAttacker: TokenDocument | undefined;

const UnmarkedAttack = v.object({
  ownerId: v.string(),
  flags: v.object({ isAttack: v.literal(true) }),
  digInAttacker: v.optional(v.never()),
});

function recordClickedActor(event: Event): void {
  clickedActor = event
    .composedPath()
    .map((target) => actorsBySheet.get(target))
    .find(Boolean);
}

/**
 * Guesses the attacker from the clicked sheet, the selection or the user's character. A GM's selected token is often
 * just the one that last had damage applied, so the selection decides only for an attack that no sheet began.
 */
function guessAttacker(): TokenDocument | undefined {
  if (clickedActor)
    return (
      findTokenOnCanvas(clickedActor) ??
      listSelectedOnCanvas().find(({ actorId }) => actorId === readPath(clickedActor, "id"))
    );
  const targets = listTargetedOnCanvas();
  const [selected, ...others] = listSelectedOnCanvas().filter((token) => !targets.includes(token));
  return selected && others.length === 0 ? selected : findTokenOnCanvas(game.user.character);
}

/**
 * Returns the attacker for a dialog that has just opened, and records it again whenever the user touches that dialog.
 */
export function trackDialogAttacker(dialog: HTMLElement): TokenDocument | undefined {
  const attacker = guessAttacker();
  currentAttacker = attacker;
  for (const type of ["click", "keydown"])
    dialog.addEventListener(type, () => (currentAttacker = attacker), { capture: true });
  return attacker;
}

/**
 * Stores the attacker's token id on an attack card. The system copies an attack card's data to its damage card, so the
 * id arrives there too.
 */
function recordAttackerOnCard(message: unknown): void {
  const data = readRollData(message);
  if (!v.is(UnmarkedAttack, data) || currentAttacker?.actorId !== data.ownerId) return;
  callMethod(message, "updateSource", { [`${getRollDataPath()}.digInAttacker`]: currentAttacker.id });
}

export function watchAttackers(): void {
  document.addEventListener("click", recordClickedActor, { capture: true });
  for (const hook of ["renderActorSheet", "renderActorSheetV2"]) {
    watchSystemHook(hook, "attack", (sheet) => {
      actorsBySheet.set(requireHtmlElement(readPath(sheet, "element")), readPath(sheet, "document"));
    });
  }
  watchSystemHook("preCreateChatMessage", "attack", recordAttackerOnCard);
}
