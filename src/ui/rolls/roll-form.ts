import { refuse } from "../../commands/refusal.js";
import { checkGmIsConnected } from "../../commands/transport/send.js";
import { type Audience, findPlayersAllowedByRollMode } from "../../foundry/audience.js";
import { formatSigned, t } from "../../foundry/i18n.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import { sum } from "../../rules/arithmetic.js";
import type { AdvantageState, TestTerms } from "../../rules/dice/model.js";
import { type Check, type Dice, getDiceModel } from "../../rules/dice/models.js";
import { MODIFIER_LIMIT, sumModifiers } from "../../rules/dice/modifiers.js";
import type { Character } from "../../state/characters/identity.js";
import { formatCharacterName } from "../../state/seen/names.js";
import { getRollVisibility } from "../../state/seen/tokens.js";
import type { RolledCheck } from "../../storage/values.js";
import type { RollRequest, SkillOption } from "../../systems/adapter.js";
import { buildRollTerms, canRollThroughSystem, rollTest } from "../../systems/rolling.js";
import { system } from "../../systems/system.js";
import { saveTypedTotal } from "../../systems/typed-totals.js";
import type { Choice } from "../framework/choices.js";
import type { Actions } from "../framework/panel.js";
import {
  formatModifier,
  formatRollTarget,
  formatTotal,
  parseDie,
  parseModifier,
  parseTotal,
  toModifierSteps,
} from "./dice-text.js";
import { listEdgeChoices, toEdge } from "./edges.js";

/** A roll option is something that can be rolled, with the modifiers that the rules add to it. */
export interface RollOption extends SkillOption {
  typed: boolean;
  modifiers: { label: string; value: number }[];
}

/** The `roll` template part draws this view. */
export interface RollView {
  key: string;
  gm: boolean;
  labels: { total: string; other: string; die: string; dieHint: string; typeTotal: string };
  skills: Choice[];
  edges: Choice[] | false;
  /** This is true if the total is not on the sheet, so that it can be typed. */
  typed: boolean;
  total: number | undefined;
  other: string;
  die: number | undefined;
  /**
   * This is the breakdown of the roll. `held` is a note that is shown when the modifiers add up to more than their
   * limit.
   */
  sum: { parts: { label: string; value: string }[]; held: string | false; target: string } | false;
  throughSystem: boolean;
}

/**
 * An occasion says what a roll is for. The `title` may appear on a public card of the game system, so it must be fit
 * for any player to read.
 */
export interface RollOccasion {
  title: string;
  audience: Audience;
  contested?: boolean;
}

interface RollOptions {
  reference?: string;
  throughSystem?: boolean;
  quiet?: boolean;
}

/** Records on a check who may see its die, if this user's roll mode is not public. */
export function applyRollMode(check: RolledCheck): RolledCheck {
  const shownTo = findPlayersAllowedByRollMode()?.filter((player) => check.shownTo?.includes(player) ?? true);
  return shownTo ? { ...check, shownTo } : check;
}

/** A roll form holds one character's roll while it is being set up. Its fields are named `roll:<key>:<part>`. */
export class RollForm {
  skill: string | undefined;
  /** This is the extra modifier that the user has typed, in d100 points. */
  other = 0;
  /**
   * This is the die that was rolled at the table. It is keyed by the kind of dice, because that setting may change
   * before the roll is made.
   */
  #typedDie: Partial<Record<Dice, number>> = {};
  /** This is the advantage or disadvantage that the user chose in place of the sheet's. */
  edge: AdvantageState | undefined;
  /** This DC is used in place of the world's DC. */
  dc: number | undefined;
  /** This is set if the roll is a save against a blast. */
  save: RollRequest["save"];

  constructor(
    readonly character: Character,
    readonly options: () => RollOption[],
  ) {}

  get option(): RollOption {
    const options = this.options();
    return options.find(({ id }) => id === this.skill) ?? options[0] ?? refuse("rules.test-not-allowed");
  }

