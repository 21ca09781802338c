import { refuse } from "../../commands/refusal.js";
import { knows } from "../../state/visibility.js";
import { workById } from "../../state/works/works.js";
import { cardOf } from "../../sync/chat.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { RollsWindow } from "../rolls/rolls-window.js";
import { openSitrep } from "../sitrep/open.js";
import { settleClock } from "../works/building/clock.js";
import { rollOn } from "../works/building/roll-button.js";
import { finish } from "../works/building/site-part.js";
import { WorkWindow } from "../works/work-window.js";

async function pressCard(message: ChatMessage, button: string, shift: boolean): Promise<unknown> {
  const card = cardOf(message);
  const scene = game.scenes.get(card?.scene ?? "") ?? refuse("no-scene");
  if (button === "scoreboard") return openSitrep(scene);
  if (button === "advance" || button === "skip") return settleClock(scene, button);
  if (button === "rolls") return (await new RollsWindow().show()).rendered || refuse("nothing-to-roll");
  const work = workById(scene, card?.subject ?? "");
  if (!work || !knows(game.user, work)) refuse("no-work");
  if (button === "roll") return rollOn(work, shift);
  return button === "finish" ? finish(work) : new WorkWindow(scene, work.id).show();
}

/** A card is the same for everyone, so its buttons say only what they do; the card's flag says what it is about. */
export function addCardButtons(): void {
  Hooks.on("renderChatMessageHTML", (message, html) => {
    for (const button of html.querySelectorAll<HTMLElement>(".dig-in [data-card]")) {
      button.onclick = ({ shiftKey }): void => {
        void tryOrWarn(() => pressCard(message, button.dataset.card ?? "", shiftKey));
      };
    }
  });
}
