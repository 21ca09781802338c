// The world that is played in: the table's farm, with six players, an upper floor, a stair and a combat.
import { complete } from "../table/store/schema.js";
import { idFor, seedWorld } from "../table/store/seed.js";
import system from "../table/systems/generic.js";

export const [HOUSE, UPSTAIRS, STAIR, COMBAT] = ["Farmhouse", "Upstairs", "Stair", "Combat"].map(idFor);

export function storedWorld(options) {
  const world = seedWorld(system, { players: 6, ...options });
  const [scene] = world.scenes;
  const room = (name, x, width, more) => {
    const shapes = [{ type: "rectangle", x, y: 200, width, height: 300 }];
    return complete("Region", { _id: idFor(name), name, shapes, ...more }, world.generation);
  };
  scene.regions.push(
    room("Upstairs", 1000, 400, { elevation: { bottom: 4, top: 8 } }),
    room("Stair", 1300, 100, { behaviors: [{ _id: idFor("Climb"), name: "Climb", type: "teleportToken" }] }),
  );
  const combatants = scene.tokens.slice(0, 3).map(({ _id, actorId }, at) => {
    return { _id: idFor(`combatant${at}`), tokenId: _id, actorId, sceneId: scene._id, initiative: at };
  });
  world.combats.push(
    complete("Combat", { _id: COMBAT, scene: scene._id, round: 1, turn: 0, combatants }, world.generation),
  );
  return world;
}

export const flagsOf = (document) => document.flags?.["dig-in"] ?? {};

/** A stored journal's entries in order, read without the module's help. */
export const entriesOf = (journal) =>
  Object.entries(journal?.log ?? {})
    .flatMap(([id, writings]) => {
      const seq = Math.min(...Object.keys(writings).filter((key) => !writings[key].withdrawn));
      return seq in writings ? { ...writings[seq], id, seq } : [];
    })
    .sort((a, b) => a.seq - b.seq || (a.id < b.id ? -1 : 1));

/** What adds an entry of format 1 after turn `seq`, written without the module's help. */
export const writeOf = (seq, id, entry) => ({ format: 1, log: { [id]: { [seq + 1]: entry } } });

/** Each function lists a stored scene's journals of one kind. */
export const JOURNALS_OF = {
  work: (scene) => scene.regions.map((region) => flagsOf(region).work),
  sitrep: (scene) => Object.values(flagsOf(scene).sitreps ?? {}),
  scene: (scene) => [flagsOf(scene).journal],
  preparation: (scene) => [flagsOf(scene).preparation],
};
