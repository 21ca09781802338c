// This file adds a note to the system's own cards that explains why an AC or a saving throw is higher. The note does
// not name the works, because they may be hidden.
import * as v from "valibot";
import { t } from "../../foundry/i18n.js";
import { runGuarded } from "../guard.js";
import { readPath, requireHtmlElement, watchSystemHook } from "../untyped.js";
import { COVER_BONUS, GRADES_WITH_COVER } from "./grades.js";

const WithCover = v.object({
  digInCover: v.picklist(GRADES_WITH_COVER),
  name: v.optional(v.string()),
  uuid: v.optional(v.string()),
});

function listCoverNotes(message: unknown, card: HTMLElement): string[] {
  // A world can hide the list of targets from its players. The note names a target only if the card lists it.
  const listedUuids = [...card.querySelectorAll<HTMLElement>(".target[data-uuid]")].map(({ dataset }) => dataset.uuid);
  const targets = v.parse(v.optional(v.array(v.unknown()), []), readPath(message, "flags.dnd5e.targets"));
  const lines = targets
    .filter((target) => v.is(WithCover, target))
    .map(({ digInCover: grade, name = "", uuid }) =>
      t(`System.Dnd5e.cover.${grade}.onAttack`, {
        name: listedUuids.includes(uuid) ? name : t("System.Dnd5e.aTarget"),
        bonus: COVER_BONUS[grade],
      }),
    );
  const save = readPath(message, "flags.dnd5e.roll");
  if (!v.is(WithCover, save)) return lines;
  return [t(`System.Dnd5e.cover.${save.digInCover}.onSave`, { bonus: COVER_BONUS[save.digInCover] })];
}

export function explainCoverOnCards(): void {
  const addNotes = (message: unknown, card: HTMLElement): void => {
    if (!readPath(message, "isContentVisible") || card.querySelector(".dig-in-why")) return;
    for (const line of listCoverNotes(message, card)) {
      const note = Object.assign(document.createElement("p"), {
        className: "supplement dig-in-why",
        textContent: line,
      });
      (card.querySelector(".chat-card") ?? card.querySelector(".message-content"))?.append(note);
    }
  };
  watchSystemHook("dnd5e.renderChatMessage", "attack", (message, html) => {
    addNotes(message, requireHtmlElement(html));
  });
  // The chat log is drawn before the game is ready, so the cards that are already in it need their notes too.
  for (const card of document.querySelectorAll<HTMLElement>(".chat-message[data-message-id]")) {
    runGuarded("attack", () => {
      addNotes(game.messages.get(card.dataset.messageId ?? ""), card);
    });
  }
}
