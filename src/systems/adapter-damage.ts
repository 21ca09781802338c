// These types are the part of an adapter's contract that puts damage on sheets and reads weapons from them.
import type { AttackRuleId } from "../rules/fighting/attack-rules.js";
import type { AttackFigures, DamagePart, TargetDefence } from "../rules/fighting/attack.js";
import type { Save } from "../rules/fighting/weapon.js";
import type { Hit } from "../rules/works/hits.js";
import type { ApplyStep, SheetFigures } from "../storage/sheet-steps.js";

/** This is the damage of one hit on one character, after Dig In's cover and any save. */
export interface SheetHit {
  damage: number;
  penetration: number;
  location: Hit["location"];
  /** The type is one of the adapter's own, or undefined if the damage has none. */
  type: string | undefined;
  /** If the damage has several types, these are its shares, and `type` is that of the first. */
  parts?: { damage: number; type: string | undefined }[];
  /** True means that the damage comes from a blast. */
  isArea: boolean;
}

/** A damage field is a number on a sheet that damage changes, such as hit points. */
export interface DamageField {
  /** The id is stored, and is shown unless Dig In has a name for it. It has letters and digits only. */
  id: string;
  /** The path leads from the actor to the number, as in `system.hp.value`. */
  path: string;
  /** Undo raises the number no further than this. */
  max?: number;
}

/** Dig In measures the fields before and after `apply`, and gives the difference back on Undo. */
export interface DamageAdapter {
  /** These are the ids of the system's types of damage. */
  types?: string[];
  /** Lists the fields that damage may change. An empty list means that this actor cannot take damage. */
  fieldsOf(actor: Actor): DamageField[];
  /** Applies a hit with the system's own armour and resistances, and resolves once the sheet is written. */
  apply(actor: Actor, hit: SheetHit, token: TokenDocument): Promise<unknown>;
  /** Returns whether a message that is about to be posted during `apply` is the system's own card for the hit. */
  isOwnCard?(message: ChatMessage): boolean;
  /** Returns a key that is shared by tokens of different actors that have one pool of hit points. */
  poolOf?(token: TokenDocument): string | undefined;
  /** Names what the GM has to do now that the fields have changed by this much, such as a structure check. */
  followUpOf?(actor: Actor, changes: SheetFigures): string | undefined;
  /** Reads the figures that damage can lead to and that Undo cannot give back. Undo names those that have changed. */
  lastingFiguresOf?(actor: Actor): SheetFigures;
  /** Returns the changes that Undo should reverse, for a system that has refilled a field since the damage. */
  changesToUndo?(actor: Actor, applied: Pick<ApplyStep, "changes" | "lasting" | "followUp">): SheetFigures;
}

export type Length = { spaces: number } | { metres: number };

/** An item's radius is left out if the item has no round area. */
export interface ItemWeapon {
  /** Each part is a formula without references to the sheet. An empty list means that the item does no damage. */
  parts: DamagePart[];
  penetration?: number;
  radius?: Length;
  save?: Save;
}

/** This is a weapon that an actor can attack with. Its damage includes what the actor adds, such as their strength. */
export interface SheetWeapon extends Pick<ItemWeapon, "parts" | "penetration"> {
  name: string;
}

/** Without a `reach`, a melee attack reaches the next space, and any other reaches as far as the attacker sees. */
export interface SheetAttack extends AttackFigures {
  reach?: Length;
  normalRange?: Length;
}

/** Without a volley adapter, a volley is rolled by the plain rule of the dice, with figures that the GM types. */
export interface VolleyAdapter {
  rule: AttackRuleId;
  /** Lists the actor's standard attacks on one target, with the likeliest first. Their figures include conditions. */
  attacksOf(actor: Actor): SheetAttack[];
  /** Returns null if the actor cannot be attacked, or undefined if its sheet has no defence. */
  defenceOf?(actor: Actor, attack: AttackFigures): TargetDefence | null | undefined;
}
