// This file finds the actors that a wave or a defence names, in the world or in a compendium.
import * as v from "valibot";
import { toLowerCaseName } from "../rules/text.js";
import type { ActorReference } from "../storage/sitrep/wave-entries.js";
import { computeStableId, idOf } from "./ids.js";
import { isStandIn } from "./tokens.js";

const ImportedActor = v.object({ _stats: v.object({ compendiumSource: v.string() }) });

const readCompendiumSource = (actor: Actor): string | undefined =>
  v.is(ImportedActor, actor) ? actor._stats.compendiumSource : undefined;

/** Finds the world's actor that has this UUID, or that was imported from it. */
export const findWorldActor = (uuid: string): Actor | undefined =>
  game.actors.find((actor) => actor.uuid === uuid) ?? game.actors.find((actor) => readCompendiumSource(actor) === uuid);

/** Lists the world's actors that a wave can be made of. */
export const listNpcActors = (): Actor[] => game.actors.filter((actor) => !actor.hasPlayerOwner && !isStandIn(actor));

export function toActorReference(actor: Actor): ActorReference & { uuid: string } {
  const source = readCompendiumSource(actor);
  return { name: actor.name, uuid: actor.uuid, ...(source && { source }) };
}

/** Returns whether the UUID leads to an actor of the GM's, in the world or in a compendium's index. */
export function isNpcAvailable(uuid: string): boolean {
  const actor = findWorldActor(uuid);
  return actor ? !actor.hasPlayerOwner : !!fromUuidSync(uuid, { strict: false });
}

/**
 * Returns the UUID of the actor that a reference means in this world: the same actor, or else one with the same
 * compendium source, or else the only one with that name. Nothing is loaded.
 */
export function matchActor({ uuid, source, name }: ActorReference): string | undefined {
  const known = [uuid, source].find((candidate) => candidate && isNpcAvailable(candidate));
  if (known) return findWorldActor(known)?.uuid ?? known;
  const [namesake, another] = listNpcActors().filter((actor) => toLowerCaseName(actor.name) === toLowerCaseName(name));
  return another ? undefined : namesake?.uuid;
}

const BLANK_PREFIX = "Blank.";

/** A blank actor is only a name. Its tokens have no sheet, and it has this made-up UUID in a wave. */
export const toBlankUuid = (name: string): string => BLANK_PREFIX + computeStableId(name);

export const isBlankUuid = (uuid: string): boolean => uuid.startsWith(BLANK_PREFIX);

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
