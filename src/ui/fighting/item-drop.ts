// This file turns an item that the GM drags onto a page, from a sheet or a sidebar, into a weapon.
import { refuse } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import { findItemByUuid } from "../../foundry/items.js";
import { requireWeapon } from "../../rules/checked/weapon.js";
import type { Weapon } from "../../rules/fighting/weapon.js";
import { LIMITS } from "../../rules/limits.js";
import { toWholeSpaces } from "../../state/scale.js";
import { canReadWeapons, readItemWeapon } from "../../systems/item-weapons.js";
import { acceptDocumentDrops } from "../framework/document-drops.js";
import { formatDamageType } from "./damage-text.js";

/** Reads the dragged item, and tells the GM of anything in it that a weapon cannot hold. */
async function readDraggedWeapon(scene: Scene, uuid: string | undefined): Promise<Weapon> {
  const item = uuid && (await findItemByUuid(uuid));
  if (!item) refuse("not-an-item");
  if (!canReadWeapons()) refuse("items-unreadable");
  const name = item.name.slice(0, LIMITS.name);
  const { parts = [], penetration = 0, radius, save } = (await readItemWeapon(item)) ?? {};
  const { type } = parts[0] ?? refuse("no-damage", { name });
  const damage = parts.map(({ formula }) => formula).join(" + ");
  const weapon = requireWeapon({
    name,
    damage,
    type,
    penetration,
    radius: radius ? Math.min(LIMITS.radius, toWholeSpaces(scene, radius)) : 0,
    save,
  });
  if (!radius) showNotification("info", t("Weapon.noArea", { name }));
  if (type && parts.some((part) => part.type !== type))
    showNotification("info", t("Weapon.severalTypes", { name, type: formatDamageType(type) }));
  return weapon;
}

/** Lets the GM drop an item anywhere on a page. */
export function acceptItemDrops(content: HTMLElement, scene: Scene, onWeapon: (weapon: Weapon) => unknown): void {
  acceptDocumentDrops(content, async (uuid) => onWeapon(await readDraggedWeapon(scene, uuid)));
}
