// This file maintains the Regions that slow movement through wire and stakes.
import { t } from "../../foundry/i18n.js";
import { getFloorElevation, toPolygonShape } from "../../foundry/regions.js";
import { buildBoxAround } from "../../geometry/plane.js";
import { WIRE_MOVEMENT_COST } from "../../rules/works/addons.js";
import { isWireBelt } from "../../rules/works/blueprint.js";
import { getBlueprint } from "../../rules/works/plan.js";
import { memoized } from "../../state/derived.js";
import { isStanding, listSections } from "../../state/fighting/sections.js";
import { listSectionShapes } from "../../state/siege/outlines.js";
import { isWireHidden } from "../../state/works/hazard-secrets.js";
import { listPlacedHazards } from "../../state/works/hazards.js";
import { getBuiltShare } from "../../state/works/spaces.js";
import type { Work } from "../../state/works/work.js";
import { hasFallen } from "../../storage/siege/hit-points.js";
import { readPath } from "../../systems/untyped.js";
import { buildPartData, syncParts } from "./parts.js";

const ON_FOOT = ["walk", "crawl", "climb"];
const NOT_ON_FOOT = ["fly", "jump", "swim", "burrow"];

/**
 * Lists the movement actions that the game system adds, except for teleports. Ruling: all of those count as on foot.
 */
export const listSystemMovementActions = (): string[] =>
  Object.entries(CONFIG.Token.movement.actions)
    .filter(([action, { teleport }]) => !teleport && ![...ON_FOOT, ...NOT_ON_FOOT].includes(action))
    .map(([action]) => action);

/** Foundry stores no cost for a movement action that derives its cost from those of the other actions. */
export const hasOwnTerrainCost = (action: string): boolean =>
  action in CONFIG.Token.movement.actions &&
  !readPath(CONFIG.Token.movement.actions, `${action}.deriveTerrainDifficulty`);

/** Lists the shapes of a work that slow movement: its Region's own, unless a section is missing. */
function listSlowingShapes(work: Work): object[] {
  const isWhole = getBuiltShare(work) === 1 && (work.hpLost.size === 0 || listSections(work).every(isStanding));
  if (isWhole) return work.region.toObject().shapes;
  return listSections(work).filter(isStanding).flatMap(listSectionShapes).map(toPolygonShape);
}

/**
 * Builds the Regions that slow movement through a work's wire. Hidden wire has none, because a player's ruler
 * would show where it lies.
 */
function buildWireParts(work: Work): { _id: string }[] {
  const { size, distance } = work.scene.grid;
  const added = listSystemMovementActions();
  const onFoot = [...ON_FOOT, ...added].filter(hasOwnTerrainCost);
  const difficulties = Object.fromEntries(onFoot.map((action) => [action, WIRE_MOVEMENT_COST]));
  const spools = listPlacedHazards(work, "wire", work.built)
    .filter((wire) => !isWireHidden(work, wire) && !hasFallen(work, wire.id))
    .map((wire) => ({
      ...wire,
      name: t("Addon.wire.name"),
      shapes: [{ type: "rectangle", ...buildBoxAround(wire, size / 2) }],
    }));
  const { region, built } = work;
  const belt =
    built && getBlueprint(built).slows && !work.hidden
      ? [
          {
            name: t(isWireBelt(getBlueprint(built)) ? "Addon.wire.name" : "Form.obstacle.name"),
            region,
            elevation: getFloorElevation(region),
            shapes: listSlowingShapes(work),
          },
        ]
      : [];
  return [...belt, ...spools]
    .filter(({ shapes }) => shapes.length > 0)
    .map(({ name, ...wire }) => {
      const place = { shapes: wire.shapes, elevation: { bottom: wire.elevation, top: wire.elevation + distance / 2 } };
      const behaviors = [{ name, type: "modifyMovementCost", system: { difficulties } }];
      return buildPartData(
        work,
        wire.region,
        { ...place, name, color: "#777777", behaviors },
        { ...place, ...(added.length > 0 && { added }) },
      );
    });
}

const listWireParts = memoized(buildWireParts);

export async function syncWire(scene: Scene, only?: string): Promise<void> {
  await syncParts(scene, "Region", listWireParts, only);
}
