// A wall covers a token only against attacks that it is in the way of. This file lets the hit page know the attacker.
import { refuse } from "../../commands/refusal.js";
import { getTokenCentre } from "../../foundry/grid.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { measureDistance } from "../../geometry/plane.js";
import { findCombatOfFight, isInFight } from "../../state/characters/in-fight.js";
import { findTokenSide } from "../../state/characters/sides.js";
import { isAtBrokenWall } from "../../state/seen/cover.js";
import { formatTokenName } from "../../state/seen/names.js";
import { findSeenToken, listSeenTokens } from "../../state/seen/tokens.js";
import type { Choice } from "../framework/choices.js";

/** This value stands for an attacker who has no token, and whose shot meets the wall where the target stands. */
const ACROSS_THE_WALL = "across";

export class AttackerChoice {
  /** This is a token's id or `ACROSS_THE_WALL`, once the user has chosen. */
  chosen: string | undefined;

  constructor(
    readonly scene: Scene,
    readonly target: TokenDocument,
  ) {}

  /** Lists the tokens that could have attacked, with the target's enemies first and the nearest first among those. */
  #listCandidates(): TokenDocument[] {
    const { scene, target } = this;
    const isAlly = (token: TokenDocument): number => Number(findTokenSide(token) === findTokenSide(target));
    const measureGap = (token: TokenDocument): number =>
      measureDistance(getTokenCentre(scene, token), getTokenCentre(scene, target));
    return listSeenTokens(scene)
      .filter((token) => token !== target && isInFight(token))
      .sort((a, b) => isAlly(a) - isAlly(b) || measureGap(a) - measureGap(b));
  }

  /**
   * Returns the user's choice, or else the enemy whose turn it is. With neither, the shot is taken to come across the
   * wall, unless the wall has a gap that it could have come through. The result is then empty.
   */
  #getValue(): string {
    const { scene, target } = this;
    const candidates = this.#listCandidates();
    if (this.chosen === ACROSS_THE_WALL || candidates.some(({ id }) => id === this.chosen)) return this.chosen ?? "";
    const acting = candidates.find(({ id }) => id === findCombatOfFight(scene)?.combatant?.tokenId);
    if (acting && findTokenSide(acting) !== findTokenSide(target)) return idOf(acting);
    return isAtBrokenWall(target) ? "" : ACROSS_THE_WALL;
  }

  findAttacker(): TokenDocument | undefined {
    return findSeenToken(this.scene, this.#getValue());
  }

  /** Returns the attacker, or undefined for a shot across the wall. Refuses if the user has yet to say which it is. */
  requireAttacker(): TokenDocument | undefined {
    return this.#getValue() ? this.findAttacker() : refuse("needs-attacker");
  }

  listChoices(): Choice[] {
    const value = this.#getValue();
    const choices = [
      ...(value ? [] : [{ value, label: t("Hit.chooseAttacker") }]),
      { value: ACROSS_THE_WALL, label: t("Hit.acrossTheWall") },
      ...this.#listCandidates().map((token) => ({ value: idOf(token), label: formatTokenName(token) })),
    ];
    return choices.map((choice) => ({ ...choice, chosen: choice.value === value }));
  }
}
