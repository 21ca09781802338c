// This file converts a scene's set-up to a defence, which can be laid on another scene.
import * as v from "valibot";
import { toActorReference } from "../../foundry/actors.js";
import { getGridKind } from "../../foundry/grid.js";
import { t } from "../../foundry/i18n.js";
import { buildUnusedName, stripNumber } from "../../foundry/interface/numbering.js";
import {
  findActorWithSheet,
  getTokenPlacement,
  isExtracted,
  isObjective,
  listTokensById,
} from "../../foundry/tokens.js";
import { computeBounds, getBoxCentre, type Point } from "../../geometry/plane.js";
import type { Weapon } from "../../rules/fighting/weapon.js";
import { uniqueBy } from "../../rules/group-by.js";
import { LIMITS } from "../../rules/limits.js";
import { MAX_OBJECTIVE_SIZE } from "../../rules/sitrep/markers.js";
import type { OwnBlueprint } from "../../rules/works/blueprint.js";
import { buildMaterials, countMaterial, findShippedMaterial, type Materials } from "../../rules/works/materials.js";
import { type Plan, removeBudget } from "../../rules/works/plan.js";
import {
  type Defence,
  type DefenceObjective,
  type DefenceSitrep,
  type DefenceWave,
  type DefenceWork,
  WorkSetUp,
  type WorkShape,
} from "../../storage/defences/defence.js";
import type { Briefing } from "../../storage/sitrep/entries.js";
import type { Wave } from "../../storage/sitrep/record.js";
import type { ActorReference } from "../../storage/sitrep/wave-entries.js";
import { findTokenSide } from "../characters/sides.js";
import { getLibrary, listBlueprintMaterials } from "../library/library.js";
import { computeMapBlock } from "../sitrep/blocks.js";
import { findObjectiveArt, getDeploymentZoneId } from "../sitrep/objectives.js";
import { getChosenPreset } from "../sitrep/sitreps.js";
import { toWaveActorReference } from "../sitrep/waves.js";
import { findZone, isGeneratedZone, listZones } from "../sitrep/zones.js";
import { computeFootprint, isLaidAsLine, listLineSpaces } from "../works/footprint.js";
import { toHazardPoint } from "../works/hazard-anchors.js";
import { findUnchangedLaid } from "../works/laid-regions.js";
import type { Work } from "../works/work.js";
import { findWork } from "../works/works.js";
import { listPreparedWorks, readPreparedWork } from "./prepared-works.js";
import { getPreparedSpot, listPlannedWaves, readBattlePlan } from "./set-up.js";

/** The converter measures a point of the scene in spaces, from the map's top left space. */
type ToPosition = (point: Point) => Point;

function createPositionConverter(scene: Scene): ToPosition {
  const { start } = computeMapBlock(scene);
  // Adding 0 turns −0 into 0, which is what JSON would make of it.
  const toSpaces = (pixels: number): number => Math.round((1000 * pixels) / scene.grid.size) / 1000 + 0;
  return ({ x, y }) => ({ x: toSpaces(x - start.x), y: toSpaces(y - start.y) });
}

/** Foundry sets no limit to the name of a scene, a token or a Region. */
const shortenName = (name: string): string =>
  [...new Intl.Segmenter().segment(name.trim())]
    .slice(0, LIMITS.name)
    .map(({ segment }) => segment)
    .join("") || t("Common.none");

function readWorkShape(work: Work, plan: Plan, toPosition: ToPosition): WorkShape {
  const laid = findUnchangedLaid(work);
  if (!laid) return { kind: "outline", rings: work.outline.map((ring) => ring.map(toPosition)) };
  const { direction, start, steps } = laid;
  // The Region may have been cut short or lengthened in play, so its shape is computed from the prepared plan.
  const whole = computeFootprint(work.scene, removeBudget(plan), {
    spot: { ...start, elevation: 0 },
    direction,
    steps,
    exact: true,
  });
  return isLaidAsLine(plan) && whole.laid.capacity > 1
    ? { kind: "line", spaces: listLineSpaces(work.scene, whole.laid).map(toPosition) }
    : { kind: "block", centre: toPosition(getBoxCentre(computeBounds(whole.ring))), direction };
}

/** A house's walls and other storeys belong to its map. Scattered mines are left out, to be scattered afresh. */
function readWork(work: Work, toPosition: ToPosition): DefenceWork {
  const { scene, bounds } = work;
  const prepared = readPreparedWork(work);
  const setUp = v.parse(WorkSetUp, prepared);
  const role = findZone(scene, work.id)?.role;
  return {
    ...setUp,
    shape: readWorkShape(work, prepared.plan, toPosition),
    hazards: prepared.hazards
      .filter(({ storey, scattered }) => storey === null && !scattered)
      .map((hazard) => ({ kind: hazard.kind, ...toPosition(toHazardPoint(scene, bounds, hazard)) })),
    ...(role && { role }),
  };
}

function findTokenActor({ actorId }: TokenDocument): ActorReference | undefined {
  const actor = findActorWithSheet(game.actors.get(actorId ?? "") ?? null);
  return actor && !actor.hasPlayerOwner ? toActorReference(actor) : undefined;
}

