// Compendia of actors. A world lists them as `packs: [{ id, actors }]`, and nothing writes to them.
import { copy } from "../store/data.js";
import { strict } from "./strict.js";

const COMPENDIUM_UUID = /^Compendium\.([\w-]+\.[\w-]+)\.Actor\.(\w+)$/;

export const isCompendiumUuid = (uuid) => String(uuid).startsWith("Compendium.");

export function createCompendia(env) {
  const listPacks = () => env.world.packs ?? [];

  function findSource(uuid) {
    const [, pack, id] = COMPENDIUM_UUID.exec(uuid) ?? [];
    const source = listPacks()
      .find((one) => one.id === pack)
      ?.actors.find(({ _id }) => _id === id);
    return source && { pack, source };
  }

  const toCollection = ({ id, actors }) =>
    strict("a compendium", {
      collection: id,
      documentName: "Actor",
      index: actors.map(({ _id }) => ({ _id, uuid: `Compendium.${id}.Actor.${_id}` })),
    });

  return {
    packs: strict("game.packs", {
      filter: (test) => listPacks().map(toCollection).filter(test),
      get: (id) =>
        listPacks()
          .map(toCollection)
          .find(({ collection }) => collection === id),
    }),

    /** An entry of the index is not a document, and has only a few of its fields. */
    findIndexEntry(uuid) {
      const { _id, name, type } = findSource(uuid)?.source ?? {};
      return _id ? { _id, name, type, uuid } : null;
    },

    async load(uuid) {
      const found = findSource(uuid);
      if (!found) return null;
      return Object.assign(new env.CONFIG.Actor.documentClass(copy(found.source)), { pack: found.pack });
    },

    importActor({ collection }, id, changes, { keepId }) {
      const compendiumSource = `Compendium.${collection}.Actor.${id}`;
      const data = { ...copy(findSource(compendiumSource).source), ...changes, _stats: { compendiumSource } };
      return env.CONFIG.Actor.documentClass.create(data, { keepId });
    },
  };
}
