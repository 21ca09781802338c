// A double of Dark Heresy 2E 4.4.0.1 ("upstream"), and of the two forks with its id. The Sergeant has Leap Up.
//
// To drive it: a sheet shows "Wounds <n>" and has the buttons "Lasgun" (1d10+3), "Knife" and "Flamer", each of which
// opens a dialog of that name, with the field "Modifier" and Roll. The card reads "<weapon> (<target>)"; a hit, whose
// location is the reversed roll, has the button "Roll damage". Right-click a damage card for "Apply Damage" to the
// selected tokens, and a test's card for "Spend Fate to re-roll". In "apex", "Roll damage" applies it to the attack's
// target at once. Where Dig In has added concealment, "#modifier" is hidden and holds the sum: type in the fields by
// their labels.
import { button, DialogV2, element, labelled, openPanel, rollOrCancel, select } from "./parts/panel.js";

const CHARACTERISTICS = {
  strength: "S",
  toughness: "T",
  agility: "Ag",
  intelligence: "Int",
  perception: "Per",
  weaponSkill: "WS",
  ballisticSkill: "BS",
};
const LOCATIONS = { HEAD: 10, RIGHT_ARM: 20, LEFT_ARM: 30, BODY: 70, RIGHT_LEG: 85, LEFT_LEG: 100 };
const [UNTRAINED, ARMOUR] = [-20, 4];

const titled = (key) => key.replace(/[A-Z]/g, " $&").replace(/^./, (first) => first.toUpperCase());

const FRAG_GRENADE = {
  name: "Issue grenade",
  type: "weapon",
  system: { damage: "2d10+SB", damageType: "explosive", penetration: "1(2)", special: "Blast (4), Tearing" },
};

const weapon = (name, system) => ({ name, type: "weapon", system: { attack: 0, penetration: "0", ...system } });
const ARMS = [
  weapon("Lasgun", { class: "basic", range: 100, damage: "1d10+3", damageType: "energy" }),
  weapon("Knife", { class: "melee", damage: "1d5", damageType: "rending" }),
];

function soldier(name, type, base, trained = {}, items = []) {
  const rated = (key) => ({ label: titled(key), advance: trained[key] ?? UNTRAINED });
  const skill = (key, short) => [
    key,
    { ...rated(key), characteristics: [short], isSpecialist: false, specialities: {} },
  ];
  const group = (key, one) => [
    key,
    { ...skill(key, "Int")[1], isSpecialist: true, specialities: { [one]: rated(one) } },
  ];
  const characteristics = Object.entries(CHARACTERISTICS).map(([key, short]) => [
    key,
    { label: titled(key), short, base, advance: 0, unnatural: 0 },
  ]);
  const skills = [
    ...Object.entries({ athletics: "S", awareness: "Per", dodge: "Ag", parry: "WS", techUse: "Int" }).map((one) =>
      skill(...one),
    ),
    ...Object.entries({ commonLore: "war", scholasticLore: "tacticaImperialis", trade: "technomat" }).map((one) =>
      group(...one),
    ),
  ];
  const system = { characteristics: Object.fromEntries(characteristics), skills: Object.fromEntries(skills) };
  return {
    name,
    type,
    items: [...items, FRAG_GRENADE],
    system: { ...system, fate: { value: 2 }, fatigue: { value: 0 }, wounds: { value: 0, max: 12, critical: 0 } },
  };
}

const actors = () => ({
  pcs: [
    soldier("Sergeant", "acolyte", 40, { athletics: 0, tacticaImperialis: 0, dodge: 0 }, [
      { name: "Leap Up", type: "talent" },
    ]),
    soldier("Gunner", "acolyte", 42, { athletics: 10 }),
    soldier("Medic", "acolyte", 35, { awareness: 10, war: 0 }),
    soldier("Sapper", "acolyte", 38, { athletics: 0, technomat: 10, techUse: 0 }),
  ],
  ally: soldier("Guardsman", "npc", 30, { athletics: 0 }, ARMS),
  enemy: soldier("Raider", "npc", 35, { athletics: 0, awareness: 0 }, ARMS),
});

