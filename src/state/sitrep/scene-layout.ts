// This file fits a preset's layout, which knows only the size of the map, to the tokens, walls and works of a scene.
import { hasFlag } from "../../foundry/flags.js";
import { mayBeOnLevel } from "../../foundry/levels.js";
import { listTokensById } from "../../foundry/tokens.js";
import { getWallSegment, listWallsOnLevel } from "../../foundry/walls.js";
import { isClearOfWalls } from "../../geometry/clearance.js";
import { computeBounds, getBoxCentre, type Point } from "../../geometry/plane.js";
import { LIMITS } from "../../rules/limits.js";
import { type Block, computeSitrepLayout, hasZoneToHold, type SitrepLayout } from "../../rules/sitrep/layout.js";
import { type Cell, listNearbyPositions, moveOntoCells } from "../../rules/sitrep/moving-blocks.js";
import type { ZoneRole } from "../../rules/sitrep/presets.js";
import type { SitrepChoices } from "../../rules/sitrep/setup.js";
import { getBlueprint } from "../../rules/works/plan.js";
import { listSpacesWithin } from "../works/spaces.js";
import { listWorks } from "../works/works.js";
import { computeBlockOutline, computeMapBlock, getOffsetSpace, measureSpaceOffset, type SpaceBlock } from "./blocks.js";
import { findTakenSpaces, listSpacesFilledAt } from "./free-spaces.js";
import { listGeneratedPieces, listUsableObjectives } from "./objectives.js";

export interface MarkerSite {
  centre: Point;
  size: number;
}

export interface SceneLayout {
  markers: MarkerSite[];
  zones: { role: ZoneRole; block: SpaceBlock }[];
}

/** A field is the map of one level of a scene. */
interface Field {
  scene: Scene;
  map: SpaceBlock;
  level: string | undefined;
}

/** A marker moves at most this many columns and rows to find room. If there is none, it stays where the preset says. */
const MARKER_REACH = 10;

/** A wall may run along the edge of a marker's space, which is half a space from the centre, but not through it. */
const MARKER_CLEARANCE = 0.48;

/** Lists the objectives that are the GM's own tokens. Each takes the place of one marker. */
export const listOwnObjectives = (scene: Scene): TokenDocument[] =>
  listUsableObjectives(scene).filter((token) => !hasFlag(token, "made"));

const toSceneBlock = ({ scene, map }: Field, { column, row, columns, rows }: Block): SpaceBlock => ({
  start: getOffsetSpace(scene, map.start, column, row),
  columns: Math.min(columns, LIMITS.zoneSide),
  rows: Math.min(rows, LIMITS.zoneSide),
});

/** Ruling: each marker goes to the nearest place where it is under no token, and on no wall of either kind. */
function findMarkerSites(field: Field, blocks: Block[]): MarkerSite[] {
  const { scene, map, level } = field;
  const walls = listWallsOnLevel(scene, level).map(getWallSegment);
  // The markers that Dig In made earlier are about to be replaced, so their spaces count as free.
  const taken = findTakenSpaces(scene, level, listTokensById(scene, listGeneratedPieces(scene).markers));
  const getCentre = (block: Block): Point =>
    getBoxCentre(computeBounds(computeBlockOutline(scene, toSceneBlock(field, block))));
  return blocks.map((block) => {
    const size = block.columns;
    // Only a token can say which spaces it fills, so one is made that is never stored.
    const data = { name: "Marker", width: size, height: size, x: 0, y: 0 };
    const token = new CONFIG.Token.documentClass(data, { parent: scene });
    function hasRoom(position: Block): boolean {
      const filled = listSpacesFilledAt(scene, token, getCentre(position));
      return taken.areFree(filled) && isClearOfWalls(filled, walls, MARKER_CLEARANCE * scene.grid.size);
    }
    const centre = getCentre(listNearbyPositions(block, map, MARKER_REACH).find(hasRoom) ?? block);
    taken.add(listSpacesFilledAt(scene, token, centre));
    return { centre, size };
  });
}

/**
 * Lists the spaces of the works that the PCs can fight from. Hidden works are left out, because players see the zone
 * that is put on them.
 */
function listFortifiedCells({ scene, map, level }: Field): Cell[] {
  return listWorks(scene)
    .filter(({ side, hidden, plan }) => side === "pc" && !hidden && getBlueprint(plan).form !== "obstacle")
    .filter(({ region }) => mayBeOnLevel(region, level))
    .flatMap(({ outline }) => listSpacesWithin(scene, outline))
    .map((space) => measureSpaceOffset(scene, map.start, space))
    .map(({ columns, rows }) => ({ column: columns, row: rows }));
}

/** Ruling: a zone to hold covers as much of the PCs' works as it can, and keeps off the other zones if it can. */
function moveZoneOntoWorks(field: Field, zones: SitrepLayout["zones"]): SitrepLayout["zones"] {
  const cells = listFortifiedCells(field);
  const others = zones.filter(({ role }) => role !== "control").map(({ block }) => block);
  return zones.map(({ role, block }) => ({
    role,
    block: role === "control" ? moveOntoCells(block, field.map, cells, others) : block,
  }));
}

/** Computes where the zones go, and the markers that the GM's own objectives do not stand in for. */
export function computeSceneLayout(scene: Scene, choices: SitrepChoices, level: string | undefined): SceneLayout {
  const field = { scene, level, map: computeMapBlock(scene) };
  const layout = computeSitrepLayout(choices, field.map);
  const zones = hasZoneToHold(choices) ? moveZoneOntoWorks(field, layout.zones) : layout.zones;
  return {
    markers: findMarkerSites(field, layout.markers.slice(listOwnObjectives(scene).length)),
    zones: zones.map(({ role, block }) => ({ role, block: toSceneBlock(field, block) })),
  };
}
