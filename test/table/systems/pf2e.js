// A double of Pathfinder 2e 7.5.1 and 8.
//
// To drive it: a sheet has a button for each Strike, which opens the dialog "Check" on the user's target, and one for
// Fireball and for a Reflex save. A check's card ends in "DC <n>, success" or "failure", and has "Hero Point", which
// re-rolls it. Fireball's card has "Save", which rolls for the selected tokens, and "Place area", which lays it on the
// user's target.
import { button, element } from "./parts/panel.js";
import { defineActor } from "./parts/pf2e-actor.js";
import { DamageRoll, defineCheck, Modifier } from "./parts/pf2e-checks.js";

const SQUAD = {
  Harsk: [3, { athletics: 9, survival: 7, perception: 8, reflex: 7, acrobatics: 5 }],
  Kyra: [3, { athletics: 2, society: 6, perception: 9, reflex: 5 }],
  Lem: [2, { acrobatics: 8, thievery: 8, perception: 6, reflex: 8 }],
  Seelah: [4, { athletics: 10, crafting: 6, perception: 6, reflex: 6, "warfare-lore": 7 }],
};
const STATUSES = { dead: "skull", unconscious: "bed" };
const damageRolls = { main: { damage: "1d6+1", damageType: "piercing" } };
const ITEMS = [
  { name: "Shortbow", type: "melee", system: { damageRolls, range: { increment: 60 } } },
  { name: "Sword", type: "melee", system: { damageRolls } },
  {
    name: "Fireball",
    type: "spell",
    system: {
      level: { value: 3 },
      location: { heightenedLevel: 4 },
      damage: { 0: { formula: "6d6", type: "fire", kinds: ["damage"] } },
      heightening: { type: "interval", interval: 1, damage: { 0: "2d6" } },
      area: { type: "burst", value: 20 },
      defense: { save: { statistic: "reflex", basic: true } },
    },
  },
];

const creature = (name, type, [level, mods], ac, details = {}) => ({
  name,
  type,
  system: {
    details: { level: { value: level }, ...details },
    mods,
    ac,
    attributes: { hp: { value: 20, max: 20, temp: 0 } },
  },
  items: ITEMS,
});

const actors = () => ({
  pcs: Object.entries(SQUAD).map(([name, figures]) => creature(name, "character", figures, 18)),
  enemy: creature("Kobold", "npc", [-1, { athletics: 2, acrobatics: 5, perception: 3, reflex: 7 }], 16),
  ally: creature("Guard", "npc", [1, { athletics: 7, perception: 7, reflex: 5 }], 18, { alliance: "party" }),
  extra: [
    { name: "Spear Launcher", type: "hazard", system: { attributes: { hp: { value: 32, max: 32 } } } },
    { name: "The party", type: "party", system: {} },
  ],
});

/**
 * A token has its actor's alliance as its disposition, unless it is Secret, and its actor's size unless told not to.
 */
function defineToken({ CONFIG, CONST, game }) {
  const { SECRET, FRIENDLY, HOSTILE, NEUTRAL } = CONST.TOKEN_DISPOSITIONS;
  return class extends CONFIG.Token.documentClass {
    prepareData() {
      super.prepareData();
      if (!this.actor) return;
      if (this.disposition !== SECRET)
        this.disposition = { party: FRIENDLY, opposition: HOSTILE }[this.actor.alliance] ?? NEUTRAL;
      if (this.flags[game.system.id]?.linkToActorSize !== false) Object.assign(this, { width: 1, height: 1 });
    }
  };
}

function defineCards({ canvas, fromUuidSync, game }) {
  async function rollSaves(item) {
    for (const { document } of canvas.tokens.controlled) {
      await document.actor
        .getStatistic("reflex")
        .roll({ dc: 18, item, origin: item.actor, extraRollOptions: ["area-effect"] });
    }
  }

  function placeArea(message, { uuid }) {
    const [{ document: token }] = game.user.targets;
    const half = canvas.scene.grid.size / 2;
    const flags = { [game.system.id]: { messageId: message.id, origin: { uuid }, areaShape: "burst" } };
    return canvas.scene.createEmbeddedDocuments("MeasuredTemplate", [
      { x: token.x + half, y: token.y + half, distance: 20, flags },
    ]);
  }

  return (message, card) => {
    const { context, origin } = message.flags[game.system.id] ?? {};
    const item = origin && fromUuidSync(origin.uuid);
    if (context?.dc !== undefined && !context.isReroll && message.isOwner)
      card.append(button("Hero Point", () => game.pf2e.Check.rerollFromMessage(message)));
    if (item && !context)
      card.append(
        button("Save", () => rollSaves(item)),
        button("Place area", () => placeArea(message, item)),
      );
  };
}

export default {
  id: "pf2e",
  version: "7.5.1",
  variants: ["7", "8"],
  versions: { 8: "8.6.0" },
  needsV14: ["8"],
  grid: { distance: 5, units: "ft" },
  actors,
  install(globals, { variant }) {
    const { ChatMessage, CONFIG, Hooks, game } = globals;
    game.pf2e = { Check: defineCheck(globals), Modifier };
    CONFIG.Actor.documentClass = defineActor(globals, variant !== "7");
    CONFIG.Dice = { rolls: [globals.Roll, DamageRoll] };
    CONFIG.Item.documentClass = class extends CONFIG.Item.documentClass {
      rank = this.system.location?.heightenedLevel ?? this.system.level?.value;
      baseRank = this.system.level?.value;
      range = this.system.range ? { ...this.system.range, max: 6 * this.system.range.increment } : null;
      reach = this.range ? null : 5;
      spellcasting = { statistic: { dc: { value: 18 } } };

      getRollData() {
        return { item: this.system };
      }
    };
    CONFIG.Token.documentClass = defineToken(globals);
    CONFIG.Token.movement.actions.travel = {};
    CONFIG.User.documentClass.prototype.settings = { showCheckDialogs: true };
    CONFIG.table.enrichCard = defineCards(globals);
    Hooks.once("init", () => {
      CONFIG.statusEffects = Object.entries(STATUSES).map(([id, icon]) => ({
        id,
        name: id,
        img: `/art/${icon}/333333.svg`,
      }));
    });
    const cast = ({ name, actor, uuid }) =>
      ChatMessage.create({
        content: name,
        speaker: ChatMessage.getSpeaker({ actor }),
        flags: { [game.system.id]: { origin: { uuid } } },
      });
    CONFIG.table.sheet = {
      kind: "v1",
      body(actor, sheet) {
        if (!actor.skills) return;
        sheet.append(
          element("p", {}, `Level ${actor.level}, AC ${actor.armorClass.value}`),
          ...actor.system.actions.map(({ item, variants }) => button(item.name, () => variants[0].roll())),
          ...actor.items.filter(({ type }) => type === "spell").map((item) => button(item.name, () => cast(item))),
          button("Reflex save", () => actor.getStatistic("reflex").roll()),
        );
      },
    };
  },
};
