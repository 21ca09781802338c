import { refuse } from "../../commands/refusal.js";
import { seenInPlay } from "../../state/seen/sitrep.js";
import { Scoreboard } from "./scoreboard.js";
import { SetupWindow } from "./setup/setup-window.js";

/** The scoreboard, or for the GM the setup if nothing has started. */
export function openSitrep(scene: Scene): Promise<unknown> {
  if (seenInPlay(scene)) return new Scoreboard(scene).show();
  return game.user.isGM ? new SetupWindow(scene).show() : refuse("no-sitrep");
}
