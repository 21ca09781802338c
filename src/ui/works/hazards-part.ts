// This file builds the part of a work's page that lists its traps and wire.
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { asset } from "../../foundry/module.js";
import type { Weapon } from "../../rules/fighting/weapon.js";
import { uniqueBy } from "../../rules/group-by.js";
import { getTrapWeapon, getUsualTrapWeapon, listWeapons } from "../../state/library/weapons.js";
import { countUnplacedHazards, hasScatteredMines, listSeenHazards } from "../../state/seen/hazards.js";
import { formatWhoName } from "../../state/seen/names.js";
import { countAllowedHazards, getTrapKind } from "../../state/works/hazards.js";
import type { SeenWork } from "../../state/works/work.js";
import type { Answer } from "../../storage/requests.js";
import { isSameWeapon } from "../../storage/weapon.js";
import { HAZARDS } from "../../storage/works/entries.js";
import type { ChipView } from "../framework/chips.js";
import type { Choice } from "../framework/choices.js";
import { formatCheck } from "../rolls/dice-text.js";
import { describeTrapState, TRAP_ICONS } from "./work-text.js";

/** This map holds the storey that the user has chosen for the next hazard of a house. It is keyed by work id. */
export const chosenStoreys = new Map<string, string>();

/** Describes the secret test that was rolled for a trap. Only the GM sees that test. */
const describeTrapTest = ({ scene }: SeenWork, test: Answer | undefined): string | false =>
  !!test && t("Trap.test", { name: formatWhoName(scene, test.who), result: formatCheck(test.check) });

interface HazardsOfKind {
  chip: ChipView | false;
  placed: { id: string; label: string; state: string | false; test: string | false; liftable: boolean }[];
}

export interface HazardsView {
  kinds: HazardsOfKind[];
  storeys: Choice[] | false;
  /** Only a GM chooses the weapon that the traps go off as. */
  weapons: Choice[] | false;
  title: string;
  weaponLabel: string;
}

/** The work keeps its own copy of its weapon, which stays a choice after the library's has changed or gone. */
function listTrapWeaponChoices(work: SeenWork): Choice[] {
  const describe = ({ name, damage }: Weapon): string => t("Hazard.weaponChoice", { name, damage });
  const current = getTrapWeapon(work);
  const choices = uniqueBy([...listWeapons(), getUsualTrapWeapon(work)], ({ name }) => name).map((weapon) => ({
    value: weapon.name,
    label: describe(weapon),
    chosen: isSameWeapon(weapon, current),
  }));
  return choices.some(({ chosen }) => chosen)
    ? choices
    : [{ value: "", label: describe(current), chosen: true }, ...choices];
}

export function buildHazardsView(work: SeenWork): HazardsView | false {
  const kinds = HAZARDS.filter((kind) => countAllowedHazards(work.plan, kind) > 0).map((kind) => {
    const placed = listSeenHazards(work, kind);
    const left = countUnplacedHazards(work)[kind];
    const labelKey = kind === "trap" ? getTrapKind(work) : kind;
    return {
      chip: (left > 0 || (labelKey === "mine" && hasScatteredMines(work))) && {
        kind,
        work: work.id,
        label: left > 0 ? t(`Hazard.${labelKey}.left`, { left }) : t("Hazard.scattered"),
        ...(kind === "wire" ? { image: asset("wire") } : { icon: TRAP_ICONS[getTrapKind(work)] }),
      },
      placed: placed.map(({ id, state, test, trapKind }, index) => ({
        id,
        label: t(`Hazard.${labelKey}.numbered`, { number: index + 1 }),
        state: kind === "trap" && describeTrapState({ state, trapKind }),
        test: describeTrapTest(work, test),
        liftable: game.user.isGM || state === "set" || state === "planned",
      })),
    };
  });
  const storeys = work.regions.map((region, index) => ({
    value: idOf(region),
    label: game.user.isGM ? region.name : t("Hazard.storeyNumbered", { number: index + 1 }),
    chosen: chosenStoreys.get(work.id) === idOf(region),
  }));
  const weapons = game.user.isGM && countAllowedHazards(work.plan, "trap") > 0 && listTrapWeaponChoices(work);
  const isPit = getTrapKind(work) === "pit";
  const labels = {
    title: t(isPit ? "Hazard.pit.title" : "Hazard.title"),
    weaponLabel: t(isPit ? "Hazard.pit.weapon" : "Hazard.weapon"),
  };
  return kinds.length > 0 && { kinds, storeys: storeys.length > 1 && storeys, weapons, ...labels };
}
