// A double of dnd5e 5.3.3.
//
// To drive it: a sheet has a button for each weapon, which opens the dialog "Attack Roll" on the user's targets, and
// one for Fireball and for a Dexterity save. Each dialog has Normal, Advantage, Disadvantage and Cancel, and a dagger's
// has the list "Attack Mode". An attack's card lists "<token>: AC <n>, hit" or "miss". Fireball's card has "Save", which
// rolls for the selected tokens, and "Place template", which lays it on the user's target.
import { defineRolling } from "./parts/dnd5e-rolls.js";
import { button, element } from "./parts/panel.js";

const SKILLS = {
  acr: ["Acrobatics", "dex"],
  arc: ["Arcana", "int"],
  ath: ["Athletics", "str"],
  his: ["History", "int"],
  inv: ["Investigation", "int"],
  prc: ["Perception", "wis"],
  slt: ["Sleight of Hand", "dex"],
  ste: ["Stealth", "dex"],
  sur: ["Survival", "wis"],
};
const COVER = { coverHalf: 2, coverThreeQuarters: 5 };
const STATUSES = { coverHalf: "shield-halved", coverThreeQuarters: "shield", coverTotal: "ban", dead: "skull" };
const SQUAD = { Brakka: [3, 1, 0, 1], Ilsa: [0, 3, 1, 2], Odo: [-1, 1, 4, 1], Wren: [1, 0, 0, 3] };
const PROFICIENT = { Brakka: ["ath"], Ilsa: ["acr", "prc"], Odo: ["his", "inv"], Wren: ["sur"] };

const weapon = (name, value, modes) => ({ name, type: "weapon", system: { type: { value }, modes } });
const ITEMS = [
  weapon("Longbow", "martialR"),
  weapon("Sword", "martialM"),
  weapon("Dagger", "simpleM", ["oneHanded", "thrown"]),
  { name: "Fireball", type: "spell" },
];

const creature = (name, type, [str, dex, int, wis], ac) => ({
  name,
  type,
  system: {
    mods: { str, dex, int, wis },
    trained: PROFICIENT[name] ?? [],
    attributes: { ac: { base: ac }, hp: { value: 12, max: 12 } },
  },
  items: ITEMS,
});

const actors = () => ({
  pcs: Object.entries(SQUAD).map(([name, mods]) => creature(name, "character", mods, 15)),
  ally: creature("Guard", "npc", [1, 1, 0, 0], 16),
  enemy: creature("Goblin", "npc", [-1, 2, 0, -1], 13),
  extra: [
    {
      name: "Cart",
      type: "vehicle",
      system: { attributes: { ac: { calc: "flat", base: 10 }, hp: { value: 0, max: 0 } } },
    },
    { name: "The party", type: "group", system: {} },
  ],
});

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

