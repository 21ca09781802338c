// A double of Warhammer 40,000 RPG 0.0.1-alpha.2, with Only War actors. The Sergeant has Leap Up.
//
// To drive it: a sheet has the button "Lasgun", which opens the dialog "Attack" on the user's target. That has "Use
// target" to take a new one, a tick box for each of COVER, the field "Custom modifier" and Roll. The card reads "Lasgun
// against <target number>, cover <n>". With the setting "auto-apply-damage", a GM's attack does 20 less that cover to
// its target.
import { button, element, labelled, openPanel, rollOrCancel } from "./parts/panel.js";

const SKILLS = {
  athletics: "Athletics",
  awareness: "Awareness",
  dodge: "Dodge",
  parry: "Parry",
  techUse: "Tech-Use",
  demolition: "Demolition",
};
const GROUPS = { commonLore: "Common Lore", scholasticLore: "Scholastic Lore", trade: "Trade" };

const COVER = { Light: 4, Medium: 6, Heavy: 8, Superior: 16 };

/** Wounds count down. Everyone has armour of 4 on the body, and of 2 elsewhere. */
const WOUNDS = { value: 12, max: 12, critical: 0 };
const ARMOUR = { head: 2, body: 4, leftArm: 2, rightArm: 2, leftLeg: 2, rightLeg: 2 };
const GRENADE = {
  name: "Issue grenade",
  type: "weapon",
  system: { damage: { formula: "2d10", type: "explosive", penetration: 1 }, special: ["blast-4"] },
};

/** Rank 0 is untrained. */
const totalAt = (base, rank) => base + (rank === 0 ? -20 : 10 * (rank - 1));

function character(name, base, ranks, items = []) {
  const skills = [
    ...Object.entries(SKILLS).map(([key, label]) => [key, { label, advance: ranks[key] ?? 0 }]),
    ...Object.entries(GROUPS).map(([key, label]) => [key, { label, advance: 0, entries: ranks[key] ?? [] }]),
  ];
  return {
    name,
    type: "ow-character",
    items: [...items, GRENADE],
    system: { base, skills: Object.fromEntries(skills), fatigue: { testModifier: 0 }, wounds: WOUNDS },
  };
}
const SIMPLE_WEAPONS = [{ name: "Lasgun", class: "basic", range: "100m", damage: "1d10+3", pen: 0, special: "" }];

const npc = (name, base, trainedSkills) => ({
  name,
  type: "ow-npc",
  system: { base, trainedSkills, wounds: WOUNDS, weapons: { simple: SIMPLE_WEAPONS } },
});

const actors = () => ({
  pcs: [
    character("Sergeant", 40, { athletics: 1, scholasticLore: [{ name: "Tactica Imperialis", advance: 1 }] }, [
      { name: "Leap Up", type: "talent" },
    ]),
    character("Gunner", 42, { athletics: 2 }),
    character("Medic", 35, {
      awareness: 2,
      commonLore: [
        { name: "Warp", advance: 3 },
        { name: "War", advance: 1 },
      ],
    }),
    character("Sapper", 38, { athletics: 1, techUse: 1, trade: [{ name: "Technomat", advance: 2 }] }),
  ],
  ally: npc("Guardsman", 30, { athletics: 1 }),
  enemy: npc("Raider", 35, { athletics: 1, awareness: 1, "commonLore:War": 2 }),
});

function defineActor(globals) {
  return class extends globals.CONFIG.Actor.documentClass {
    rollItem() {
      return openAttack(globals, this);
    }

    prepareData() {
      const { base, skills = {}, trainedSkills } = this.system;
      if (this.type.endsWith("character")) this.system.gameSystem = this.type.split("-")[0];
      const toughnessBonus = Math.floor(base / 10);
      this.system.characteristics = {
        toughness: { bonus: toughnessBonus },
        ballisticSkill: { total: this.system.characteristics?.ballisticSkill.base ?? base },
        weaponSkill: { total: base },
      };
      if (trainedSkills) this.system.getArmourForLocation = (location) => ARMOUR[location];
      else if (base) {
        const prepare = ([location, value]) => [location, { value, toughnessBonus, total: value + toughnessBonus }];
        this.system.armour = Object.fromEntries(Object.entries(ARMOUR).map(prepare));
      }
      // An NPC has no prepared skills, only a method, which knows no speciality, and a list, which does.
      if (trainedSkills) {
        this.system.getSkillTarget = (key) => totalAt(base, trainedSkills[key] ?? 0);
        this.system.trainedSkillsList = Object.entries(trainedSkills).map(([key, rank]) => {
          const [skill, speciality] = key.split(":");
          const name = speciality ? `${GROUPS[skill]} (${speciality})` : SKILLS[key];
          return { key: speciality ? `${skill}:${speciality.toLowerCase()}` : key, name, target: totalAt(base, rank) };
        });
      }
      for (const [key, skill] of Object.entries(skills)) {
        for (const row of [skill, ...(skill.entries ?? [])]) row.current = totalAt(base, row.advance);
        skill.hidden = key === "demolition";
      }
    }
  };
}

