// This file holds the fields of the weapon that the GM types for a volley.
import * as v from "valibot";
import { t } from "../../foundry/i18n.js";
import { MODULE_ID } from "../../foundry/module.js";
import { roundOffError } from "../../rules/arithmetic.js";
import { DICE, getDiceModel } from "../../rules/dice/models.js";
import { type TypedAttack, USUAL_ATTACKS } from "../../rules/fighting/attack.js";
import { MAX_FIGURE } from "../../rules/limits.js";
import { Count, Label, Positive, Signed } from "../../storage/values.js";
import { getGameDice } from "../../systems/active.js";
import { parseTotal } from "../rolls/dice-text.js";
import { buildDamageFieldsView, DAMAGE_FIELD_PARSERS, type DamageFieldsView } from "./damage-fields.js";
import { getUnitsPerSpace, parseSpaces } from "./distances.js";

export interface AttackFormView extends DamageFieldsView {
  toHit: number;
  toHitLabel: string;
  range: number | "";
  rangeLabel: string;
  isMelee: boolean;
}

const LastAttack = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    name: Label,
    toHit: Signed,
    damage: Label,
    type: v.optional(Label),
    penetration: Count,
    range: v.optional(Positive),
    melee: v.boolean(),
    dice: v.picklist(DICE),
  }),
);

/** Returns the weapon that this GM last typed, or a default one if that was in a world with other dice. */
function readLastAttack(): TypedAttack {
  const dice = getGameDice();
  const stored = v.safeParse(LastAttack, game.settings.get(MODULE_ID, "lastAttack"));
  if (stored.success && stored.output.dice === dice) return stored.output;
  return {
    name: t("Volley.unnamed"),
    toHit: getDiceModel(dice).usualTotal,
    ...USUAL_ATTACKS[dice],
    penetration: 0,
    melee: false,
  };
}

export class AttackForm {
  weapon = readLastAttack();

  constructor(readonly scene: Scene) {}

  /** Each of these functions parses one field, and returns what it changes in the weapon. */
  readonly #parsers: Partial<Record<string, (text: string) => Partial<TypedAttack>>> = {
    ...DAMAGE_FIELD_PARSERS,
    toHit: (text) => ({ toHit: parseTotal(text, getGameDice()) }),
    range: (text) => ({ range: text.trim() === "" ? undefined : parseSpaces(this.scene, text, 1, MAX_FIGURE) }),
    melee: (text) => ({ melee: !!text }),
  };

  /** The fields are named `attack:<part>`. */
  async edit(part: string, text: string): Promise<void> {
    this.weapon = { ...this.weapon, ...this.#parsers[part]?.(text) };
    await game.settings.set(MODULE_ID, "lastAttack", JSON.stringify({ ...this.weapon, dice: getGameDice() }));
  }

  view(): AttackFormView {
    const { toHit, range, melee } = this.weapon;
    return {
      ...buildDamageFieldsView(this.weapon),
      toHit,
      toHitLabel: t(`Dice.${getGameDice()}.toHitLabel`),
      range: range ? roundOffError(range * getUnitsPerSpace(this.scene)) : "",
      rangeLabel: t("Volley.range", { units: this.scene.grid.units }),
      isMelee: !!melee,
    };
  }
}
