import { refuse } from "../../commands/refusal.js";
import { closestTo } from "../../foundry/interface/elements.js";
import { me } from "../../state/seen/viewer.js";
import { knownWork } from "../../state/seen/works.js";
import { cardOf, factsOf, type CardFlag } from "../../sync/cards/card.js";
import { drawCard } from "../cards/draw.js";
import { act } from "../framework/gesture.js";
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
  const work = knownWork(scene, card?.subject ?? "") ?? refuse("no-work");
  if (button === "roll") return rollOn(work, shift);
  return button === "finish" ? finish(work) : new WorkWindow(scene, work.id).show();
}

/** A card's buttons say only what they do; its flag says what it is about. */
function onClick(click: MouseEvent): void {
  const { currentTarget, shiftKey } = click;
  const button = closestTo(click, ".dig-in [data-card]");
  const message = game.messages.get((currentTarget as HTMLElement).dataset.messageId ?? "");
  if (!button || !message) return;
  const deed = button.dataset.card ?? "";
  void act({ key: [message.id, deed].join(), click, button }, () => pressCard(message, deed, shiftKey));
}

async function redraw(card: CardFlag, html: HTMLElement): Promise<void> {
  const facts = factsOf(card);
  const drawn = facts && (await drawCard(facts, card.state ?? "shut", game.scenes.get(card.scene), me()));
  const stored = html.querySelector(".dig-in-card");
  if (drawn && stored) stored.outerHTML = drawn;
}

/** What a message stores was made by the GM's client for any player. Each user is shown their own version. */
export function drawCardsForViewer(): void {
  Hooks.on("renderChatMessageHTML", (message, html) => {
    const card = cardOf(message);
    if (!card) return;
    html.addEventListener("click", onClick);
    redraw(card, html).catch(console.error);
  });
}