function defineActor({ CONFIG, ChatMessage, foundry, game }, isApex) {
  return class extends CONFIG.Actor.documentClass {
    prepareData() {
      const { characteristics, skills, fatigue } = this.system;
      for (const one of Object.values(characteristics)) {
        one.total = one.base + one.advance;
        if (isApex) one.displayTotal = one.total;
        else if (fatigue.value > Math.floor(one.total / 10)) one.total = Math.ceil(one.total / 2);
      }
      for (const skill of Object.values(skills)) {
        const { total } = Object.values(characteristics).find(({ short }) => short === skill.characteristics[0]);
        skill.total = total + skill.advance;
        for (const one of Object.values(skill.specialities))
          Object.assign(one, { total: total + one.advance, isKnown: one.advance >= 0 });
      }
    }

    get psy() {
      return { rating: 0 };
    }

    get attributeBoni() {
      return Object.values(this.system.characteristics).map(({ short, total }) => ({
        regex: new RegExp(`${short}B`, "gi"),
        value: Math.floor(total / 10),
      }));
    }

    /** Wounds count up, and the rest is critical. The card is public, names the actor, and is not waited for. */
    async applyDamage(hits) {
      const toughness = Math.floor(this.system.characteristics.toughness.total / 10);
      const { value, max, critical } = this.system.wounds;
      const suffered = hits.map(({ amount, penetration, righteousFury }) =>
        Math.max(righteousFury ? 1 : 0, amount - toughness - Math.max(0, ARMOUR - penetration)),
      );
      const total = suffered.reduce((sum, one) => sum + one, value);
      const wounds = { value: Math.min(max, total), critical: critical + Math.max(0, total - max) };
      const flags = game.system.id === "only-war" ? {} : { [game.system.id]: { totalCritWounds: wounds.critical } };
      const content = `<h1>Applied Damage to: </h1><h3>${foundry.utils.escapeHTML(this.name)}</h3><p>Wounds ${wounds.value}</p>`;
      if (hits.length > 0) void ChatMessage.create({ content, flags });
      return this.update({ "system.wounds": wounds });
    }
  };
}

function defineRolls({ game, canvas, Roll, ChatMessage }, isApex) {
  const span = (className, text) => element("span", { className }, String(text));
  // The card is not waited for, and it carries all of the data, known keys or not.
  function post(rollData, roll, ...content) {
    // It names whichever token is selected, and not the roller's.
    const [selected] = canvas.tokens?.controlled ?? [];
    if (selected) rollData.tokenId = selected.document.id;
    const card = element("div", { className: `${game.system.id} chat roll` }, ...content);
    return ChatMessage.create({ content: card.outerHTML, rolls: [roll], flags: { [game.system.id]: { rollData } } });
  }
  async function commonRoll(data) {
    const { system, statuses } = game.actors.get(data.ownerId);
    const conditions = -10 * ((system.fatigue.value > 0) + statuses.has("fear") + 2 * statuses.has("grappled"));
    const { base, modifier } = data.target;
    data.target.final = base + (isApex ? modifier + conditions : Math.max(-60, Math.min(60, modifier)));
    const roll = await new Roll("1d100").evaluate();
    data.result = roll.total;
    data.flags.isSuccess = data.result <= data.target.final;
    data.dos = data.flags.isSuccess ? 1 + Math.floor(data.target.final / 10) - Math.floor(data.result / 10) : 0;
    const lines = [
      `${data.name} (${data.target.final})`,
      `${data.flags.isSuccess ? "Success" : "Failure"} (${data.result})`,
    ];
    const more =
      data.flags.isAttack && data.flags.isSuccess
        ? [element("button", { className: "invoke-damage" }, "Roll damage")]
        : [];
    void post(data, roll, ...lines.map((line) => element("p", {}, line)), ...more);
  }
  async function damageRoll(data) {
    const roll = await new Roll("1d10+3").evaluate();
    const reversed = (data.result % 10) * 10 + (Math.floor(data.result / 10) % 10) || 100;
    const location = `ARMOUR.${Object.keys(LOCATIONS).find((key) => reversed <= LOCATIONS[key])}`;
    const damage = { total: roll.total, penetration: 0, location };
    const rollData = { ...data, damages: [damage], flags: { isDamageRoll: true } };
    if (!isApex) {
      const parts = [span("damage-location", location), " ", span("damage-total", roll.total), ", penetration "];
      return void post(rollData, roll, ...parts, span("damage-penetration", 0));
    }
    const { id } = await post(rollData, roll, `${location} ${roll.total}`);
    const weaponClass = data.weapon.isMelee ? "melee" : "basic";
    const { actor } = game.scenes.get(data.targets[0].sceneId).tokens.get(data.targets[0].tokenId);
    actor._damageSourceMessageId = id;
    await actor.applyDamage([{ amount: roll.total, penetration: 0, location, weaponClass }]);
    delete actor._damageSourceMessageId;
  }
  return { commonRoll, damageRoll };
}