function openAttack({ game, Hooks, Roll, ChatMessage }, actor) {
  const targeted = () => [...game.user.targets][0]?.document.actor ?? null;
  const body = element("div");
  const app = {
    rollType: "weapon",
    rollData: { weapon: { isRanged: true }, sourceActor: actor, targetActor: targeted() },
    _customModifier: 0,
    _activeCombatSituationals: new Set(),
    close: async () => panel.remove(),
    /** Every change draws it again, and calls the hook again. */
    async render() {
      await Promise.resolve();
      const options = app._activeCombatSituationals;
      const changing = (change) => (event) => (change(event.target), app.render());
      const option = (grade) => {
        const onchange = changing(({ checked }) => options[checked ? "add" : "delete"](`cover${grade}`));
        const checked = options.has(`cover${grade}`);
        return labelled(`${grade} Cover`, element("input", { type: "checkbox", checked, onchange }));
      };
      const typed = changing(({ value }) => (app._customModifier = parseInt(value, 10) || 0));
      body.replaceChildren(
        button(
          "Use target",
          changing(() => (app.rollData.targetActor = targeted())),
        ),
        ...Object.keys(COVER).map(option),
        labelled("Custom modifier", element("input", { type: "number", value: app._customModifier, onchange: typed })),
      );
      Hooks.callAll("renderUnifiedRollDialog", app, panel, {});
    },
  };
  async function roll() {
    const ticked = Object.keys(COVER).filter((grade) => app._activeCombatSituationals.has(`cover${grade}`));
    const cover = ticked.reduce((sum, grade) => sum + COVER[grade], 0);
    if (game.user.isGM && game.settings.get("wh40k-rpg", "auto-apply-damage")) {
      await app.rollData.targetActor?.update({ "system.damage": 20 - cover });
    }
    const content = `<p>Lasgun against ${actor.system.base + app._customModifier}, cover ${cover}</p>`;
    await ChatMessage.create({ content, rolls: [await new Roll("1d100").evaluate()] });
  }
  const panel = openPanel("Attack", body, rollOrCancel(roll));
  return app.render();
}

export default {
  id: "wh40k-rpg",
  version: "0.0.1-alpha.2",
  actors,
  // Helpers are global, so this one answers for `{{percent}}` in any module's template.
  helpers: { percent: (value, max) => (max > 0 ? (100 * value) / max : 0) },
  install(globals) {
    const { CONFIG, Hooks, game } = globals;
    CONFIG.Actor.documentClass = defineActor(globals);
    CONFIG.Item.documentClass = class extends CONFIG.Item.documentClass {
      /** A weapon without a formula is given 1d10. */
      prepareData() {
        const { damage = {}, special, attack = {} } = this.system;
        Object.assign(this.system, {
          effectiveDamageFormula: damage.formula || "1d10",
          effectiveDamageType: damage.type ?? "impact",
          effectivePenetration: damage.penetration ?? 0,
          effectiveRange: attack.range,
          effectiveToHit: 0,
          isMeleeWeapon: this.system.class === "melee",
          effectiveSpecial: new Set(special),
        });
      }
    };
    Hooks.once("init", () => {
      game.settings.register("wh40k-rpg", "degrees-mode", { scope: "world", type: String, default: "raw" });
      game.settings.register("wh40k-rpg", "auto-apply-damage", { scope: "world", type: Boolean, default: false });
      for (const action of ["half", "full", "charge", "run"])
        CONFIG.Token.movement.actions[action] = { teleport: false };
    });
    CONFIG.table.sheet = {
      kind: "v2",
      body: (actor, sheet) => sheet.append(button("Lasgun", () => openAttack(globals, actor))),
    };
  },
};
