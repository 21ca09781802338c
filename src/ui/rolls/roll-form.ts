import { needActiveGm } from "../../commands/works/why-not-test.js";
import { refuse } from "../../commands/refusal.js";
import { MAX_FIGURE } from "../../storage/values.js";
import { lancerAccuracy, MODIFIER_LIMIT, sumModifiers, type Check } from "../../rules/index.js";
import type { SkillOption } from "../../systems/adapter.js";
import type { Character } from "../../state/characters.js";
import { system } from "../../systems/system.js";
import { signed, t, tn } from "../../foundry/i18n.js";
import { d100, whole, wholeOrZero } from "../framework/typed.js";

/** Something that can be rolled, with what the rules add to it. */
export interface Option extends SkillOption {
  typed: boolean;
  modifiers: { label: string; value: number }[];
}

/** Leaves room for the modifiers within what a command takes. */
const MAX_TOTAL = MAX_FIGURE - MODIFIER_LIMIT;

export const readTotal = (text: string): number =>
  system.dice() === "lancer" ? whole(text, -20, 20) : whole(text, 1, MAX_TOTAL);

/** What was rolled at the table: the d100, or a Lancer check's total. */
export const readDie = (text: string): number =>
  system.dice() === "lancer" ? whole(text, -MAX_FIGURE, MAX_FIGURE) : d100(text);

export function modifierText(value: number): string {
  if (system.dice() !== "lancer") return signed(value);
  const accuracy = lancerAccuracy(value);
  return tn(accuracy < 0 ? "Roll.difficulty" : "Roll.accuracy", Math.abs(accuracy));
}

export function targetText(total: number, modifier: number): string {
  if (system.dice() !== "lancer") return t("Roll.target", { target: total + modifier });
  const params = { bonus: signed(total), accuracy: modifierText(modifier) };
  return t(lancerAccuracy(modifier) === 0 ? "Roll.lancerPlain" : "Roll.lancerTarget", params);
}

/** One character's roll in the making. Its fields are named `roll:<key>:<part>`. */
export class RollForm {
  skill: string | undefined;
  /** In d100 points. */
  other = 0;
  die: number | undefined;

  constructor(
    readonly character: Character,
    readonly options: () => Option[],
  ) {}

  get option(): Option {
    const options = this.options();
    return options.find(({ id }) => id === this.skill) ?? options[0] ?? refuse("rules.test-not-allowed");
  }

  /** What the dice are asked for. They add the character's conditions themselves, whoever's dice they are. */
  get #asked(): number {
    return sumModifiers([...this.option.modifiers.map(({ value }) => value), this.other]);
  }

  get #standing(): number {
    return system.standingModifier(this.character.actor);
  }

  /** All that the roll will be made with. */
  get modifier(): number {
    return sumModifiers([this.#asked, this.#standing]);
  }

  async edit(field: string, text: string): Promise<void> {
    const part = field.split(":").at(-1);
    if (part === "skill") this.skill = text;
    if (part === "other")
      this.other =
        system.dice() === "lancer" ? wholeOrZero(text, -6, 6) * 10 : wholeOrZero(text, -MAX_FIGURE, MAX_FIGURE);
    if (part === "die") this.die = text.trim() === "" ? undefined : readDie(text);
    if (part === "total") await this.remember(readTotal(text));
  }

  /** Keeps the skill too, so that typing a poor total does not switch the form to a better test. */
  async remember(total: number): Promise<void> {
    this.skill = this.option.id;
    await system.rememberTotal(this.character.actor, this.skill, total, this.character.token);
  }

  view(key: string): object {
    const { option, modifier, other } = this;
    const lancer = system.dice() === "lancer";
    const extras = [
      { label: t("Modifier.other"), value: other },
      { label: t("Modifier.standing"), value: this.#standing },
    ];
    const parts = [...option.modifiers, ...extras.filter(({ value }) => value !== 0)];
    const shown = (total: number): string => (lancer ? signed(total) : String(total));
    return {
      key,
      lancer,
      gm: game.user.isGM,
      skills: this.options().map(({ id, label, total }) => ({
        value: id,
        label: total === undefined ? label : t("Roll.skillWithTotal", { skill: label, total: shown(total) }),
        chosen: id === option.id,
      })),
      typed: option.typed,
      total: option.total,
      other: other === 0 ? "" : signed(lancer ? other / 10 : other),
      die: this.die,
      sum: option.total !== undefined && {
        parts: [
          { label: option.label, value: shown(option.total) },
          ...parts.map(({ label, value }) => ({ label, value: modifierText(value) })),
        ],
        held: modifier !== parts.reduce((sum, { value }) => sum + value, 0),
        target: targetText(option.total, modifier),
      },
      throughSystem: system.canRollThroughSystem(this.character.actor),
    };
  }

  /** Null if the user cancels the system's own prompt. */
  async roll(
    title: string,
    options: { reference?: string; throughSystem?: boolean; quiet?: boolean } = {},
  ): Promise<Check | null> {
    const { option, modifier, die, character } = this;
    const { total } = option;
    if (total === undefined) refuse("needs-total", { name: character.who.name, skill: option.label });
    needActiveGm();
    this.die = undefined;
    if (die === undefined) {
      const { reference, ...how } = options;
      const request = { actor: character.actor, skill: { ...option, total }, modifier: this.#asked, title, reference };
      return system.roll(request, how);
    }
    return system.dice() === "lancer"
      ? { dice: "lancer", total: die, bonus: 0 }
      : { dice: "d100", roll: die, target: total + modifier, bonus: 0 };
  }
}

export const checkText = (check: Check): string =>
  check.dice === "lancer"
    ? t("Roll.lancerResult", { total: check.total })
    : t("Roll.result", { roll: check.roll, target: check.target });
