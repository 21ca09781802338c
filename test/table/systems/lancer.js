// A double of Lancer 3.1.3. The PCs are mechs, whose pilots have no tokens.
//
// To drive it: a sheet has a button for each of WEAPONS, which opens the dialog "Attack" on the user's targets. That
// has a list "Cover of <token>" for each target, and Roll; the card reads "<token>: <total>, Accuracy <n>". A check
// opens the dialog "Check", with the field "Accuracy", Roll and Cancel. In the tracker, "Activate" starts a combatant's
// turn; the next turn only ends it, and never the round.
import { button, element, labelled, openPanel, rollOrCancel, select } from "./parts/panel.js";

const STATS = ["hull", "agi", "sys", "eng"];
const STATUSES = {
  cover_hard: "shield",
  cover_soft: "shield-halved",
  impaired: "bolt",
  flying: "feather",
  downandout: "skull",
};
const SQUAD = { Anvil: [2, 0, 0, 1], Kestrel: [0, 3, 1, 0], Lantern: [0, 0, 3, 1], Mattock: [1, 0, 0, 3] };

/** The flow and the prompt each judge what is melee, and differ. The roll goes by the prompt's `melee` and `thrown`. */
const WEAPONS = {
  Rifle: { type: "Ranged", melee: false },
  Blade: { type: "Melee", melee: true },
  "Basic Attack": { type: "Melee", melee: false },
  "Pilot's knife": { type: "Melee", melee: false },
  "Thrown knife": { type: "Melee", melee: false, thrown: true },
  "NPC's claws": { type: "Ranged", melee: true },
};

const stats = (values) => Object.fromEntries(STATS.map((key, at) => [key, values[at]]));
const pilotId = (at) => `pilot${at}`.padEnd(16, "x");
const tracks = (hp) => ({ hp: { value: hp, max: hp }, overshield: { value: 0 }, heat: { value: 0, max: 6 }, burn: 0 });
const GRENADE = {
  name: "Hex charges",
  type: "mech_system",
  system: { actions: [{ damage: [{ type: "Explosive", val: "1d6" }], range: [{ type: "Blast", val: 1 }] }] },
};

/** An NPC's weapon has its figures for each tier. */
const RIFLE = {
  name: "Assault rifle",
  type: "npc_feature",
  system: {
    type: "Weapon",
    attack_bonus: [1, 2, 3],
    accuracy: [0, 0, 0],
    damage: [4, 6, 8].map((val) => [{ type: "Kinetic", val }]),
    range: [{ type: "Range", val: 20 }],
  },
};

const npc = (name, values) => ({
  name,
  type: "npc",
  system: {
    ...stats(values),
    ...tracks(12),
    armor: 1,
    tier: 1,
    evasion: 8,
    edef: 8,
    size: 1,
    structure: { value: 1 },
    stress: { value: 1 },
    destroyed: false,
  },
  items: [{ name, type: "npc_class" }, RIFLE],
});

const actors = () => ({
  pcs: Object.keys(SQUAD).map((name, at) => ({
    name,
    type: "mech",
    system: {
      pilot: `Actor.${pilotId(at)}`,
      size: 1,
      ...tracks(10),
      save: 12,
      evasion: 10,
      edef: 8,
      structure: { value: 4 },
      stress: { value: 4 },
    },
    items: [{ name: "Frame", type: "frame" }, GRENADE],
  })),
  ally: npc("Militia", [0, 0, 0, 0]),
  enemy: npc("Assault", [1, 1, 0, -1]),
  extra: [
    ...Object.entries(SQUAD).map(([name, values], at) => ({
      _id: pilotId(at),
      name: `Pilot of ${name}`,
      type: "pilot",
      system: { ...stats(values), hp: { value: 7, max: 7 }, grit: 1, size: 0.5 },
      items: [{ name: "Hack or Fix", type: "skill", system: { curr_rank: 2 } }],
    })),
    { name: "Turret", type: "deployable", system: { ...stats([0, 0, 0, 0]), grit: 0, size: 0.5 } },
  ],
});

