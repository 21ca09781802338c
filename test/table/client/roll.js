import { Strict } from "./strict.js";

const TERM = /([+-]?)(?:(\d*)d(\d+)(?:k([hl])(\d*))?|(\d+))/g;

/** Sums of numbers and dice, with `kh` and `kl`. `env.dice` holds results that a test has queued. */
export function defineRoll(env) {
  function cast(faces) {
    const result = env.dice.shift() ?? 1 + Math.floor(env.random() * faces);
    if (result > faces) throw new Error(`A d${faces} cannot show the queued ${result}.`);
    return { result, active: true };
  }

  return class Roll extends Strict {
    total = undefined;
    dice = [];

    constructor(formula) {
      super();
      this.formula = formula;
    }

    static fromData({ formula, total, dice }) {
      return Object.assign(new this(formula), { total, dice });
    }
    toJSON() {
      return { formula: this.formula, total: this.total, dice: this.dice };
    }

    async evaluate() {
      const formula = this.formula.replaceAll(" ", "").replaceAll("+-", "-");
      if (this.total !== undefined) throw new Error("This Roll has already been evaluated.");
      if (!formula || formula.replace(TERM, "")) throw new Error(`The practice table cannot roll "${this.formula}".`);
      await Promise.resolve();
      this.total = 0;
      for (const [, sign, number, faces, keep, kept, flat] of formula.matchAll(TERM)) {
        let total = Number(flat);
        if (faces) {
          const results = Array.from({ length: Number(number || 1) }, () => cast(Number(faces)));
          const ranked = results.toSorted((a, b) => (keep === "l" ? 1 : -1) * (a.result - b.result));
          for (const dropped of keep ? ranked.slice(Number(kept || 1)) : []) dropped.active = false;
          total = results.reduce((sum, { result, active }) => sum + (active ? result : 0), 0);
          this.dice.push({ faces: Number(faces), number: results.length, results, total });
        }
        this.total += sign === "-" ? -total : total;
      }
      return this;
    }

    async toMessage(data = {}, { rollMode, messageMode } = {}) {
      if (this.total === undefined) await this.evaluate();
      const ChatMessage = env.CONFIG.ChatMessage.documentClass;
      const message = { ...data, rolls: [this] };
      if (env.generation >= 14) ChatMessage.applyMode(message, messageMode);
      else ChatMessage.applyRollMode(message, rollMode);
      return ChatMessage.create(message);
    }
  };
}
