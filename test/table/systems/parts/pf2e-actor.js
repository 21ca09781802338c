// The actors of the pf2e double, with their statistics and Strikes.
import { CheckModifier, Modifier, stack } from "./pf2e-checks.js";

const SKILLS = ["acrobatics", "athletics", "crafting", "society", "stealth", "survival", "thievery"];
const SAVES = ["reflex", "fortitude", "will"];
const STRIKE_MODIFIER = 7;
const CREATURES = ["character", "npc"];

const labelOf = (slug) => slug.replace("-", " ").replace(/\b./g, (first) => first.toUpperCase());

export function defineActor({ CONFIG, ChatMessage, foundry, game }, isVersion8) {
  const tokenOf = (actor) => actor.getActiveTokens(true, true)[0] ?? actor.token ?? null;
  const opposerOf = (actor) => actor && { actor, token: tokenOf(actor) };

  function createStatistic(actor, slug) {
    const mod = actor.system.mods[slug] ?? 0;
    const label = labelOf(slug);
    const roll = ({ dc, modifiers = [], extraRollOptions = [], origin, title = label, ...rest } = {}) =>
      game.pf2e.Check.roll(new CheckModifier([{ slug, label, modifier: mod }, ...modifiers]), {
        ...rest,
        type: SAVES.includes(slug) ? "saving-throw" : "skill-check",
        ...{ actor, token: tokenOf(actor), origin: opposerOf(origin) ?? null, title },
        domains: [slug],
        options: new Set(extraRollOptions),
        dc: typeof dc === "number" ? { value: dc } : dc,
      });
    return { slug, label, mod, lore: slug.endsWith("-lore"), roll };
  }

  /** The DC's statistic is the actor's own, so a module that changes it changes the actor. */
  function createStrike(actor, item) {
    const range = item.system.range ? "ranged" : "melee";
    function roll({ target = [...game.user.targets][0], event } = {}) {
      const { dc } = target?.document.actor.getStatistic("armor") ?? {};
      return game.pf2e.Check.roll(new CheckModifier([{ slug: "base", label: "Strike", modifier: STRIKE_MODIFIER }]), {
        type: "attack-roll",
        title: item.name,
        ...{ actor, item, token: tokenOf(actor), origin: opposerOf(actor) },
        target: target ? { actor: target.document.actor, token: target.document } : null,
        domains: [`${range}-attack-roll`],
        options: new Set([`item:${range}`]),
        dc: dc ? { slug: isVersion8 ? "armor" : "ac", value: dc.value, statistic: dc } : null,
        skipDialog: !game.user.settings.showCheckDialogs !== !!event?.shiftKey,
      });
    }
    return { type: "strike", item, ready: true, totalModifier: STRIKE_MODIFIER, variants: [{ roll }] };
  }

  return class extends CONFIG.Actor.documentClass {
    prepareData() {
      const { ac = 10, acModifiers = [] } = this.system;
      const modifiers = acModifiers.map((modifier) => new Modifier(modifier));
      this.armorClass = { value: ac + stack(modifiers), modifiers };
      this.system.actions = this.items.filter(({ type }) => type === "melee").map((item) => createStrike(this, item));
    }

    get level() {
      return this.system.details?.level?.value ?? 0;
    }

    /** A creature with no alliance of its own is in the party if a player owns it. Null means neutral. */
    get alliance() {
      if (this.type === "party") return "party";
      const stored = CREATURES.includes(this.type) ? this.system.details?.alliance : null;
      return stored === undefined ? (this.hasPlayerOwner ? "party" : "opposition") : stored;
    }

    /** A character at 0 hit points is dying, and not dead. */
    get isDead() {
      const isAtZero = CREATURES.includes(this.type) && this.system.attributes?.hp.value === 0;
      return this.statuses.has("dead") || (isAtZero && !this.statuses.has("unconscious"));
    }

    get skills() {
      if (!CREATURES.includes(this.type)) return undefined;
      const lores = Object.keys(this.system.mods).filter((slug) => slug.endsWith("-lore"));
      return Object.fromEntries([...SKILLS, ...lores].map((slug) => [slug, createStatistic(this, slug)]));
    }

    getSelfRollOptions() {
      return [`self:type:${this.type}`];
    }

    /** A number bypasses weaknesses and resistances. The card is public, and names the token even if it is hidden. */
    async applyDamage({ damage, token, rollOptions = new Set() }) {
      const { hp, resistances = [], weaknesses = [] } = this.system.attributes;
      const sumFor = (list, types) =>
        list.reduce((sum, { type, value }) => sum + (types.includes(type) ? value : 0), 0);
      const adjust = (amount, types) => Math.max(0, amount + sumFor(weaknesses, types) - sumFor(resistances, types));
      const total =
        typeof damage === "number"
          ? damage
          : damage.instances.reduce((sum, { amount, type }) => sum + adjust(amount, [type, ...rollOptions]), 0);
      const fromTemp = Math.min(hp.temp ?? 0, total);
      const left = { temp: (hp.temp ?? 0) - fromTemp, value: Math.max(0, hp.value - total + fromTemp) };
      if (total > 0) await this.update({ "system.attributes.hp": left });
      await ChatMessage.create({
        content: `${foundry.utils.escapeHTML(token.name)} takes ${total} damage.`,
        speaker: ChatMessage.getSpeaker({ actor: this, token }),
        flags: { [game.system.id]: { context: { type: "damage-taken", options: [...rollOptions] } } },
      });
      return this;
    }

    getStatistic(slug) {
      if (slug === "armor") return { dc: this.armorClass };
      if (!this.skills) return null;
      return ["perception", ...SAVES].includes(slug) ? createStatistic(this, slug) : (this.skills[slug] ?? null);
    }
  };
}