function readObjective(scene: Scene, token: TokenDocument, toPosition: ToPosition): DefenceObjective {
  const actor = findTokenActor(token);
  return {
    name: shortenName(token.name),
    art: findObjectiveArt(token) ?? "flag",
    at: toPosition(token.getCenterPoint(getTokenPlacement(token))),
    size: Math.min(getTokenPlacement(token).width, MAX_OBJECTIVE_SIZE),
    hidden: token.hidden && !isExtracted(token),
    zone: scene.regions.has(getDeploymentZoneId(token)),
    ...(actor && { actor }),
  };
}

/** A defence names its zones where a scene uses their ids, so two zones of one name are numbered. */
function nameZones(scene: Scene): Map<string, string> {
  const names = new Map<string, string>();
  for (const { id, region } of listZones(scene))
    names.set(id, buildUnusedName(shortenName(findWork(scene, id)?.name ?? region.name), [...names.values()]));
  return names;
}

function readWave(scene: Scene, wave: Wave, zone: string | undefined, toPosition: ToPosition): DefenceWave {
  const { name, round, every, afterLoss } = wave;
  return {
    ...{ name, round, every, afterLoss, zone },
    actors: wave.actors.map((entry) => ({
      actor: toWaveActorReference(entry),
      count: entry.count,
      perPc: entry.perPc,
    })),
    tokens: listTokensById(scene, wave.tokens).map((token) => ({
      name: shortenName(token.name),
      actor: findTokenActor(token) ?? { name: stripNumber(shortenName(token.name)) },
      at: toPosition(token.getCenterPoint({ ...getTokenPlacement(token), ...getPreparedSpot(scene, token) })),
      friendly: findTokenSide(token) === "pc",
    })),
  };
}

function readSitrep(briefing: Briefing, zoneNames: Map<string, string>): DefenceSitrep {
  const { duration, stakes, rounds, hp, allies, trueZone } = briefing;
  const { mode, name, numbers = {} } = getChosenPreset({ ...briefing, rounds: null });
  return {
    ...{ mode, duration, stakes, allies },
    ...(name && { preset: { name, mode, numbers } }),
    ...(rounds && { rounds }),
    ...(hp && { hp }),
    trueZone: zoneNames.get(trueZone ?? ""),
  };
}

/** Lists the GM's blueprints that the works are of, and those that need a material of the GM's which is in store. */
function listUsedBlueprints(works: DefenceWork[], stores: Materials): OwnBlueprint[] {
  const ownMaterials = Object.keys(stores).filter((material) => !findShippedMaterial(material));
  const supplied = getLibrary().blueprints.filter(({ materials = {} }) =>
    ownMaterials.some((name) => name in materials),
  );
  const built = works.flatMap(({ plan: { blueprint } }) => (typeof blueprint === "string" ? [] : blueprint));
  return uniqueBy([...supplied, ...built], ({ name }) => name);
}

/** Lists the weapons that are landed every round, and those of the library that the works' traps go off as. */
function listUsedWeapons(works: DefenceWork[], reminders: Weapon[]): Defence["weapons"] {
  const ofTraps = getLibrary().weapons.filter(({ name }) => works.some(({ trapWeapon }) => trapWeapon?.name === name));
  return uniqueBy(
    [
      ...ofTraps.map((weapon) => ({ weapon, everyRound: false })),
      ...reminders.map((weapon) => ({ weapon, everyRound: true })),
    ],
    ({ weapon }) => weapon.name,
  );
}

export function readDefence(scene: Scene): Defence {
  const toPosition = createPositionConverter(scene);
  const { columns, rows } = computeMapBlock(scene);
  const { briefing, hours, stores, reminders } = readBattlePlan(scene);
  const zoneNames = nameZones(scene);
  const works = listPreparedWorks(scene)
    .filter(({ outline }) => outline.length > 0)
    .map((work) => ({ ...readWork(work, toPosition), name: zoneNames.get(work.id) ?? work.name }));
  const blueprints = listUsedBlueprints(works, stores);
  const materials = listBlueprintMaterials(blueprints);
  const defence = {
    name: shortenName(scene.name),
    map: { grid: getGridKind(scene), columns, rows },
    works,
    objectives: scene.tokens.filter(isObjective).map((token) => readObjective(scene, token, toPosition)),
    zones: listZones(scene)
      .filter(({ id, outline }) => !findWork(scene, id) && outline.length > 0)
      .map((zone) => ({
        name: zoneNames.get(zone.id),
        role: zone.role,
        rings: zone.outline.map((ring) => ring.map(toPosition)),
        wholeSpaces: isGeneratedZone(zone),
      })),
    sitrep: briefing && readSitrep(briefing, zoneNames),
    waves: listPlannedWaves(scene).map((wave) => readWave(scene, wave, zoneNames.get(wave.zone ?? ""), toPosition)),
    hours,
    stores: buildMaterials(
      Object.keys(stores).filter((name) => materials.includes(name)),
      (name) => countMaterial(stores, name),
    ),
    weapons: listUsedWeapons(works, reminders),
    blueprints,
  };
  // The round trip drops the fields that are undefined, and leaves nothing shared with the scene's records.
  return JSON.parse(JSON.stringify(defence)) as Defence;
}