function defineActor({ CONFIG, ChatMessage, foundry, fromUuidSync }) {
  return class extends CONFIG.Actor.documentClass {
    /** Hit points can fall below 0. The card is public, and names the token. */
    async damageCalc(damage, { ap }) {
      const { armor = 0, resistances = {}, hp, overshield, heat, burn } = this.system;
      const resist = (type, amount) => (resistances[type.toLowerCase()] ? Math.ceil(amount / 2) : amount);
      const armoured = ["Kinetic", "Energy", "Explosive", "Variable"].map((type) =>
        resist(type, Math.max(0, damage[type] - (ap ? 0 : armor))),
      );
      const total = armoured.reduce((sum, one) => sum + one, resist("Burn", damage.Burn));
      const shielded = Math.min(total, overshield?.value ?? 0);
      const changes = {
        "system.hp.value": hp.value - total + shielded,
        ...(heat && {
          "system.overshield.value": overshield.value - shielded,
          "system.heat.value": heat.value + resist("Heat", damage.Heat),
          "system.burn": burn + resist("Burn", damage.Burn),
        }),
      };
      const name = foundry.utils.escapeHTML(this.token?.name ?? this.name);
      const content = `<p>${name} took ${total} damage!</p><a class="lancer-damage-undo">Undo</a>`;
      await Promise.all([this.update(changes), ChatMessage.create({ content })]);
      return total - shielded;
    }

    prepareData() {
      const { system } = this;
      const item = (type) => this.items.find((one) => one.type === type);
      if (this.type === "npc") system.class = item("npc_class");
      if (this.type !== "mech") return;
      // A link is stored as a UUID, and read as an object whose `id` is that UUID.
      const id = this._source.system.pilot;
      const pilot = id && fromUuidSync(id);
      system.pilot = id ? { id, status: pilot ? "resolved" : "missing" } : null;
      if (id) Object.defineProperty(system.pilot, "value", { value: pilot });
      system.loadout = { frame: item("frame") ? { value: item("frame") } : null };
      for (const key of [...STATS, "grit"]) {
        Object.defineProperty(system, key, { configurable: true, get: () => pilot?.system[key] ?? 0 });
      }
    }
  };
}

function installCombat({ CONFIG, Hooks }) {
  CONFIG.Combatant.documentClass = class extends CONFIG.Combatant.documentClass {
    prepareData() {
      this.initiative ??= 0;
      this.system.activations = { max: 1, value: 1, ...this.system.activations };
    }
  };
  const setActivations = (combatant, value) => combatant.update({ "system.activations.value": value });
  async function go(combat, hook, changes, options) {
    Hooks.callAll(hook, combat, changes, options);
    await combat.update(changes, options);
    return combat;
  }
  async function toRound(combat, hook, round, options) {
    for (const combatant of combat.combatants) await setActivations(combatant, combatant.system.activations.max);
    return go(combat, hook, { round, turn: null }, options);
  }
  CONFIG.Combat.documentClass = class extends CONFIG.Combat.documentClass {
    startCombat = () => toRound(this, "combatStart", 1, {});
    nextRound = () => toRound(this, "combatRound", this.round + 1, { direction: 1 });
    previousRound = () => toRound(this, "combatRound", Math.max(0, this.round - 1), { direction: -1 });
    nextTurn = () => go(this, "combatTurn", { turn: null }, { direction: 0 });
    previousTurn = () => go(this, "combatTurn", { turn: null }, { direction: -1 });
    async activateCombatant(id) {
      const combatant = this.combatants.get(id);
      const { value } = combatant.system.activations;
      if (value === 0) return this;
      await setActivations(combatant, value - 1);
      return go(this, "combatTurn", { turn: this.turns.indexOf(combatant) }, { direction: 1 });
    }
  };
  CONFIG.table.combatantButton = { label: "Activate", onClick: (combat, { id }) => combat.activateCombatant(id) };
}

