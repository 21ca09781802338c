import { areAdjacent } from "../../foundry/grid.js";
import { isObjective, sideOf } from "../../foundry/tokens.js";
import { presetOf } from "../../rules/sitrep/presets.js";
import { system } from "../../systems/system.js";
import { isDefeated } from "../defeat.js";
import type { SitrepInPlay } from "./sitrep.js";

/** Names the turn now in play within its round. Null when nobody's is. */
export function currentTurn({ combat }: SitrepInPlay): string | null {
  const combatant = combat?.started && combat.combatant;
  return combatant ? `${combatant.id ?? ""}:${system.activation(combatant)}` : null;
}

export const hasTheTurn = ({ combat, sitrep }: SitrepInPlay, token: TokenDocument): boolean =>
  !!combat?.started && combat.combatant?.tokenId === token.id && combat.combatant.sceneId === sitrep.scene.id;

/** Whether the token has Interacted in this turn or, without one, at all in this round. */
export function hasInteracted(inPlay: SitrepInPlay, token: TokenDocument, turn: string | null = null): boolean {
  return inPlay.run.events.some(
    (event) => event.round === inPlay.round && event.who?.token === token.id && (!turn || event.turn === turn),
  );
}

/** Every token near enough to contest, whether or not the rules let it: the GM may tick any of them on. */
export function bystandersOf(
  { sitrep }: SitrepInPlay,
  token: TokenDocument,
  objective: TokenDocument,
): TokenDocument[] {
  const { scene } = sitrep;
  const centre = presetOf(sitrep).contestedAround === "objective" ? objective : token;
  return scene.tokens.filter((other) => other !== token && !isObjective(other) && areAdjacent(scene, centre, other));
}

export function opponentsOf(inPlay: SitrepInPlay, token: TokenDocument, objective: TokenDocument): TokenDocument[] {
  const opposing = sideOf(token) === "pc" ? "npc" : "pc";
  return bystandersOf(inPlay, token, objective).filter(
    (other) => sideOf(other) === opposing && !other.hidden && !isDefeated(other) && !system.isBystander(other),
  );
}
