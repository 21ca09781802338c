import { refuse } from "../../commands/refusal.js";
import { type Board, buildBoard } from "../../state/seen/board.js";

/** Returns the scene's board. Refuses if the preparation has been put away since the button was drawn. */
export const requireSeenBoard = (scene: Scene): Board => buildBoard(scene) ?? refuse("no-preparation");