function defineActor({ CONFIG, ChatMessage, Hooks }, build) {
  const speakerOf = (actor) => ChatMessage.getSpeaker({ actor });

  return class extends CONFIG.Actor.documentClass {
    prepareData() {
      const { system } = this;
      // A flat AC is not worked out, so its parts stay formulas.
      const { ac: flat } = system.attributes ?? {};
      if (flat?.calc === "flat") Object.assign(flat, { value: flat.base, min: "", bonus: "", cover: 0 });
      if (!system.mods) return;
      system.abilities = mapValues(system.mods, (mod, id) => ({
        mod,
        check: { roll: { mode: system.modes?.[id] ?? 0 } },
      }));
      system.skills = mapValues(SKILLS, ([, ability], id) => ({
        ability,
        total: system.mods[ability] + (system.trained.includes(id) ? 2 : 0),
        roll: { mode: system.modes?.[id] ?? 0 },
      }));
      // The actor's own cover is part of its AC.
      const { ac } = system.attributes;
      const cover = () => Math.max(0, ...[...this.statuses].map((status) => COVER[status] ?? 0));
      Object.defineProperties(Object.assign(ac, { shield: 0, bonus: 0, min: ac.min ?? 0 }), {
        cover: { configurable: true, get: cover },
        value: { configurable: true, get: () => Math.max(ac.min, ac.base + cover()) },
      });
    }

    addRollExhaustion(parts, data) {
      if (!this.system.attributes?.exhaustion) return;
      parts.push("@exhaustion");
      data.exhaustion = -2 * this.system.attributes.exhaustion;
    }

    /** An array of rolls, or null. An unknown skill is a bare check, and an `advantage` of undefined overrides the sheet. */
    async rollSkill(config = {}, dialog = {}, message = {}) {
      if (!this.system.skills) return null;
      const skill = this.system.skills[config.skill];
      const modes = [skill?.roll.mode, this.system.abilities[skill?.ability]?.check.roll.mode];
      const roll = {
        parts: ["@total", ...(config.bonus ? ["@extraBonus"] : [])],
        data: { total: skill?.total ?? 0, extraBonus: config.bonus },
      };
      this.addRollExhaustion(roll.parts, roll.data);
      const rolls = await build(
        "Skill",
        { advantage: modes.includes(1), disadvantage: modes.includes(-1), ...config, rolls: [roll], subject: this },
        { title: "Skill Check", ...dialog },
        {
          ...message,
          data: {
            flavor: `${SKILLS[config.skill]?.[0]} Check`,
            speaker: speakerOf(this),
            flags: { dnd5e: { roll: { type: "skill" } } },
          },
        },
      );
      if (rolls.length === 0) return null;
      Hooks.callAll("dnd5e.rollSkill", rolls, { skill: config.skill, subject: this });
      return rolls;
    }

    async rollSavingThrow(config = {}, dialog = {}, message = {}) {
      const { ability } = config;
      const roll = { parts: ["@mod"], data: { mod: this.system.mods[ability] } };
      if (ability === "dex")
        Object.assign(roll, { parts: ["@mod", "@cover"] }).data.cover = this.system.attributes.ac.cover;
      const data = {
        flavor: "Saving Throw",
        speaker: speakerOf(this),
        flags: { dnd5e: { roll: { type: "save", ability } } },
        ...message.data,
      };
      const rolls = await build(
        "SavingThrow",
        { ...config, rolls: [roll], subject: this },
        { title: "Saving Throw", ...dialog },
        { ...message, data },
      );
      return rolls.length > 0 ? rolls : null;
    }
  };
}

function defineItem({ CONFIG, ChatMessage, game }, build) {
  /** One entry for each actor, however many of its tokens are targeted. Total cover makes its AC null. */
  function targetsNow() {
    const entries = [...game.user.targets].map(({ document: { name, actor } }) => [
      actor.uuid,
      {
        name,
        uuid: actor.uuid,
        ac: actor.statuses.has("coverTotal") ? null : (actor.system.attributes?.ac.value ?? null),
      },
    ]);
    return [...new Map(entries).values()];
  }

  class Activity {
    constructor(item) {
      Object.assign(this, { item, actor: item.parent });
    }
    get uuid() {
      return `${this.item.uuid}.Activity.dnd5eactivity000`;
    }
    get #card() {
      const flags = { dnd5e: { activity: { uuid: this.uuid }, targets: targetsNow() } };
      return { flavor: this.item.name, speaker: ChatMessage.getSpeaker({ actor: this.actor }), flags };
    }

    getActionType(attackMode = "") {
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
      const { targets } = data.flags.dnd5e;
      const { modes = ["oneHanded"] } = this.item.system;
      const process = {
        attackMode: modes[0],
        target: targets.length === 1 ? targets[0].ac : undefined,
        ...config,
        subject: this,
      };
      process.rolls = [{ parts: ["4"], data: {}, options: { attackMode: process.attackMode } }];
      const rolls = await build("Attack", process, { title: "Attack Roll", modes, ...dialog }, { ...message, data });
      return rolls.length > 0 ? rolls : null;
    }
  }

  return class extends CONFIG.Item.documentClass {
    prepareData() {
      this.system.activities = { contents: [new Activity(this)] };
    }
  };
}

