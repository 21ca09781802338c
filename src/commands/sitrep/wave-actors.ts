// These functions find the actors that a wave's tokens are made from.
import { findActor, isBlankUuid, toActorReference, toBlankUuid } from "../../foundry/actors.js";
import { formatList } from "../../foundry/i18n.js";
import { listMissingActors } from "../../state/sitrep/waves.js";
import type { Wave } from "../../storage/sitrep/record.js";
import type { WaveActor } from "../../storage/sitrep/wave-entries.js";
import { refuse } from "../refusal.js";

/** A command takes this word in place of an actor's id, to mean a blank actor. */
export const BLANK_ACTOR = "blank";

/** These fields name an actor in a wave. */
export type NamedActor = Pick<WaveActor, "actor" | "name" | "source">;

export const nameBlankActor = (name: string): NamedActor => ({ actor: toBlankUuid(name), name });

/** Loads the actor with this id or UUID, and refuses if it is a player's. */
export async function findNamedActor(idOrUuid: string): Promise<NamedActor | undefined> {
  const actor = isBlankUuid(idOrUuid) ? undefined : await findActor(idOrUuid);
  if (!actor) return undefined;
  if (actor.hasPlayerOwner) refuse("not-for-wave", { name: actor.name });
  const { uuid, ...reference } = toActorReference(actor);
  return { actor: uuid, ...reference };
}

/** Refuses if the wave names an actor that is gone. */
export function checkActorsAreAvailable(wave: Wave): void {
  const names = listMissingActors(wave).map(({ name }) => name);
  if (names.length > 0) refuse("actors-missing", { names: formatList(names) });
}
