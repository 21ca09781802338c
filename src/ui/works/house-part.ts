// This file builds the part of a work's page that shows a house's walls, storeys and stairs.
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { computeBounds, getBoxCentre, interpolatePoint, measureBearing, type Point } from "../../geometry/plane.js";
import { hasAddon, isBuilding } from "../../rules/works/plan.js";
import { listKnownWorks } from "../../state/seen/works.js";
import { type HouseWall, listHouseWalls, listOpenings } from "../../state/works/house.js";
import { hasBuilt, type SeenWork } from "../../state/works/work.js";
import { isBuildable } from "../../state/works/works.js";
import { LINKS } from "../../storage/works/entries.js";
import type { Checkbox, Choice } from "../framework/choices.js";
import type { Fields } from "../framework/panel.js";
import { submitCommand } from "../framework/submit-command.js";

const COMPASS = ["east", "south", "west", "north"] as const;

/**
 * Lists a house's walls, each with a number and a label that says which side it is on. Walls have no names, so users
 * tell them apart by these and by the floor plan.
 */
function listLabelledWalls(work: SeenWork): (HouseWall & { label: string; number: number })[] {
  return listHouseWalls(work).map((wall, index) => {
    const bounds = computeBounds(wall.storey.flat());
    const centre = getBoxCentre(bounds);
    const { width, height } = bounds;
    const { x, y } = interpolatePoint(...wall.segment);
    const degrees = measureBearing(
      { x: 0, y: 0 },
      { x: (x - centre.x) / (width || 1), y: (y - centre.y) / (height || 1) },
    );
    const side = t(`House.side.${wall.outer ? (COMPASS[Math.round(degrees / 90) % 4] ?? "east") : "inside"}`);
    return { ...wall, number: index + 1, label: t(`House.wall.${wall.kind}`, { number: index + 1, side }) };
  });
}

interface FloorPlan {
  box: string;
  radius: number;
  lettering: number;
  walls: { number: number; kind: string; from: Point; to: Point; middle: Point; hole: boolean; breached: boolean }[];
}

export interface HouseView {
  floorPlans: FloorPlan[];
  holes: { walls: Checkbox[] } | false;
  barricades: { openings: Choice[]; breached: boolean } | false;
  stairs: { regions: Checkbox[]; removed: boolean; up: boolean; move: string } | false;
  storeys: Checkbox[];
}

function buildFloorPlan({ scene, links, breached }: SeenWork, walls: ReturnType<typeof listLabelledWalls>): FloorPlan {
  const extent = computeBounds(walls.flatMap(({ segment, storey }) => [...segment, ...storey.flat()]));
  const radius = Math.max(extent.width / 2.5, extent.height) / 15;
  const margin = scene.grid.size * 0.6;
  return {
    box: [extent.x - margin, extent.y - margin, extent.width + 2 * margin, extent.height + 2 * margin].join(" "),
    radius,
    lettering: radius * 1.3,
    walls: walls.map(({ id, number, kind, segment }) => ({
      number,
      kind,
      from: segment[0],
      to: segment[1],
      middle: interpolatePoint(...segment),
      hole: links.hole.has(id),
      breached: breached.has(id),
    })),
  };
}

export function buildHouseView(work: SeenWork): HouseView | false {
  const { plan, scene, links } = work;
  if (!isBuilding(plan)) return false;
  const walls = listLabelledWalls(work);
  const wallsByStorey = [...new Set(walls.map(({ storey }) => storey))].map((outline) =>
    walls.filter(({ storey }) => storey === outline),
  );
  const openings = new Set(listOpenings(work).map(({ id }) => id));
  const usedRegions = new Set(
    listKnownWorks(scene).flatMap((other) => (other === work ? [work.region] : other.regions)),
  );
  const freeRegions = game.user.isGM
    ? scene.regions.filter((region) => !usedRegions.has(region) && isBuildable(region))
    : [];
  const listRegionTicks = (link: "storey" | "stair"): Checkbox[] =>
    freeRegions
      .filter(
        (region) => links[link].has(idOf(region)) || !links[link === "stair" ? "storey" : "stair"].has(idOf(region)),
      )
      .map((region) => ({ id: idOf(region), label: region.name, on: links[link].has(idOf(region)) }));
  const holes = hasAddon(plan, "firing-holes");
  const barricades = hasAddon(plan, "barricades");
  const stairs = hasAddon(plan, "stairs-removed");
  if (!game.user.isGM && !holes && !barricades && !stairs) return false;
  return {
    floorPlans: holes || barricades ? wallsByStorey.map((storeyWalls) => buildFloorPlan(work, storeyWalls)) : [],
    holes: holes && {
      walls: walls
        .filter(({ kind }) => kind === "wall")
        .map(({ id, label }) => ({ id, label, on: links.hole.has(id) })),
    },
    barricades: barricades && {
      openings: walls
        .filter(({ id }) => openings.has(id))
        .map(({ id, label }) => ({
          value: id,
          label: work.breached.has(id) ? t("House.breached", { wall: label }) : label,
          chosen: links.escape.has(id),
        })),
      breached: work.breached.has(null),
    },
    stairs: stairs && {
      regions: listRegionTicks("stair"),
      removed: hasBuilt(work, "stairs-removed"),
      up: work.ladderUp,
      move: t(work.ladderUp ? "Action.lowerLadder" : "Action.raiseLadder"),
    },
    storeys: listRegionTicks("storey"),
  };
}

export function buildHouseFields(scene: Scene, id: string, getWork: () => SeenWork): Fields {
  const links = LINKS.map((link): [string, Fields[string]] => [
    link,
    (text, target) => submitCommand(scene, "linkHouse", { work: id, link, target, on: !!text }),
  ]);
  return {
    ...Object.fromEntries(links),
    escape(chosen) {
      const [target] = chosen ? [chosen] : getWork().links.escape;
      return target && submitCommand(scene, "linkHouse", { work: id, link: "escape", target, on: !!chosen });
    },
  };
}
