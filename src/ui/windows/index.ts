// The way into the windows, which load together when the first is wanted.
import { refuse } from "../../commands/refusal.js";
import { cardOf } from "../../world/chat.js";
import { standingOn } from "../../world/sitreps.js";
import { knows, workById } from "../../world/works.js";
import { BreachWindow } from "./breach.js";
import { Builder } from "./builder.js";
import { CharacterWindow, type Subject } from "./character.js";
import { settleClock } from "./clock.js";
import { HitWindow } from "./hit.js";
import { Reference } from "./reference.js";
import { rollOn } from "./roll-button.js";
import { Rolls } from "./rolls.js";
import { Scoreboard } from "./scoreboard.js";
import { Setup } from "./setup.js";
import { finish } from "./work-site.js";
import { WorkWindow } from "./work.js";
import { WorksList } from "./works.js";

export { order } from "../kit/order.js";
export { cleanUp } from "./clean-up.js";
export { combatBegun, combatEnded } from "./combats.js";
export { interact } from "./interact.js";
export { place } from "./place.js";
export { makeSample } from "./sample.js";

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
