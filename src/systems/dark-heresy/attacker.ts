// Who attacks. The system's dialog does not say, and its cards name only an actor, whom a whole mob may share.
import * as v from "valibot";
import { callMethod, needElement, onHook, valueAt } from "../untyped.js";
import { selectedOnCanvas, targetedOnCanvas, tokenOf } from "../viewed-tokens.js";

/** The actors of the sheets, by their elements, and the one whose sheet took this user's latest click. */
const sheets = new WeakMap<EventTarget, unknown>();
let clicked: unknown;

/** Whose attack dialog this user touched last. */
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

/** A GM's selection is often whoever last had damage applied, so it counts only for an attack that no sheet began. */
function likelyAttacker(): TokenDocument | undefined {
  if (clicked) return tokenOf(clicked) ?? selectedOnCanvas().find(({ actorId }) => actorId === valueAt(clicked, "id"));
  const targets = targetedOnCanvas();
  const [selected, ...others] = selectedOnCanvas().filter((token) => !targets.includes(token));
  return selected && others.length === 0 ? selected : tokenOf(game.user.character);
}

/** Of an attack dialog that has just opened. */
export function attackerIn(dialog: HTMLElement): TokenDocument | undefined {
  const attacker = likelyAttacker();
  rolling = attacker;
  for (const type of ["click", "keydown"]) dialog.addEventListener(type, () => (rolling = attacker), { capture: true });
  return attacker;
}

/** The system copies an attack card's data to its damage card, and this with it. */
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
