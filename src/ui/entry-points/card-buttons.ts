// The way into the windows, which load together when the first is wanted.
import { refuse } from "../../commands/refusal.js";
import { cardOf } from "../../sync/chat.js";
import { standingOn } from "../../state/sitrep/sitreps.js";
import { knows, workById } from "../../state/works/works.js";
import { BreachWindow } from "../works/fighting/breach-window.js";
import { Builder } from "../works/planning/builder.js";
import { CharacterWindow, type Subject } from "../character/character-window.js";
import { settleClock } from "../works/building/clock.js";
import { HitWindow } from "../works/fighting/hit-window.js";
import { Reference } from "../reference/reference.js";
import { rollOn } from "../works/building/roll-button.js";
import { Rolls } from "../rolls/rolls-window.js";
import { Scoreboard } from "../sitrep/scoreboard.js";
import { Setup } from "../sitrep/setup-window.js";
import { finish } from "../works/building/site-part.js";
import { WorkWindow } from "../works/work-window.js";
import { WorksList } from "../works/works-list.js";

export { order } from "../framework/order.js";
export { cleanUp } from "./clean-up.js";
export { combatBegun, combatEnded } from "../sitrep/combats.js";
export { interact } from "../sitrep/interact.js";
export { place } from "./place.js";
export { makeSample } from "../sample/sample-scene.js";

type Shown = Promise<unknown>;

export const openBuilder = (scene: Scene): Shown => new Builder(scene).show();
export const openWorks = (scene: Scene): Shown => new WorksList(scene).show();
export const openWork = (scene: Scene, work: string): Shown => new WorkWindow(scene, work).show();
export const openCharacter = (scene: Scene, subject: Subject): Shown => new CharacterWindow(scene, subject).show();
export const openHit = (scene: Scene, token: TokenDocument): Shown => new HitWindow(scene, token).show();
export const openBreach = (scene: Scene, work: string, token: TokenDocument): Shown =>
  new BreachWindow(scene, work, token).show();
export const openRolls = (): Shown => new Rolls().show();
export const openReference = (chapter = ""): Shown => new Reference().showAt(chapter);

/** The scoreboard, or for the GM the setup if nothing has started. */
export function openSitrep(scene: Scene): Shown {
  if (standingOn(scene)) return new Scoreboard(scene).show();
  return game.user.isGM ? new Setup(scene).show() : refuse("no-sitrep");
}

export async function pressCard(message: ChatMessage, button: string, shift: boolean): Shown {
  const card = cardOf(message);
  const scene = game.scenes.get(card?.scene ?? "") ?? refuse("no-scene");
  if (button === "scoreboard") return openSitrep(scene);
  if (button === "advance" || button === "skip") return settleClock(scene, button);
  if (button === "rolls") return (await new Rolls().show()).rendered || refuse("nothing-to-roll");
  const work = workById(scene, card?.subject ?? "");
  if (!work || !knows(game.user, work)) refuse("no-work");
  if (button === "roll") return rollOn(work, shift);
  return button === "finish" ? finish(work) : openWork(scene, work.id);
}
