// This file reads who a Lancer actor is: whose mech it is, whether it is destroyed or mounted, and its templates.
import * as v from "valibot";
import { getTokenBody, measureSpacesBetween } from "../../foundry/grid.js";
import { isSameLevel } from "../../foundry/levels.js";
import { findTokenLevel } from "../../foundry/versions.js";
import { NPC_TEMPLATES, type NpcTemplate } from "../../rules/sitrep/numbers.js";
import { Integer, isOfType, readDocumentType, readPath } from "../untyped.js";

const PilotLink = v.nullable(v.object({ id: v.string(), value: v.optional(v.unknown()) }));

/** Returns a mech's link to its pilot, which is null if it has none. Any other actor has no link. */
export const readPilotLink = (actor: Actor): v.InferOutput<typeof PilotLink> =>
  isOfType(actor, "mech") ? v.parse(PilotLink, readPath(actor, "system.pilot")) : null;

export const getCharacterKey = (actor: Actor): string => readPilotLink(actor)?.id ?? actor.uuid;

/**
 * Returns whether the actor is a hand-built mech that still works. Such a mech has no structure and no stress until its
 * first Full Repair, but it does have hit points.
 */
const isHandBuilt = (actor: Actor): boolean =>
  readDocumentType(actor) === "mech" &&
  readPath(actor, "system.stress.value") === 0 &&
  !(Number(readPath(actor, "system.hp.value")) <= 0);

/** Returns whether the actor is a wreck. A sheet with no frame or class also has no structure, but is not a wreck. */
export function isDestroyed(actor: Actor): boolean {
  if (readDocumentType(actor) === "npc" && readPath(actor, "system.destroyed") === true) return true;
  if (isHandBuilt(actor)) return false;
  const chassis = readPath(actor, readDocumentType(actor) === "mech" ? "system.loadout.frame.value" : "system.class");
  return !!chassis && v.parse(Integer, readPath(actor, "system.structure.value")) <= 0;
}

/**
 * Returns whether the token is a mounted pilot. The system does not record who is mounted, so a pilot counts as mounted
 * while they share a space with a working mech of their own.
 */
export function isMounted(token: TokenDocument, isDefeated: (other: TokenDocument) => boolean): boolean {
  const { actor, parent: scene } = token;
  if (!actor || !scene || readDocumentType(actor) !== "pilot") return false;
  return scene.tokens.some(
    (other) =>
      !!other.actor &&
      readDocumentType(other.actor) === "mech" &&
      getCharacterKey(other.actor) === actor.uuid &&
      isSameLevel(findTokenLevel(token), findTokenLevel(other)) &&
      !isDefeated(other) &&
      measureSpacesBetween(scene, getTokenBody(scene, token), getTokenBody(scene, other)) < 0.5,
  );
}

/**
 * Lists an NPC's templates. Each is recognised by its id in the core book's data, or by its name if it was made by
 * hand.
 */
export function listNpcTemplates(actor: Actor): NpcTemplate[] {
  const items = actor.items.filter((item) => readDocumentType(item) === "npc_template");
  return NPC_TEMPLATES.filter((template) =>
    items.some(
      (item) => readPath(item, "system.lid") === `npct_${template}` || item.name.trim().toLowerCase() === template,
    ),
  );
}

/**
 * Counts the activations that a combatant has spent. This count stays the same when the GM grants another activation in
 * mid-turn.
 */
export function countSpentActivations(combatant: Combatant): number {
  const { max, value } = v.parse(v.object({ max: Integer, value: Integer }), readPath(combatant, "system.activations"));
  return max - value;
}
