// A weapon is plain data, which is typed, kept in the library, or read from a character sheet.
import type { Dice } from "../dice/models.js";

/** A save lets whoever a blast catches take less of its damage. */
export interface Save {
  /** This is the game system's id for what is rolled. The default is its save against explosions. */
  kind?: string;
  /** The DC applies where a roll must reach a number, and the modifier where it must stay under a skill's total. */
  dc?: number;
  modifier?: number;
  /** If this is true, a success avoids all the damage, and not half of it. */
  negates?: boolean;
}

export interface Weapon {
  name: string;
  /** The damage is a dice formula, which is rolled once for everyone who is caught. */
  damage: string;
  /** This is the game system's id for the type of damage. A type that the system does not know counts as none. */
  type?: string;
  penetration: number;
  /** The radius is measured in spaces. */
  radius: number;
  /** This formula gives the number of spaces by which the weapon misses the spot that it is aimed at. */
  scatter?: string;
  save?: Save;
  /** A weapon that comes from above, as a shell does, meets the roof of a house or a bunker. */
  fromAbove?: boolean;
  /** The blast of a heavy weapon, such as a shell or a charge, also hits the sections of works in its radius. */
  heavy?: boolean;
}

export const WEAPON_IDS = ["frag-grenade", "fire-bomb", "mortar-shell", "heavy-shell", "demolition-charge"] as const;
export type WeaponId = (typeof WEAPON_IDS)[number];

/** Traps, mines and grenades go off as this weapon unless the GM chooses another. */
export const DEFAULT_WEAPON: WeaponId = "frag-grenade";

/** A charge that is set at a work goes off as this weapon. */
export const CHARGE_WEAPON: WeaponId = "demolition-charge";

const CHARGE = { radius: 1, heavy: true };
const MORTAR = { radius: 2, scatter: "1d4-1", fromAbove: true, heavy: true };
const HOWITZER = { radius: 3, scatter: "1d6-1", fromAbove: true, heavy: true };

/** These figures are Dig In's own. Each kind of dice has its own, because its games count damage on their own scale. */
export const SHIPPED_WEAPONS: Record<Dice, Record<WeaponId, Omit<Weapon, "name">>> = {
  d100: {
    "frag-grenade": { damage: "2d10+1", type: "explosive", penetration: 0, radius: 1 },
    "fire-bomb": { damage: "1d10+5", type: "energy", penetration: 3, radius: 1, save: {} },
    "mortar-shell": { damage: "2d10+4", type: "explosive", penetration: 2, ...MORTAR },
    "heavy-shell": { damage: "3d10+8", type: "explosive", penetration: 5, ...HOWITZER },
    "demolition-charge": { damage: "4d10+5", type: "explosive", penetration: 7, ...CHARGE },
  },
  lancer: {
    "frag-grenade": { damage: "1d6+1", type: "explosive", penetration: 0, radius: 1, save: { dc: 11 } },
    "fire-bomb": { damage: "1d3+1", type: "burn", penetration: 0, radius: 1, save: { dc: 11 } },
    "mortar-shell": { damage: "1d6+3", type: "explosive", penetration: 0, save: { dc: 12 }, ...MORTAR },
    "heavy-shell": { damage: "2d6+3", type: "explosive", penetration: 0, save: { dc: 13 }, ...HOWITZER },
    "demolition-charge": { damage: "3d6+1", type: "explosive", penetration: 1, save: { dc: 13 }, ...CHARGE },
  },
  d20: {
    "frag-grenade": { damage: "3d6", type: "piercing", penetration: 0, radius: 2, save: { dc: 13 } },
    "fire-bomb": { damage: "2d8", type: "fire", penetration: 0, radius: 1, save: { dc: 13 } },
    "mortar-shell": { damage: "4d6", type: "bludgeoning", penetration: 0, save: { dc: 14 }, ...MORTAR },
    "heavy-shell": { damage: "6d8", type: "bludgeoning", penetration: 0, save: { dc: 16 }, ...HOWITZER },
    "demolition-charge": { damage: "5d10", type: "bludgeoning", penetration: 0, save: { dc: 16 }, ...CHARGE },
  },
};

/** A pit harms only whoever falls into it. It has no save, because its victim has already failed to notice it. */
export const PIT_WEAPONS: Record<Dice, Omit<Weapon, "name">> = {
  d100: { damage: "1d10+3", type: "rending", penetration: 2, radius: 0 },
  lancer: { damage: "1d6+1", type: "kinetic", penetration: 0, radius: 0 },
  d20: { damage: "2d6+2", type: "piercing", penetration: 0, radius: 0 },
};

/** These types of damage are offered where the game system's adapter lists none. */
export const USUAL_DAMAGE_TYPES: Record<Dice, string[]> = {
  d100: ["explosive", "energy", "impact", "rending"],
  lancer: ["explosive", "kinetic", "energy", "burn", "heat"],
  d20: ["bludgeoning", "piercing", "slashing", "fire", "cold", "acid", "poison"],
};
