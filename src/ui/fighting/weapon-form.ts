// This file holds the fields of a weapon, which the blast page and the library's editor share.
import { formatNumber, joinSentences, t } from "../../foundry/i18n.js";
import { roundOffError } from "../../rules/arithmetic.js";
import { MODIFIER_LIMIT } from "../../rules/dice/modifiers.js";
import { requireFormula } from "../../rules/fighting/formula.js";
import { isSaveAgainstDc } from "../../rules/fighting/saves.js";
import type { Save, Weapon } from "../../rules/fighting/weapon.js";
import { LIMITS, MAX_FIGURE } from "../../rules/limits.js";
import { fillInDc, formatSaveKind, getSaveKind, listSaveKinds } from "../../systems/blast-saves.js";
import { system } from "../../systems/system.js";
import { buildChoices, type Choice } from "../framework/choices.js";
import { parseWhole, parseWholeOrZero } from "../framework/parse-fields.js";
import { buildDamageFieldsView, DAMAGE_FIELD_PARSERS, type DamageFieldsView } from "./damage-fields.js";
import { describeSave } from "./damage-text.js";
import { getUnitsPerSpace, parseSpaces } from "./distances.js";

/** The `weapon` template part draws this view. */
export interface WeaponView extends DamageFieldsView, Pick<Weapon, "scatter" | "fromAbove" | "heavy"> {
  radius: number;
  radiusLabel: string;
  /** If the radius is typed in spaces, this text gives it as a distance. */
  reach: string | false;
  saves: Choice[];
  save: { figureLabel: string; figure: string; results: Choice[] } | false;
  /** This text sums up the fields that are folded away. */
  summary: string;
  isUnfolded: boolean;
}

const SAVE_RESULTS = ["half", "none"] as const;

export class WeaponForm {
  constructor(
    readonly scene: Scene,
    public weapon: Weapon,
  ) {}

  #parseSaveFigure(text: string): Save {
    if (!isSaveAgainstDc(system.dice())) return { modifier: parseWholeOrZero(text, -MODIFIER_LIMIT, MODIFIER_LIMIT) };
    return { dc: text.trim() === "" ? undefined : parseWhole(text, 1, MAX_FIGURE) };
  }

  /** Each of these functions parses one field, and returns what it changes in the weapon. */
  readonly #parsers: Partial<Record<string, (text: string) => Partial<Weapon>>> = {
    ...DAMAGE_FIELD_PARSERS,
    radius: (text) => ({ radius: parseSpaces(this.scene, text, 0, LIMITS.radius) }),
    scatter: (text) => ({ scatter: text.trim() === "" ? undefined : requireFormula(text) }),
    fromAbove: (text) => ({ fromAbove: !!text || undefined }),
    heavy: (text) => ({ heavy: !!text || undefined }),
    save: (kind) => ({ save: kind ? { ...this.weapon.save, kind } : undefined }),
    saveFigure: (text) => ({ save: { ...this.weapon.save, ...this.#parseSaveFigure(text) } }),
    saveResult: (result) => ({ save: { ...this.weapon.save, negates: result === "none" || undefined } }),
  };

  /** The fields are named `weapon:<part>`. */
  edit(part: string, text: string): void {
    this.weapon = { ...this.weapon, ...this.#parsers[part]?.(text) };
  }

  view(isUnfolded: boolean): WeaponView {
    const { weapon } = this;
    const { radius, scatter, fromAbove, heavy } = weapon;
    const save = weapon.save && fillInDc(weapon.save);
    const { distance, units } = this.scene.grid;
    const isAgainstDc = isSaveAgainstDc(system.dice());
    const figure = isAgainstDc ? save?.dc : save?.modifier;
    const summary = [
      t("Weapon.isNamed", { name: weapon.name }),
      ...(scatter ? [t("Weapon.scattersBy", { scatter })] : []),
      ...(fromAbove ? [t("Weapon.comesFromAbove")] : []),
      ...(heavy ? [t("Weapon.isHeavy")] : []),
      ...(save ? [describeSave(save)] : []),
    ];
    return {
      ...buildDamageFieldsView(weapon),
      scatter,
      fromAbove,
      heavy,
      radius: roundOffError(radius * getUnitsPerSpace(this.scene)),
      radiusLabel: t("Blast.radius", { units }),
      reach:
        getUnitsPerSpace(this.scene) === 1 && t("Blast.reach", { distance: formatNumber(radius * distance), units }),
      saves: buildChoices(["", ...listSaveKinds()], save ? getSaveKind(save) : "", (kind) =>
        kind ? formatSaveKind(kind) : t("Common.none"),
      ),
      save: !!save && {
        figureLabel: t(isAgainstDc ? "Weapon.dc" : "Weapon.saveModifier"),
        figure: String(figure ?? ""),
        results: buildChoices(SAVE_RESULTS, save.negates ? "none" : "half", (result) =>
          t(`Weapon.saveResult.${result}`),
        ),
      },
      summary: joinSentences(summary),
      isUnfolded,
    };
  }
}
