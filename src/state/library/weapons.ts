// This file lists the weapons that the GM can choose from: those that Dig In ships, and those in the library.
import { t } from "../../foundry/i18n.js";
import {
  CHARGE_WEAPON,
  DEFAULT_WEAPON,
  PIT_WEAPONS,
  SHIPPED_WEAPONS,
  type Weapon,
  WEAPON_IDS,
  type WeaponId,
} from "../../rules/fighting/weapon.js";
import { findEntryByName } from "../../storage/library/library.js";
import type { WorkRecord } from "../../storage/works/record.js";
import { getGameDice } from "../../systems/active.js";
import { getTrapKind } from "../works/hazards.js";
import { getLibrary } from "./library.js";

const buildShippedWeapon = (id: WeaponId): Weapon => ({
  name: t(`Weapon.shipped.${id}`),
  ...structuredClone(SHIPPED_WEAPONS[getGameDice()][id]),
});

/**
 * A weapon in the library takes the place of a shipped one with the same name, so that the GM can change its figures.
 */
function getWeaponInPlaceOf(id: WeaponId): Weapon {
  const shipped = buildShippedWeapon(id);
  return findEntryByName(getLibrary().weapons, shipped.name) ?? shipped;
}

export const listWeapons = (): Weapon[] => [
  ...new Set([...WEAPON_IDS.map(getWeaponInPlaceOf), ...getLibrary().weapons]),
];

export const getDefaultWeapon = (): Weapon => getWeaponInPlaceOf(DEFAULT_WEAPON);

/** A pit's weapon is not among those that can be aimed, but one in the library can take its place too. */
function getPitWeapon(): Weapon {
  const name = t("Weapon.pit");
  return findEntryByName(getLibrary().weapons, name) ?? { name, ...PIT_WEAPONS[getGameDice()] };
}

/** Finds a weapon by its name, or a shipped one by its id, which is the same in every language. */
export function findWeapon(nameOrId: string): Weapon | undefined {
  const id = WEAPON_IDS.find((other) => other === nameOrId);
  return findEntryByName([...listWeapons(), getPitWeapon()], nameOrId) ?? (id && getWeaponInPlaceOf(id));
}

export const getChargeWeapon = (): Weapon => getWeaponInPlaceOf(CHARGE_WEAPON);

/** Returns the weapon that a work's traps, mines or pits have until the GM chooses another. */
export const getUsualTrapWeapon = (work: Pick<WorkRecord, "plan">): Weapon =>
  getTrapKind(work) === "pit" ? getPitWeapon() : getDefaultWeapon();

export const getTrapWeapon = (work: Pick<WorkRecord, "plan" | "trapWeapon">): Weapon =>
  work.trapWeapon ?? getUsualTrapWeapon(work);
