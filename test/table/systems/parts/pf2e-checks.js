// The modifiers and checks of the pf2e double. Every roll goes through `game.pf2e.Check.roll`, which fires no hook.
import { element, labelled, openPanel, rollOrCancel } from "./panel.js";

const DICE = { "keep-higher": "2d20kh", "keep-lower": "2d20kl" };

export class Modifier {
  enabled = true;

  constructor({ slug, label, modifier, type = "untyped" }) {
    Object.assign(this, { slug, label, modifier, type });
  }
}

/** Of each type, only the best bonus and the worst penalty count. Untyped modifiers all count. */
export function stack(modifiers) {
  for (const one of modifiers) {
    const rivals = modifiers.filter(({ type, modifier }) => type === one.type && modifier > 0 === one.modifier > 0);
    const strongest = rivals.reduce((best, other) =>
      Math.abs(other.modifier) >= Math.abs(best.modifier) ? other : best,
    );
    one.enabled = one.type === "untyped" || one === strongest;
  }
  return modifiers.reduce((total, { enabled, modifier }) => total + (enabled ? modifier : 0), 0);
}

export class CheckModifier {
  #modifiers;

  constructor(modifiers) {
    this.#modifiers = modifiers.map((modifier) => new Modifier(modifier));
    this.totalModifier = stack(this.#modifiers);
  }

  /** This is a copy, so only `push` adds a modifier. */
  get modifiers() {
    return [...this.#modifiers];
  }

  push(modifier) {
    this.#modifiers.push(modifier);
    this.calculateTotal();
  }

  calculateTotal() {
    this.totalModifier = stack(this.#modifiers);
  }
}

const describe = ({ label, modifier }) => `${label} ${modifier < 0 ? "" : "+"}${modifier}`;

const OUTCOMES = ["criticalFailure", "failure", "success", "criticalSuccess"];

/** A natural 20 or 1 moves the degree by one. */
function degreeOf({ total, dice: [die] }, dc) {
  const byMargin = [-9, 0, 10].filter((margin) => total - dc >= margin).length;
  return Math.min(3, Math.max(0, byMargin + (die.total === 20) - (die.total === 1)));
}

/** This class takes numbers that each have a type, and makes an amount of 0 into 1. */
export class DamageRoll {
  constructor(formula) {
    this.instances = formula
      .replace(/^\{(.*)\}$/, "$1")
      .split(",")
      .map((instance) => /^(\d+)\[(\w+)\]$/.exec(instance))
      .map(([, amount, type]) => ({ amount: Math.max(1, Number(amount)), type }));
  }

  async evaluate() {
    return this;
  }
}

export function defineCheck({ ChatMessage, Hooks, Roll, game }) {
  const prompt = (context) =>
    new Promise((resolve) => {
      const app = { context, resolve, close: async () => panel.remove() };
      const panel = openPanel(
        "Check",
        element("p", { innerHTML: context.title }),
        labelled(
          "Blind",
          element("input", {
            type: "checkbox",
            onchange: () => (context.mode = game.release.generation >= 14 ? "blind" : "blindroll"),
          }),
        ),
        rollOrCancel(
          () => app.resolve(true),
          () => app.resolve(false),
        ),
      );
      Hooks.callAll("renderCheckModifiersDialog", app, { 0: panel, length: 1 });
    });

  return class Check {
    /** The DC is read only after the dice. */
    static async roll(check, context) {
      const skipsPrompt = context.skipDialog ?? !game.user.settings.showCheckDialogs;
      if (!skipsPrompt && !(await prompt(context))) return null;
      const roll = await new Roll(`${DICE[context.rollTwice] ?? "1d20"} + ${check.totalModifier}`).evaluate();
      roll.options = context.dc ? { degreeOfSuccess: degreeOf(roll, context.dc.value) } : {};
      const { type, identifier = null, title, actor, token, item } = context;
      const { statistic, ...dc } = context.dc ?? {};
      const adjustments = statistic?.modifiers.filter(({ enabled, type }) => enabled && type === "circumstance") ?? [];
      const lines = [title, ...[...check.modifiers.filter(({ enabled }) => enabled), ...adjustments].map(describe)];
      const stored = { type, identifier, mode: context.mode, dc: context.dc ? dc : null, isReroll: false };
      const flags = { context: stored, origin: item ? { uuid: item.uuid } : null };
      if (context.createMessage !== false)
        await this.#post(roll, lines.join(", "), ChatMessage.getSpeaker({ actor, token }), flags);
      return roll;
    }

    /** The old card is deleted first, and only the system's own flags reach the new one. */
    static async rerollFromMessage(message) {
      const flags = structuredClone(message.flags[game.system.id]);
      flags.context.isReroll = true;
      const roll = await new Roll(message.rolls[0].formula).evaluate();
      await message.delete();
      await this.#post(roll, message.flavor, message.speaker, flags);
    }

    static #post(roll, flavor, speaker, flags) {
      const { dc } = flags.context;
      const content = dc ? `DC ${dc.value}, ${roll.total < dc.value ? "failure" : "success"}` : "";
      const { mode } = flags.context;
      if (dc) flags.context.outcome = OUTCOMES[degreeOf(roll, dc.value)];
      return roll.toMessage(
        { flavor, content, speaker, flags: { [game.system.id]: flags } },
        { rollMode: mode, messageMode: mode },
      );
    }
  };
}