/** What an attack prompt shows. A target's own status overwrites any cover that was preset. */
class AttackData {
  targets = [];
  constructor({ melee, thrown = false }, find) {
    Object.assign(this, { weapon: { melee, thrown }, find });
  }
  replaceTargets(uuids) {
    this.targets = uuids.map((targetUuid) => {
      const target = this.targets.find((one) => one.targetUuid === targetUuid) ?? { targetUuid, cover: 0 };
      const has = (status) => this.find(targetUuid).hasStatusEffect(status);
      return Object.assign(target, { cover: has("cover_hard") ? 2 : has("cover_soft") ? 1 : target.cover });
    });
    return this;
  }
}

function defineSteps({ game, Hooks, Roll, ChatMessage, fromUuidSync }) {
  const open = {};
  /** Opening a second prompt of one kind cancels the first. */
  const prompt = (name, body) =>
    new Promise((resolve) => {
      open[name]?.();
      const cancel = () => resolve(false);
      const panel = openPanel(
        name,
        body,
        rollOrCancel(() => resolve(true), cancel),
      );
      open[name] = () => (panel.remove(), cancel());
    });
  const d20 = (bonus, accuracy) => new Roll(`1d20+${bonus}${accuracy ? `+${accuracy}d6kh1` : ""}`).evaluate();
  const post = (actor, lines, rolls) => {
    const content = element("div", {}, ...lines.map((line) => element("p", {}, line))).outerHTML;
    return ChatMessage.create({ content, rolls, speaker: ChatMessage.getSpeaker({ actor }) });
  };
  const targeted = () => [...game.user.targets].map(({ document }) => document.uuid);
  const meetsCover = ({ weapon }) => !weapon.melee || weapon.thrown;
  const impaired = (actor) => (actor.statuses.has("impaired") ? 1 : 0);
  return {
    initStatRollData({ actor, item, data }) {
      // A wrong path rolls +0 without a word.
      data.bonus = item ? item.system.curr_rank * 2 : (actor.system[data.path.replace("system.", "")] ?? 0);
      data.acc_diff = { base: { accuracy: 0 } };
    },
    showStatRollHUD({ data }) {
      const { base } = data.acc_diff;
      const oninput = ({ target }) => (base.accuracy = Number(target.value));
      const field = labelled("Accuracy", element("input", { type: "number", value: base.accuracy, oninput }));
      return prompt("Check", element("div", {}, element("p", {}, data.title), field));
    },
    async rollCheck({ actor, data }) {
      data.result = { roll: await d20(data.bonus, data.acc_diff.base.accuracy - impaired(actor)) };
    },
    printStatRollCard: ({ actor, data }) =>
      post(actor, [`${data.title}: ${data.result.roll.total}`], [data.result.roll]),
    initAttackData({ data }) {
      const weapon = WEAPONS[data.title ?? "Basic Attack"];
      data.attack_type = weapon.type;
      data.acc_diff = new AttackData(weapon, fromUuidSync).replaceTargets(targeted());
    },
    async showAttackHUD({ data: { acc_diff: attack } }) {
      const body = element("div");
      const row = (target) => {
        const onchange = (event) => (target.cover = Number(event.target.value));
        const list = select(["None", "Soft", "Hard"], target.cover, { onchange });
        // A target's cover is reactive, so the prompt shows any change to it.
        Object.defineProperty(target, "cover", {
          get: () => Number(list.value),
          set(cover) {
            list.value = String(cover);
          },
        });
        return labelled(`Cover of ${fromUuidSync(target.targetUuid).name}`, list);
      };
      const draw = () => body.replaceChildren(...(meetsCover(attack) ? attack.targets.map(row) : []));
      const refresh = () => (attack.replaceTargets(targeted()), draw());
      const hooks = ["targetToken", "updateToken", "createActiveEffect", "deleteActiveEffect"];
      for (const hook of hooks) Hooks.on(hook, refresh);
      draw();
      const rolled = await prompt("Attack", body);
      for (const hook of hooks) Hooks.off(hook, refresh);
      return rolled;
    },
    async rollAttacks({ actor, data }) {
      data.attack_results = [];
      data.attack_rolls = { roll: "1d20", targeted: [] };
      for (const { targetUuid, cover } of data.acc_diff.targets) {
        const target = fromUuidSync(targetUuid);
        if (!target.actor) throw new Error(`The target ${targetUuid} has no actor.`);
        const accuracy = 0 - impaired(actor) - (meetsCover(data.acc_diff) ? cover : 0);
        const roll = await d20(actor.system.grit ?? 1, accuracy);
        data.attack_rolls.targeted.push({ targetUuid, roll: roll.formula });
        data.attack_results.push({ roll, line: `${target.name}: ${roll.total}, Accuracy ${accuracy}` });
      }
    },
    printAttackCard: ({ actor, data: { attack_results: results } }) =>
      post(
        actor,
        results.map(({ line }) => line),
        results.map(({ roll }) => roll),
      ),
  };
}

