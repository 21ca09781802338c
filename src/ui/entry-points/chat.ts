import { refuse } from "../../commands/refusal.js";
import { closestTo } from "../../foundry/interface/elements.js";
import { me } from "../../state/seen/viewer.js";
import { knownWork } from "../../state/seen/works.js";
import type { CardFlag } from "../../storage/flag-values.js";
import { cardOf, factsOf } from "../../sync/cards/card.js";
import { keepDebrief } from "../cards/debrief.js";
import { drawCard } from "../cards/draw.js";
import { act } from "../framework/gesture.js";
import { order } from "../framework/order.js";
import { soundAttack } from "../preparation/between-fights.js";
import { openBoard } from "../preparation/board-window.js";
import { proposalActions } from "../preparation/proposals.js";
import { RollsWindow } from "../rolls/rolls-window.js";
import { openSitrep } from "../sitrep/open.js";
import { settleClock } from "../works/building/clock.js";
import { rollOn } from "../works/building/roll-button.js";
import { finish } from "../works/building/site-part.js";
import { WorkWindow } from "../works/work-window.js";

async function pressCard(
  message: ChatMessage,
  button: string,
  id: string | undefined,
  shift: boolean,
): Promise<unknown> {
  const card = cardOf(message);
  const scene = game.scenes.get(card?.scene ?? "") ?? refuse("no-scene");
  if (button === "scoreboard") return openSitrep(scene);
  if (button === "advance" || button === "skip") return settleClock(scene, button);
  if (button === "rolls") return (await new RollsWindow().show()).rendered || refuse("nothing-to-roll");
  if (button === "board") return openBoard(scene);
  if (button === "attack") return soundAttack(scene);
  if (button === "sendWave") return order(scene, "sendWave", { wave: id ?? "" });
  const facts = card && factsOf(card);
  if (button === "keep" && facts?.kind === "closing") return keepDebrief(scene, facts, card?.within ?? "");
  if (button === "undoBlast") return order(scene, "undoBlast", { blast: id ?? "" });
  const onProposal = proposalActions(scene)[button];
  if (onProposal) return onProposal(id ?? "");
  const work = knownWork(scene, id ?? card?.subject ?? "") ?? refuse("no-work");
  if (button === "roll") return rollOn(work, shift);
  return button === "finish" ? finish(work) : new WorkWindow(scene, work.id).show();
}

/** A card's flag says what it is about. Its buttons say what they do, and to which of several things. */
function onClick(click: MouseEvent): void {
  const { currentTarget, shiftKey } = click;
  const button = closestTo(click, ".dig-in [data-card]");
  const message = game.messages.get((currentTarget as HTMLElement).dataset.messageId ?? "");
  if (!button || !message) return;
  const { card: deed = "", id } = button.dataset;
  void act({ key: [message.id, deed, id].join(), click, button }, () => pressCard(message, deed, id, shiftKey));
}

async function redraw(card: CardFlag, html: HTMLElement): Promise<void> {
  const facts = factsOf(card);
  const drawn = facts && (await drawCard(facts, card.state ?? "shut", game.scenes.get(card.scene), me()));
  const stored = html.querySelector(".dig-in-card");
  if (drawn && stored) stored.outerHTML = drawn;
}

/** What a message stores was made by the GM's client for any player. Each user is shown their own version. */
export function drawCardsForViewer(): void {
  // Foundry draws the log before the game is ready, and so before the game system's wording is known.
  const ready = new Promise((resolve) => Hooks.once("dig-in.ready", resolve));
  Hooks.on("renderChatMessageHTML", (message, html) => {
    const card = cardOf(message);
    if (!card) return;
    html.addEventListener("click", onClick);
    ready.then(() => redraw(card, html)).catch(console.error);
  });
}
