// The items and chat cards of the dnd5e double. Version 5 keeps a card's data in flags, and version 6 in `system`.
import { element } from "./panel.js";

export function defineItem({ CONFIG, ChatMessage, game }, build, isVersion6) {
  /** Version 5 has one entry for each actor, and version 6 one for each token. Total cover makes the AC null. */
  function targetsNow() {
    const entries = [...game.user.targets].map(({ document: { name, uuid, actor } }) => {
      const ac = actor.statuses.has("coverTotal") ? null : (actor.system.attributes?.ac.value ?? null);
      return isVersion6
        ? [uuid, { name, ac, actor: actor.uuid, token: uuid }]
        : [actor.uuid, { name, ac, uuid: actor.uuid }];
    });
    return [...new Map(entries).values()];
  }

  class Activity {
    constructor(item) {
      Object.assign(this, { item, actor: item.parent, duration: { units: item.system.duration?.units ?? "inst" } });
      const { target, save, onSave } = item.system;
      Object.assign(this, { type: save ? "save" : "attack", target, damage: { onSave } });
      if (save) this.save = { ability: new Set([save.ability]), dc: { calculation: "spellcasting", value: save.dc } };
    }

    /** A weapon's damage refers to its wielder's modifier. */
    getDamageConfig() {
      const { base } = this.item.system.damage ?? {};
      if (!base) return { rolls: [] };
      const parts = [`${base.number}d${base.denomination}`, ...(this.type === "attack" ? ["@mod"] : [])];
      return { rolls: [{ parts, data: { mod: this.actor.system.mods.dex }, options: { type: base.types[0] } }] };
    }

    criticalThreshold = 20;

    getAttackData() {
      return { parts: ["@mod", "@prof"], data: { mod: 2, prof: 2 } };
    }

    get uuid() {
      return `${this.item.uuid}.Activity.dnd5eactivity000`;
    }
    get #card() {
      const data = { activity: { uuid: this.uuid }, targets: targetsNow() };
      const speaker = ChatMessage.getSpeaker({ actor: this.actor });
      return { flavor: this.item.name, speaker, ...(isVersion6 ? { system: data } : { flags: { dnd5e: data } }) };
    }

    getActionType(attackMode = "") {
      if (this.item.type === "spell") return "rsak";
      return this.item.system.type.value.endsWith("R") || attackMode?.startsWith("thrown") ? "rwak" : "mwak";
    }

    use() {
      const buttons = [
        ["rollSave", "Save"],
        ["placeTemplate", "Place template"],
      ];
      const content = buttons.map(
        ([action, label]) => `<button type="button" data-action="${action}">${label}</button>`,
      );
      return ChatMessage.create({ ...this.#card, content: content.join("") });
    }

    /** The targets are read before the prompt opens, and the mode can still change in it. */
    async rollAttack(config = {}, dialog = {}, message = {}) {
      const data = this.#card;
      const { targets } = data.system ?? data.flags.dnd5e;
      const { modes = ["oneHanded"] } = this.item.system;
      const process = {
        attackMode: modes[0],
        target: targets.length === 1 ? targets[0].ac : undefined,
        ...config,
        subject: this,
      };
      process.rolls = [{ ...this.getAttackData(), options: { attackMode: process.attackMode } }];
      const rolls = await build("Attack", process, { title: "Attack Roll", modes, ...dialog }, { ...message, data });
      return rolls.length > 0 ? rolls : null;
    }
  }

  return class extends CONFIG.Item.documentClass {
    get identifier() {
      return this.system.identifier ?? this.name.toLowerCase().replaceAll(" ", "-");
    }

    prepareData() {
      const contents = [new Activity(this)];
      this.system.activities = { contents, getByType: (type) => contents.filter((activity) => activity.type === type) };
    }
  };
}

/** Version 5 can keep the list of targets from players. Version 6 always lists their names. */
function listTargets({ game }, isVersion6, targets, roll) {
  const seesResults = game.user.isGM || game.settings.get("dnd5e", "attackRollVisibility") !== "none";
  return targets.flatMap(({ name, uuid, token, ac }) => {
    const isMiss = roll.total < ac || (isVersion6 && ac === null);
    const text = seesResults ? `${name}: AC ${ac ?? "∞"}, ${isMiss ? "miss" : "hit"}` : name;
    if (isVersion6)
      return element(
        "target-pill",
        {},
        element("label", {}, text),
        element("datalist", {}, element("option", { value: token })),
      );
    const row = element("p", { className: "target" }, text);
    row.dataset.uuid = uuid;
    return seesResults ? row : [];
  });
}

/**
 * The system takes an item's flavour off its card. Version 6 also repeats each save inside the card that asked for it.
 */
export function defineCards(globals, isVersion6) {
  const { CONFIG, ChatMessage, Hooks, canvas, game, fromUuidSync } = globals;
  const dataOf = (message) => (isVersion6 ? message.system : message.flags.dnd5e) ?? {};

  CONFIG.ChatMessage.documentClass = class extends CONFIG.ChatMessage.documentClass {
    async renderHTML() {
      const card = element("li", { innerHTML: `<div class="message-content">${this.content}</div>` });
      card.dataset.messageId = this.id;
      CONFIG.table.enrichCard(this, card);
      return card;
    }

    getAssociatedActor() {
      const { scene, token, actor } = this.speaker;
      return game.scenes.get(scene)?.tokens.get(token)?.actor ?? game.actors.get(actor);
    }

    getAssociatedActivity() {
      return fromUuidSync(dataOf(this).activity?.uuid.replace(/\.Activity\..*/, ""))?.system.activities.contents[0];
    }
  };

  const actions = {
    async rollSave(event, message) {
      const source = isVersion6 && { system: { activity: message.system.activity, origin: message.id } };
      for (const { document: token } of canvas.tokens.controlled) {
        const speaker = ChatMessage.getSpeaker({ actor: token.actor, token });
        await token.actor.rollSavingThrow({ event, ability: "dex", target: 15 }, {}, { data: { speaker, ...source } });
      }
    },

    placeTemplate(_event, message) {
      const [{ document: token }] = game.user.targets;
      const { size } = canvas.scene.grid;
      const centre = { x: token.x + size / 2, y: token.y + size / 2 };
      const { uuid } = dataOf(message).activity;
      if (!isVersion6) {
        return canvas.scene.createEmbeddedDocuments("MeasuredTemplate", [
          { ...centre, distance: 20, flags: { dnd5e: { origin: uuid } } },
        ]);
      }
      const flags = { dnd5e: { activity: uuid, origin: canvas.scene.tokens.get(message.speaker.token)?.uuid } };
      return canvas.scene.createEmbeddedDocuments("Region", [
        { name: "Area", shapes: [{ type: "circle", ...centre, radius: 4 * size }], flags },
      ]);
    },
  };

  function summariseSaves({ id }) {
    return game.messages
      .filter(({ system }) => system.origin === id)
      .map((save) => {
        const summary = element("div", { className: "card-summary" }, `${save.speaker.alias}: ${save.rolls[0].total}`);
        summary.dataset.messageId = save.id;
        return summary;
      });
  }

  return (message, card) => {
    const { targets = [], activity } = dataOf(message);
    const [roll] = message.rolls;
    if (activity && roll && targets.length > 0) card.querySelector(".flavor-text")?.remove();
    card.append(...(roll ? listTargets(globals, isVersion6, targets, roll) : summariseSaves(message)));
    if (activity) card.addEventListener("click", (event) => actions[event.target.dataset.action]?.(event, message));
    Hooks.callAll("dnd5e.renderChatMessage", message, card);
  };
}
