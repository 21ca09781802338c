// A game system that Dig In has no adapter for, with sheets of either kind.
const actor = (name, type = "character") => ({ name, type, system: { health: 10 } });

export default {
  id: "generic",
  version: "1.0.0",
  variants: ["v2", "v1"],
  actors: () => ({
    pcs: ["Sergeant", "Gunner", "Medic", "Sapper"].map((name) => actor(name)),
    ally: actor("Guardsman", "npc"),
    enemy: actor("Raider", "npc"),
  }),
  install({ CONFIG }, { variant }) {
    CONFIG.table.sheet = { kind: variant };
  },
};