function installFlows(globals) {
  const flowSteps = new Map(Object.entries(defineSteps(globals)));
  const flow = (...steps) =>
    class {
      static steps = steps;
      /** An unknown anchor inserts the step twice. */
      static insertStepBefore(key, newKey) {
        const at = steps.indexOf(key);
        if (at === -1) steps.push(newKey);
        steps.splice(at, 0, newKey);
      }
      constructor(source, { title, path = "system.hull" } = {}) {
        const item = source.documentName === "Item" ? source : null;
        this.state = { actor: item?.parent ?? source, item, data: { title, path } };
      }
      async begin() {
        for (const key of steps) if ((await flowSteps.get(key)(this.state)) === false) return false;
        return true;
      }
    };
  const attack = () => flow("initAttackData", "showAttackHUD", "rollAttacks", "printAttackCard");
  const StatRollFlow = flow("initStatRollData", "showStatRollHUD", "rollCheck", "printStatRollCard");
  const flows = new Map(Object.entries({ StatRollFlow, WeaponAttackFlow: attack(), BasicAttackFlow: attack() }));
  globals.game.lancer = { flows, flowSteps };
}

export default {
  id: "lancer",
  version: "3.1.3",
  actors,
  install(globals) {
    const { CONFIG, Hooks, game } = globals;
    CONFIG.Actor.documentClass = defineActor(globals);
    CONFIG.Item.documentClass = class extends CONFIG.Item.documentClass {
      /** An NPC's weapon has one list of damage for each tier. */
      currentProfile() {
        return { damage: this.system.damage?.[0], range: this.system.range ?? [] };
      }
    };
    installCombat(globals);
    Hooks.once("init", () => {
      installFlows(globals);
      Object.assign(CONFIG.Token.movement.actions, { teleport: { teleport: true }, forced: { teleport: true } });
      CONFIG.statusEffects = Object.entries(STATUSES).map(([id, icon]) => ({
        id,
        name: id,
        img: `/art/${icon}/333333.svg`,
      }));
      CONFIG.specialStatusEffects.DEFEATED = "downandout";
    });
    // A new token takes its actor's size, or 1 without an actor, unless it opts out.
    Hooks.on("preCreateToken", ({ _source: token }) => {
      const size = Math.max(1, game.actors.get(token.actorId)?.system.size ?? 1);
      if (!token.flags.lancer?.manual_token_size) Object.assign(token, { width: size, height: size });
    });
    // And it is put back to that size whenever its actor changes.
    Hooks.on("updateActor", (actor, _changes, _options, userId) => {
      const size = Math.max(1, actor.system.size);
      const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => token.actor === actor));
      for (const token of userId === game.user.id ? tokens : []) {
        if (!token.flags.lancer?.manual_token_size) void token.update({ width: size, height: size });
      }
    });
    const attack = (actor, title) => new (game.lancer.flows.get("WeaponAttackFlow"))(actor, { title }).begin();
    CONFIG.table.sheet = {
      kind: "v1",
      body(actor, sheet) {
        const line = STATS.map((key) => `${key.toUpperCase()} ${actor.system[key]}`).join(", ");
        sheet.append(
          element("p", {}, line),
          ...Object.keys(WEAPONS).map((name) => button(name, () => attack(actor, name))),
        );
      },
    };
  },
};
