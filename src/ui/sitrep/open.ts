import { refuse } from "../../commands/refusal.js";
import { findSeenInPlay } from "../../state/seen/sitrep.js";
import { Scoreboard } from "./scoreboard.js";
import { SetupPage } from "./setup/setup-page.js";

/** Opens the scoreboard. If no sitrep has started, the GM gets the setup page instead. */
export function openSitrep(scene: Scene): Promise<unknown> {
  if (findSeenInPlay(scene)) return new Scoreboard(scene).show();
  return game.user.isGM ? new SetupPage(scene).show() : refuse("no-sitrep");
}
