// This file works out which token is attacking. The system's dialog does not say, and its cards name only an actor,
// which a whole mob of tokens may share.
import * as v from "valibot";
import { callMethod, needElement, onHook, valueAt } from "../untyped.js";
import { selectedOnCanvas, targetedOnCanvas, tokenOf } from "../viewed-tokens.js";

/** This map holds the actor of each rendered sheet, keyed by the sheet's element. */
const sheets = new WeakMap<EventTarget, unknown>();
/** This is the actor whose sheet received this user's latest click, if that click was on a sheet. */
let clicked: unknown;

/** This is the attacker of the attack dialog that this user touched last. */
let rolling: TokenDocument | undefined;

const UnmarkedAttack = v.object({
  ownerId: v.string(),
  flags: v.object({ isAttack: v.literal(true) }),
  digInAttacker: v.optional(v.never()),
});

function noteClick(event: Event): void {
  clicked = event
    .composedPath()
    .map((target) => sheets.get(target))
    .find(Boolean);
}

/**
 * Guesses the attacker from the clicked sheet, the selection or the user's character. A GM's selected token is often
 * just the one that last had damage applied, so the selection decides only for an attack that no sheet began.
 */
function likelyAttacker(): TokenDocument | undefined {
  if (clicked) return tokenOf(clicked) ?? selectedOnCanvas().find(({ actorId }) => actorId === valueAt(clicked, "id"));
  const targets = targetedOnCanvas();
  const [selected, ...others] = selectedOnCanvas().filter((token) => !targets.includes(token));
  return selected && others.length === 0 ? selected : tokenOf(game.user.character);
}

/**
 * Returns the attacker for a dialog that has just opened, and records it again whenever the user touches that dialog.
 */
export function attackerIn(dialog: HTMLElement): TokenDocument | undefined {
  const attacker = likelyAttacker();
  rolling = attacker;
  for (const type of ["click", "keydown"]) dialog.addEventListener(type, () => (rolling = attacker), { capture: true });
  return attacker;
}

/**
 * Stores the attacker's token id on an attack card. The system copies an attack card's data to its damage card, so the
 * id arrives there too.
 */
function markCard(message: unknown): void {
  const data = valueAt(message, "flags.dark-heresy.rollData");
  if (!v.is(UnmarkedAttack, data) || rolling?.actorId !== data.ownerId) return;
  callMethod(message, "updateSource", { "flags.dark-heresy.rollData.digInAttacker": rolling.id });
}

export function followAttackers(): void {
  document.addEventListener("click", noteClick, { capture: true });
  for (const hook of ["renderActorSheet", "renderActorSheetV2"]) {
    onHook(hook, "attack", (sheet) => {
      sheets.set(needElement(valueAt(sheet, "element")), valueAt(sheet, "document"));
    });
  }
  onHook("preCreateChatMessage", "attack", markCard);
}
