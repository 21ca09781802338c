// The cast says which of this world's actors stands for each actor of a defence. This file also drafts their tokens.
import { findOrImportActor, isBlankUuid, matchActor } from "../../foundry/actors.js";
import { computeTokenCorner } from "../../foundry/grid.js";
import { idOf } from "../../foundry/ids.js";
import {
  type Defence,
  type DefenceObjective,
  getActorKey,
  listDefenceActors,
  type PlacedToken,
} from "../../storage/defences/defence.js";
import type { ActorReference } from "../../storage/sitrep/wave-entries.js";
import { refuse } from "../refusal.js";
import type { Marker } from "../sitrep/markers.js";
import { BLANK_ACTOR, findNamedActor, nameBlankActor, type NamedActor } from "../sitrep/wave-actors.js";
import { draftActorToken, draftToken, type Floor } from "../token-drafts.js";

/** The cast is keyed by `getActorKey`. */
export type Cast = Map<string, NamedActor>;

/**
 * `chosen` holds the GM's choices, keyed by the UUID or the name that the defence has. An actor that is neither chosen
 * nor found in this world is blank.
 */
export async function requireCast(defence: Defence, chosen: Record<string, string>): Promise<Cast> {
  const references = listDefenceActors(defence);
  const unknown = Object.keys(chosen).find((key) => references.every(({ uuid, name }) => key !== uuid && key !== name));
  if (unknown !== undefined)
    refuse(
      "bad-argument",
      { field: `actors.${unknown}` },
      { code: "one-of", params: { values: references.map(({ name }) => name).join(", ") } },
    );
  const choices = new Map(Object.entries(chosen));
  const cast: Cast = new Map();
  for (const reference of references) {
    const key = getActorKey(reference);
    const given = choices.get(key) ?? choices.get(reference.name) ?? matchActor(reference) ?? BLANK_ACTOR;
    const named = given === BLANK_ACTOR ? nameBlankActor(reference.name) : await findNamedActor(given);
    cast.set(key, named ?? refuse("no-wave-actor"));
  }
  return cast;
}

export const getCastActor = (cast: Cast, reference: ActorReference): NamedActor =>
  cast.get(getActorKey(reference)) ?? nameBlankActor(reference.name);

/** Returns undefined for a blank actor. A compendium's actor is imported, because a token cannot use it there. */
async function loadCastActor(cast: Cast, reference: ActorReference | undefined): Promise<Actor | undefined> {
  const uuid = reference && getCastActor(cast, reference).actor;
  return uuid && !isBlankUuid(uuid) ? findOrImportActor(uuid) : undefined;
}

export async function buildPlacedTokenData(
  scene: Scene,
  id: string,
  token: PlacedToken,
  cast: Cast,
  floor: Floor,
): Promise<{ _id: string }> {
  const { name, at, friendly } = token;
  const actor = await loadCastActor(cast, token.actor);
  const { draft, data } = await draftToken(scene, actor, { id, name, side: friendly ? "pc" : "npc" }, floor);
  const disposition = CONST.TOKEN_DISPOSITIONS[friendly ? "FRIENDLY" : "HOSTILE"];
  const placed = { ...data, name, disposition, hidden: true, ...computeTokenCorner(draft, at) };
  return placed;
}

export async function buildObjectiveMarker(
  scene: Scene,
  id: string,
  objective: DefenceObjective,
  cast: Cast,
  floor: Floor,
): Promise<Marker> {
  const { name, art, at, size, hidden, zone } = objective;
  const actor = await loadCastActor(cast, objective.actor);
  const src = actor && (await draftActorToken(scene, id, actor, floor)).draft.texture.src;
  return {
    id,
    name,
    art,
    size,
    hidden,
    spot: { ...at, ...floor },
    hasZone: zone,
    ...(actor && { actorData: { actorId: idOf(actor), actorLink: false, texture: { src: src ?? null } } }),
  };
}