/** The system takes an item's flavour off its card, and can keep the list of targets from players. */
function defineCards({ CONFIG, ChatMessage, Hooks, canvas, game }) {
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
  };

  const actions = {
    async rollSave(event) {
      for (const { document: token } of canvas.tokens.controlled) {
        const speaker = ChatMessage.getSpeaker({ actor: token.actor, token });
        await token.actor.rollSavingThrow({ event, ability: "dex", target: 15 }, {}, { data: { speaker } });
      }
    },
    placeTemplate(_event, { flags }) {
      const [{ document: token }] = game.user.targets;
      const half = canvas.scene.grid.size / 2;
      const template = {
        x: token.x + half,
        y: token.y + half,
        distance: 20,
        flags: { dnd5e: { origin: flags.dnd5e.activity.uuid } },
      };
      return canvas.scene.createEmbeddedDocuments("MeasuredTemplate", [template]);
    },
  };

  return (message, card) => {
    const { targets = [], activity } = message.flags.dnd5e ?? {};
    const [roll] = message.rolls;
    if (activity && roll) card.querySelector(".flavor-text")?.remove();
    const listed = roll && (game.user.isGM || game.settings.get("dnd5e", "attackRollVisibility") !== "none");
    for (const { name, uuid, ac } of listed ? targets : []) {
      const row = element(
        "p",
        { className: "target" },
        `${name}: AC ${ac ?? "∞"}, ${roll.total < ac ? "miss" : "hit"}`,
      );
      row.dataset.uuid = uuid;
      card.append(row);
    }
    if (activity) card.addEventListener("click", (event) => actions[event.target.dataset.action]?.(event, message));
    Hooks.callAll("dnd5e.renderChatMessage", message, card);
  };
}

export default {
  id: "dnd5e",
  version: "5.3.3",
  grid: { distance: 5, units: "ft" },
  actors,

  install(globals) {
    const { CONFIG, Hooks, game } = globals;
    const build = defineRolling(globals);
    CONFIG.Actor.documentClass = defineActor(globals, build);
    CONFIG.Item.documentClass = defineItem(globals, build);
    CONFIG.DND5E = { skills: mapValues(SKILLS, ([label, ability]) => ({ label, ability })) };
    CONFIG.table.enrichCard = defineCards(globals);
    Hooks.once("init", () => {
      game.settings.register("dnd5e", "attackRollVisibility", { scope: "world", type: String, default: "none" });
      CONFIG.statusEffects = Object.entries(STATUSES).map(([id, icon]) => ({
        id,
        name: id,
        img: `/art/${icon}/333333.svg`,
      }));
    });
    // Any creature of another disposition is in the way, unless a hook takes it out.
    Hooks.on("canvasReady", ({ tokens, scene }) => {
      tokens.isOccupiedGridSpaceBlocking = (space, mover) => {
        const isThere = ({ x, y }) => x === space.j * scene.grid.size && y === space.i * scene.grid.size;
        const blocks = (token) =>
          isThere(token) && token.actor?.system.skills && token.disposition !== mover.document.disposition;
        const found = new Set(tokens.placeables.filter(({ document }) => blocks(document)));
        Hooks.callAll("dnd5e.determineOccupiedGridSpaceBlocking", space, mover, {}, found);
        return found.size > 0;
      };
    });
    const use = ({ type, system }) => system.activities.contents[0][type === "spell" ? "use" : "rollAttack"]();
    CONFIG.table.sheet = {
      kind: "v2",
      body(actor, sheet) {
        if (!actor.system.skills) return;
        sheet.append(
          element("p", {}, `AC ${actor.system.attributes.ac.value}`),
          ...actor.items.map((item) => button(item.name, () => use(item))),
          button("Dexterity save", (event) => actor.rollSavingThrow({ ability: "dex", event })),
        );
      },
    };
  },
};