  /**
   * Returns the modifier that is passed to the dice. The character's conditions are left out, because both Dig In's
   * dice and the game system's add those themselves.
   */
  get #requestedModifier(): number {
    return sumModifiers([...this.option.modifiers.map(({ value }) => value), this.other]);
  }

  get #conditionsModifier(): number {
    return system.standingModifier(this.character.actor);
  }

  get #request(): Omit<RollRequest, "title"> | null {
    const { option, character, edge, dc, save } = this;
    const { total } = option;
    if (total === undefined) return null;
    return {
      actor: character.actor,
      skill: { ...option, total },
      modifier: this.#requestedModifier,
      ...edge,
      ...(dc !== undefined && { dc }),
      ...(save && { save }),
    };
  }

  /** Returns everything that the roll will be made with, or null while the total is unknown. */
  get terms(): TestTerms | null {
    const request = this.#request;
    return request && buildRollTerms(request);
  }

  async edit(field: string, text: string): Promise<void> {
    const part = field.split(":").at(-1);
    if (part === "skill") Object.assign(this, { skill: text, edge: undefined });
    if (part === "edge") this.edge = toEdge(text);
    if (part === "other") this.other = parseModifier(text);
    if (part === "die") this.#typedDie = text.trim() === "" ? {} : { [system.dice()]: parseDie(system.dice(), text) };
    if (part === "total") await this.saveTotal(parseTotal(text));
  }

  /**
   * Saves a typed total. The current skill is pinned too, so that a poor total does not switch the form to a better
   * test.
   */
  async saveTotal(total: number): Promise<void> {
    this.skill = this.option.id;
    await saveTypedTotal(this.character.actor, this.skill, total, this.character.token);
  }

  view(key: string, contested = false): RollView {
    const { option, terms, other } = this;
    const dice = system.dice();
    const extras = [
      { label: t("Modifier.other"), value: other },
      { label: t("Modifier.conditions"), value: this.#conditionsModifier },
    ];
    const parts = [...option.modifiers, ...extras.filter(({ value }) => value !== 0)];

    return {
      key,
      labels: {
        total: t(`Dice.${dice}.totalLabel`),
        other: t(`Dice.${dice}.otherLabel`),
        die: t(`Dice.${dice}.dieLabel`),
        dieHint: t(`Dice.${dice}.dieHint`),
        typeTotal: t(`Dice.${dice}.typeTotal`),
      },
      gm: game.user.isGM,
      skills: this.options().map(({ id, label, total }) => ({
        value: id,
        label: total === undefined ? label : t("Roll.skillWithTotal", { skill: label, total: formatTotal(total) }),
        chosen: id === option.id,
      })),
      edges: listEdgeChoices(terms ?? this.edge ?? {}),
      typed: option.typed,
      total: option.total,
      other: other === 0 ? "" : formatSigned(toModifierSteps(other)),
      die: this.#typedDie[dice],
      sum: !!terms && {
        parts: [
          { label: option.label, value: formatTotal(terms.total) },
          ...parts.map(({ label, value }) => ({ label, value: formatModifier(value) })),
          ...(terms.bonus ? [{ label: t("Modifier.bonusDos"), value: formatSigned(terms.bonus) }] : []),
        ],
        held:
          terms.modifier !== sum(parts.map(({ value }) => value)) &&
          t("Roll.held", { limit: toModifierSteps(MODIFIER_LIMIT) }),
        target: formatRollTarget(terms, contested),
      },
      throughSystem: canRollThroughSystem(this.character.actor),
    };
  }

  /** Makes the roll and returns its check, or null if the user cancels the game system's own prompt. */
  async roll(occasion: RollOccasion, options: RollOptions = {}): Promise<RolledCheck | null> {
    const check = await this.#makeCheck(occasion, options);
    return check && applyRollMode(check);
  }

  async #makeCheck(
    { title, audience: occasionAudience, contested }: RollOccasion,
    options: RollOptions,
  ): Promise<Check | null> {
    const { option, character } = this;
    const die = this.#typedDie[system.dice()];
    const request =
      this.#request ?? refuse("needs-total", { name: formatCharacterName(character), skill: option.label });
    checkGmIsConnected();
    this.#typedDie = {};
    if (die !== undefined) return getDiceModel(system.dice()).checkFrom(die, buildRollTerms(request));
    const { reference, throughSystem } = options;
    const { audience, isPublic } = getRollVisibility(character.token, occasionAudience);
    // A secret roll is made quietly, because the game system's card would show the roll and its maker's name to
    // everyone.
    const quiet = !isPublic || options.quiet;
    if (throughSystem && !isPublic) showNotification("info", t("Roll.keptSecret"));
    return rollTest(
      { ...request, title, reference, ...(contested && { contested }) },
      { throughSystem, quiet, audience },
    );
  }
}

/** Returns the handlers of a roll form's two buttons. The plain one leaves the way of rolling to the user's setting. */
export const buildRollActions = (
  roll: (throughSystem: boolean | undefined) => unknown,
): Actions<"roll" | "rollThroughSystem"> => ({
  roll: () => roll(undefined),
  rollThroughSystem: () => roll(true),
});
