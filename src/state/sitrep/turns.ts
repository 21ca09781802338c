import { areAdjacent } from "../../foundry/grid.js";
import { stableId } from "../../foundry/ids.js";
import { isObjective, sideOf } from "../../foundry/tokens.js";
import { isHaul } from "../../rules/sitrep/mechanics.js";
import { presetOf } from "../../rules/sitrep/presets.js";
import { opposing } from "../../rules/sitrep/sides.js";
import { system } from "../../systems/system.js";
import { isOnField } from "../defeat.js";
import { isHandling } from "./carrying.js";
import type { SeenInPlay } from "./sitrep.js";

/** Names the turn now in play within its round. Null when nobody's is. */
export function currentTurn({ combat }: SeenInPlay): string | null {
  const combatant = combat?.started && combat.combatant;
  return combatant ? `${combatant.id ?? ""}:${system.activation(combatant)}` : null;
}

export const hasTheTurn = ({ combat, sitrep }: SeenInPlay, token: TokenDocument): boolean =>
  !!combat?.started && combat.combatant?.tokenId === token.id && combat.combatant.sceneId === sitrep.scene.id;

/** The id under which a contest is called off because its token can no longer Interact. */
export const calledOffId = (contest: string): string => stableId("cancel", contest);

/** The turns of this round in which the token Interacted. Ruling: a contest with a die rolled counts, unless the GM cancels it. */
export function turnsUsed({ run, round }: SeenInPlay, token: TokenDocument): (string | null | undefined)[] {
  const rolled = [...run.contests.values()].filter(
    ({ id, answers, cancelledBy }) => answers.length > 0 && [null, calledOffId(id)].includes(cancelledBy),
  );
  return [...run.events.filter(({ type }) => type === "interact"), ...rolled]
    .filter((one) => one.round === round && one.who?.token === token.id)
    .map(({ turn }) => turn);
}

/** Every token near enough to contest, whether or not the rules let it: the GM may tick any of them on. */
export function bystandersOf({ sitrep }: SeenInPlay, token: TokenDocument, objective: TokenDocument): TokenDocument[] {
  const { scene } = sitrep;
  const centre = presetOf(sitrep).contestedAround === "objective" ? objective : token;
  return scene.tokens.filter((other) => other !== token && !isObjective(other) && areAdjacent(scene, centre, other));
}

export function opponentsOf(inPlay: SeenInPlay, token: TokenDocument, objective: TokenDocument): TokenDocument[] {
  const side = opposing(sideOf(token) ?? "npc");
  const near = bystandersOf(inPlay, token, objective).filter((other) => sideOf(other) === side && isOnField(other));
  // Merely standing next to something that is handled does nothing.
  return isHaul(inPlay.sitrep) ? near.filter((other) => isHandling(inPlay, other)) : near;
}
