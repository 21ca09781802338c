// This file checks a defence against the current rules and limits.
import * as v from "valibot";
import type { Ring } from "../../geometry/plane.js";
import { requireBlueprint } from "../../rules/checked/blueprint.js";
import { checkUpgrade, requirePlan } from "../../rules/checked/plan.js";
import { checkPresetNumbers } from "../../rules/checked/sitrep.js";
import { requireWeapon } from "../../rules/checked/weapon.js";
import { LIMITS } from "../../rules/limits.js";
import { countCharacters } from "../../rules/text.js";
import { MAX_OBJECTIVE_SIZE } from "../../rules/sitrep/markers.js";
import { requireWaveCount } from "../../rules/sitrep/wave-size.js";
import { getBlueprint, haveSameBlueprint } from "../../rules/works/plan.js";
import { listBlueprintMaterials } from "../../state/library/library.js";
import { isLaidAsLine } from "../../state/works/footprint.js";
import {
  type Defence,
  type DefenceObjective,
  type DefenceSitrep,
  type DefenceWave,
  type DefenceWork,
  findNamedZone,
  listDefenceZones,
} from "../../storage/defences/defence.js";
import { Round } from "../arguments.js";
import { HoursArgument } from "../preparation/shared.js";
import { findAllowedValues, refuse } from "../refusal.js";
import { type Fault, findCountFault, findItemFault, findNameFault, findRuleFault } from "./faults.js";

/** Returns a fault for a value that a command would not accept as an argument. */
function findValueFault(schema: v.GenericSchema, value: unknown, field: string): Fault | undefined {
  const parsed = value === undefined ? undefined : v.safeParse(schema, value);
  return parsed?.issues && { field, because: findAllowedValues(parsed.issues[0]) };
}

const findRingsFault = (rings: Ring[], field: string): Fault | undefined =>
  findCountFault(rings.flat(), LIMITS.corners, field);

function findShapeFault({ shape, plan }: DefenceWork): Fault | undefined {
  if (shape.kind === "outline") return findRingsFault(shape.rings, "shape.rings");
  if (shape.kind === "block") return undefined;
  if (!isLaidAsLine(plan))
    return { field: "shape.kind", because: { code: "one-of", params: { values: "block, outline" } } };
  return findCountFault(shape.spaces, LIMITS.capacity, "shape.spaces");
}

function checkPlannedUpgrade({ plan, finished, upgrade }: DefenceWork): void {
  if (!upgrade) return;
  if (!finished || !haveSameBlueprint(plan, upgrade)) refuse("rules.not-an-upgrade");
  checkUpgrade(plan, requirePlan(upgrade));
}

const findWorkFault = (work: DefenceWork): Fault | undefined =>
  findNameFault(work.name) ??
  findRuleFault(() => requirePlan(work.plan), "plan") ??
  findRuleFault(() => {
    checkPlannedUpgrade(work);
  }, "upgrade") ??
  findRuleFault(() => work.trapWeapon && requireWeapon(work.trapWeapon), "trapWeapon") ??
  findCountFault(work.hazards, LIMITS.count, "hazards") ??
  findShapeFault(work);

const findObjectiveFault = ({ name, size }: DefenceObjective): Fault | undefined =>
  findNameFault(name) ?? findValueFault(v.pipe(v.number(), v.maxValue(MAX_OBJECTIVE_SIZE)), size, "size");

function findZoneNameFault(defence: Defence, name: string | undefined, field: string): Fault | undefined {
  const zones = listDefenceZones(defence);
  if (name === undefined || findNamedZone(zones, name)) return undefined;
  return { field, because: { code: "no-such-zone", params: { name } } };
}

function findTriggerFault({ every, afterLoss, actors, tokens }: DefenceWave): Fault | undefined {
  if (actors.length + tokens.length === 0) return { field: "actors" };
  if (every && actors.length === 0) return { field: "every", because: { code: "repeat-needs-actors", params: {} } };
  return every && afterLoss ? { field: "afterLoss" } : undefined;
}

const findWaveFault = (defence: Defence, wave: DefenceWave): Fault | undefined =>
  (wave.name === undefined ? undefined : findNameFault(wave.name)) ??
  findValueFault(Round, wave.round, "round") ??
  findValueFault(Round, wave.every, "every") ??
  findTriggerFault(wave) ??
  findZoneNameFault(defence, wave.zone, "zone") ??
  findCountFault(wave.actors, LIMITS.actorsPerWave, "actors") ??
  findCountFault(wave.tokens, LIMITS.crowd, "tokens") ??
  findItemFault(wave.actors, "actors", ({ count, perPc }) =>
    findRuleFault(() => requireWaveCount(count, perPc), "count"),
  ) ??
  findItemFault(wave.tokens, "tokens", ({ name }) => findNameFault(name));

function findSitrepFault(defence: Defence, { stakes, rounds, preset, trueZone }: DefenceSitrep): Fault | undefined {
  if (countCharacters(stakes) > LIMITS.stakes)
    return { field: "sitrep.stakes", because: { code: "too-long", params: { field: "stakes", limit: LIMITS.stakes } } };
  return (
    findValueFault(Round, rounds, "sitrep.rounds") ??
    findZoneNameFault(defence, trueZone, "sitrep.trueZone") ??
    (preset &&
      (findNameFault(preset.name, "sitrep.preset.name") ??
        findRuleFault(() => {
          checkPresetNumbers(preset);
        }, "sitrep.preset.numbers")))
  );
}

/** A material that no blueprint names is probably a misspelling of one that a work needs. */
function findStoresFault({ stores, works, blueprints }: Defence): Fault | undefined {
  const known = listBlueprintMaterials([...blueprints, ...works.map(({ plan }) => getBlueprint(plan))]);
  const unknown = Object.keys(stores).find((material) => !known.includes(material));
  return unknown === undefined
    ? undefined
    : { field: `stores.${unknown}`, because: { code: "one-of", params: { values: known.join(", ") } } };
}

export function findDefenceFault(defence: Defence): Fault | undefined {
  const { works, objectives, zones, waves, weapons, blueprints, sitrep, hours } = defence;
  return (
    findCountFault(works, LIMITS.worksPerScene, "works") ??
    findCountFault(objectives, LIMITS.objectives, "objectives") ??
    findCountFault(listDefenceZones(defence), LIMITS.zones, "zones") ??
    findCountFault(waves, LIMITS.waves, "waves") ??
    findCountFault(weapons, LIMITS.libraryEntries, "weapons") ??
    findCountFault(blueprints, LIMITS.libraryEntries, "blueprints") ??
    findItemFault(
      blueprints,
      "blueprints",
      (blueprint) => findNameFault(blueprint.name) ?? findRuleFault(() => requireBlueprint(blueprint)),
    ) ??
    findItemFault(
      weapons,
      "weapons",
      ({ weapon }) => findNameFault(weapon.name, "weapon.name") ?? findRuleFault(() => requireWeapon(weapon), "weapon"),
    ) ??
    findItemFault(works, "works", findWorkFault) ??
    findItemFault(objectives, "objectives", findObjectiveFault) ??
    findItemFault(zones, "zones", ({ name, rings }) => findNameFault(name) ?? findRingsFault(rings, "rings")) ??
    findItemFault(waves, "waves", (wave) => findWaveFault(defence, wave)) ??
    (sitrep && findSitrepFault(defence, sitrep)) ??
    findValueFault(HoursArgument, hours, "hours") ??
    findStoresFault(defence)
  );
}
