import { refuse } from "../../commands/refusal.js";
import { findSeenInPlay } from "../../state/seen/sitrep.js";
import { Scoreboard } from "./scoreboard.js";
import { SetupWindow } from "./setup/setup-window.js";

/** Opens the scoreboard. If no sitrep has started, the GM gets the setup window instead. */
export function openSitrep(scene: Scene): Promise<unknown> {
  if (findSeenInPlay(scene)) return new Scoreboard(scene).show();
  return game.user.isGM ? new SetupWindow(scene).show() : refuse("no-sitrep");
}