/** The dialog tells nobody who attacks or whom. Its hook has a jQuery object upstream, and an element in the forks. */
function openAttack({ game, Hooks }, variant, rollData) {
  const { name, target, weapon } = rollData;
  const { isMelee } = weapon;
  const row = (text, control) =>
    element("div", { className: "wrapper" }, element("label", { htmlFor: control.id }, text), control);
  const { base } = target;
  const content = element("div", { className: `${game.system.id} dialog` });
  // A Spray weapon makes no test. Only "droid" asks its range, for some qualities.
  const isSpray = name === "Flamer";
  if (!isSpray) {
    content.append(
      row("Target", element("input", { id: "target", value: base, readOnly: true })),
      row("Modifier", element("input", { id: "modifier", type: "text", value: "0" })),
    );
  }
  if (isSpray ? variant === "droid" : !isMelee) content.append(row("Range", select(["Standard"], 0, { id: "range" })));
  content.append(labelled("Damage", element("input", { id: "damageFormula", value: "1d10+3", readOnly: true })));
  // The dialog's own script does this, to the fields that it has by then.
  for (const input of content.querySelectorAll("input")) input.addEventListener("focusin", () => input.select());
  const roll = () =>
    game.darkHeresy.tests.commonRoll({
      ...rollData,
      target: isSpray
        ? { base: 100, modifier: 0 }
        : { base, modifier: parseInt(content.querySelector("#modifier").value, 10) },
      ...(variant === "apex" && {
        targets: [...game.user.targets].map(({ document }) => ({ tokenId: document.id, sceneId: document.parent.id })),
      }),
    });
  const panel = openPanel(name, content, rollOrCancel(roll));
  const app = { close: async () => panel.remove() };
  if (variant !== "droid" && variant !== "apex") Hooks.callAll("renderDialog", app, { 0: panel, length: 1 }, {});
  else Hooks.callAll("renderDialogV2", app, panel, {});
}

/** The tokens of a mob all have their base actor's id. */
function attackData({ id, system }, name) {
  const isMelee = name === "Knife";
  const base = system.characteristics[isMelee ? "weaponSkill" : "ballisticSkill"].total;
  return { name, ownerId: id, target: { base }, weapon: { isMelee, isRange: !isMelee }, flags: { isAttack: true } };
}

function bindCard({ game, canvas }, rolls, message, card) {
  const stored = message.flags[game.system.id]?.rollData;
  if (!stored) return;
  const data = () => structuredClone(stored);
  const text = (name) => card.querySelector(`.damage-${name}`)?.textContent;
  // Every selected token is handed the same array at once, with its numbers as text. One with no actor stops the rest.
  function apply() {
    const hits = text("total")
      ? [{ amount: text("total"), penetration: text("penetration"), location: text("location") }]
      : [];
    return Promise.all(canvas.tokens.controlled.map(({ document }) => document.actor.applyDamage(hits)));
  }
  async function reroll() {
    const actor = game.actors.get(stored.ownerId);
    if (!actor.isOwner || actor.system.fate.value === 0) return;
    await actor.update({ "system.fate.value": actor.system.fate.value - 1 });
    await rolls.commonRoll({ ...data(), flags: { ...stored.flags, isReRoll: true } });
  }
  card.querySelector(".invoke-damage")?.addEventListener("click", () => rolls.damageRoll(data()));
  card.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    const [label, action] = stored.flags.isDamageRoll ? ["Apply Damage", apply] : ["Spend Fate to re-roll", reroll];
    const menu = openPanel(
      "Card",
      button(label, () => (menu.remove(), action())),
      button("Close", () => menu.remove()),
    );
  });
}

export default {
  id: "dark-heresy",
  version: "4.4.0.1",
  variants: ["upstream", "droid", "apex"],
  actors,
  install(globals, { variant }) {
    const { CONFIG, Hooks, game, foundry } = globals;
    const api = "api" in foundry.applications ? foundry.applications.api : (foundry.applications.api = {});
    if (!("DialogV2" in api)) api.DialogV2 = DialogV2;
    const rolls = defineRolls(globals, variant === "apex");
    CONFIG.Actor.documentClass = defineActor(globals, variant === "apex");
    if (variant === "apex")
      CONFIG.statusEffects.push(...["fear", "grappled"].map((id) => ({ id, name: id, img: "/art/bolt/333333.svg" })));
    const prepareCombatRoll = async (rollData) => openAttack(globals, variant, rollData);
    game.darkHeresy = { tests: { commonRoll: rolls.commonRoll }, testInit: { prepareCombatRoll } };
    Hooks.on("renderChatMessageHTML", (message, card) => bindCard(globals, rolls, message, card));
    CONFIG.table.sheet = {
      kind: variant === "droid" ? "v2" : "v1",
      body(actor, sheet) {
        const { wounds, fate, skills } = actor.system;
        const line = `Wounds ${wounds.value}, Fate ${fate.value}, Athletics ${skills.athletics.total}`;
        const weapons = ["Lasgun", "Knife", "Flamer"].map((name) =>
          button(name, () => openAttack(globals, variant, attackData(actor, name))),
        );
        sheet.append(element("p", {}, line), ...weapons);
      },
    };
  },
};
