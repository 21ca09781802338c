// A double of dnd5e 5.3.3 and 6.
//
// To drive it: a sheet has a button for each weapon, which opens the dialog "Attack Roll" on the user's targets, and
// one for Fireball and for a Dexterity save. Each dialog has Normal, Advantage, Disadvantage and Cancel, and a dagger's
// has the list "Attack Mode". An attack's card lists "<token>: AC <n>, hit" or "miss". Fireball's card has "Save",
// which rolls for the selected tokens, and "Place template", which lays it on the user's target.
import { combineFields, defineActor, mapValues, SKILLS } from "./parts/dnd5e-actor.js";
import { defineCards, defineItem } from "./parts/dnd5e-cards.js";
import { defineRolling } from "./parts/dnd5e-rolls.js";
import { button, element } from "./parts/panel.js";

const STATUSES = { coverHalf: "shield-halved", coverThreeQuarters: "shield", coverTotal: "ban", dead: "skull" };
const SQUAD = { Brakka: [3, 1, 0, 1], Ilsa: [0, 3, 1, 2], Odo: [-1, 1, 4, 1], Wren: [1, 0, 0, 3] };
const PROFICIENT = { Brakka: ["ath"], Ilsa: ["acr", "prc"], Odo: ["his", "inv"], Wren: ["sur"] };

const weapon = (name, value, denomination, range, more) => ({
  name,
  type: "weapon",
  system: {
    type: { value },
    damage: { base: { number: 1, denomination, types: ["piercing"] } },
    range: { ...range, units: "ft" },
    ...more,
  },
});
const ITEMS = [
  weapon("Longbow", "martialR", 8, { value: 150, long: 600 }),
  weapon("Sword", "martialM", 6, { reach: 5 }),
  weapon(
    "Dagger",
    "simpleM",
    4,
    { reach: 5, value: 20, long: 60 },
    { modes: ["oneHanded", "thrown"], properties: ["thr"] },
  ),
  {
    name: "Fireball",
    type: "spell",
    system: {
      damage: { base: { number: 8, denomination: 6, types: ["fire"] } },
      target: { template: { type: "sphere", size: 20, units: "ft" } },
      save: { ability: "dex", dc: 15 },
      onSave: "half",
    },
  },
];

const creature = (name, type, [str, dex, int, wis], ac) => ({
  name,
  type,
  system: {
    mods: { str, dex, int, wis },
    trained: PROFICIENT[name] ?? [],
    attributes: { ac: { base: ac }, hp: { value: 12, max: 12, temp: null } },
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

/**
 * Version 6 gives a creature's token the size of its actor, which here is always one space, unless the size is locked.
 */
function syncTokenSizes({ Hooks, game }) {
  for (const hook of ["createToken", "updateToken"]) {
    Hooks.on(hook, (token) => {
      const isSynced = token.width !== 1 && token.actor?.system.skills && !token.flags.dnd5e?.lockSize;
      if (isSynced && game.user.isActiveGM) void token.update({ width: 1, height: 1 });
    });
  }
}

export default {
  id: "dnd5e",
  version: "5.3.3",
  variants: ["5.3", "6"],
  versions: { 6: "6.0.6" },
  needsV14: ["6"],
  grid: { distance: 5, units: "ft" },
  actors,

  install(globals, { variant }) {
    const isVersion6 = variant === "6";
    const { CONFIG, Hooks, game } = globals;
    const build = defineRolling(globals, isVersion6);
    CONFIG.Actor.documentClass = defineActor(globals, build, isVersion6);
    CONFIG.Item.documentClass = defineItem(globals, build, isVersion6);
    CONFIG.DND5E = { skills: mapValues(SKILLS, ([label, ability]) => ({ label, ability })) };
    CONFIG.table.enrichCard = defineCards(globals, isVersion6);
    const combineModes = (system, paths) =>
      combineFields(
        system,
        paths.map((path) => path.replace(/\.mode$/, "")),
      );
    const shared = isVersion6 ? { D20RollModificationField: { combineFields } } : {};
    globalThis.dnd5e = { dataModels: { shared, fields: { AdvantageModeField: { combineFields: combineModes } } } };
    if (isVersion6) syncTokenSizes(globals);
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
