import { contestedAround } from "../../rules/index.js";
import { areAdjacent } from "../../foundry/grid.js";
import type { Standing } from "./sitreps.js";
import { isDefeated, isObjective, sideOf } from "../../foundry/tokens.js";
import { system } from "../../systems/system.js";

/** Names the turn now in play within its round. Null when nobody's is. */
export function currentTurn({ combat }: Standing): string | null {
  const combatant = combat?.started && combat.combatant;
  return combatant ? `${combatant.id ?? ""}:${system.activation(combatant)}` : null;
}

export const hasTheTurn = ({ combat, sitrep }: Standing, token: TokenDocument): boolean =>
  !!combat?.started && combat.combatant?.tokenId === token.id && combat.combatant.sceneId === sitrep.scene.id;

/** Whether the token has Interacted in this turn or, without one, at all in this round. */
export function hasInteracted(standing: Standing, token: TokenDocument, turn: string | null = null): boolean {
  return standing.run.events.some(
    (event) => event.round === standing.round && event.who?.token === token.id && (!turn || event.turn === turn),
  );
}

/** Every token near enough to contest, whether or not the rules let it: the GM may tick any of them on. */
export function bystandersOf({ sitrep }: Standing, token: TokenDocument, objective: TokenDocument): TokenDocument[] {
  const { scene, mode } = sitrep;
  const centre = contestedAround(mode) === "objective" ? objective : token;
  return scene.tokens.filter((other) => other !== token && !isObjective(other) && areAdjacent(scene, centre, other));
}

export function opponentsOf(standing: Standing, token: TokenDocument, objective: TokenDocument): TokenDocument[] {
  const opposing = sideOf(token) === "pc" ? "npc" : "pc";
  return bystandersOf(standing, token, objective).filter(
    (other) => sideOf(other) === opposing && !other.hidden && !isDefeated(other) && !system.isBystander(other),
  );
}
