// This file finds the actors that a wave names, in the world or in a compendium.
import * as v from "valibot";
import { isRecord } from "../rules/checked/input.js";
import { idOf } from "./ids.js";

const ImportedActor = v.object({ _stats: v.object({ compendiumSource: v.string() }) });

/** Finds the world's actor that has this UUID, or that was imported from it. */
export const findWorldActor = (uuid: string): Actor | undefined =>
  game.actors.find((actor) => actor.uuid === uuid) ??
  game.actors.find((actor) => v.is(ImportedActor, actor) && actor._stats.compendiumSource === uuid);

/** Returns whether the actor is in the world or in the index of a compendium. Nothing is loaded. */
export const isActorAvailable = (uuid: string): boolean =>
  !!findWorldActor(uuid) || !!fromUuidSync(uuid, { strict: false });

/** Loads the actor with this id or UUID. An unlinked token's actor gives the actor that it is a copy of. */
export async function findActor(idOrUuid: string): Promise<Actor | undefined> {
  const found: unknown = game.actors.get(idOrUuid) ?? (await fromUuid(idOrUuid).catch(() => null));
  if (!(found instanceof Actor)) return undefined;
  return found.isToken ? game.actors.get(idOf(found)) : (found as Actor);
}

/** Returns the world's actor for a UUID. A compendium's actor is imported once, because a token cannot use it there. */
export async function findOrImportActor(uuid: string): Promise<Actor | undefined> {
  const actor = findWorldActor(uuid) ?? (await findActor(uuid));
  const pack = actor?.pack && game.packs.get(actor.pack);
  if (!pack) return actor;
  return game.actors.importFromCompendium(pack as never, idOf(actor), {}, { keepId: false });
}

function differsFrom(changes: unknown, base: unknown): boolean {
  if (!isRecord(changes) || !isRecord(base)) return JSON.stringify(changes) !== JSON.stringify(base);
  return Object.entries(changes).some(([key, value]) => differsFrom(value, base[key]));
}

/**
 * Returns whether an unlinked token's own sheet has any figure that its actor's has not, as it does once it is hurt.
 */
export const hasOwnSheetChanges = ({ _source, actorId }: TokenDocument): boolean =>
  differsFrom(_source.delta?.system ?? {}, game.actors.get(actorId ?? "")?._source.system ?? {});
