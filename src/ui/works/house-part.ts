// This file builds the part of a work's window that shows a house's walls, storeys and stairs.
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { bearing, between, boundsOf, centreOf, type Point } from "../../geometry/plane.js";
import { hasAddon, isBuilding } from "../../rules/works/plan.js";
import { knownWorks } from "../../state/seen/works.js";
import { type HouseWall, openingsOf, wallsOf } from "../../state/works/house.js";
import { hasBuilt, type SeenWork } from "../../state/works/work.js";
import { isBuildable } from "../../state/works/works.js";
import { LINKS } from "../../storage/works/entries.js";
import type { Choice, Tick } from "../framework/choices.js";
import { order } from "../framework/order.js";
import type { Fields } from "../framework/panel.js";

const COMPASS = ["east", "south", "west", "north"] as const;

/**
 * Lists a house's walls, each with a number and a label that says which side it is on. Walls have no names, so users
 * tell them apart by these and by the floor plan.
 */
function describe(work: SeenWork): (HouseWall & { label: string; number: number })[] {
  return wallsOf(work).map((wall, index) => {
    const bounds = boundsOf(wall.storey.flat());
    const centre = centreOf(bounds);
    const { width, height } = bounds;
    const { x, y } = between(...wall.segment);
    const degrees = bearing({ x: 0, y: 0 }, { x: (x - centre.x) / (width || 1), y: (y - centre.y) / (height || 1) });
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
  holes: { walls: Tick[] } | false;
  barricades: { openings: Choice[]; breached: boolean } | false;
  stairs: { regions: Tick[]; removed: boolean; up: boolean; move: string } | false;
  storeys: Tick[];
}

function floorPlan({ scene, links, breached }: SeenWork, walls: ReturnType<typeof describe>): FloorPlan {
  const extent = boundsOf(walls.flatMap(({ segment, storey }) => [...segment, ...storey.flat()]));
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
      middle: between(...segment),
      hole: links.hole.has(id),
      breached: breached.has(id),
    })),
  };
}

export function houseView(work: SeenWork): HouseView | false {
  const { plan, scene, links } = work;
  if (!isBuilding(plan)) return false;
  const walls = describe(work);
  const wallsByStorey = [...new Set(walls.map(({ storey }) => storey))].map((outline) =>
    walls.filter(({ storey }) => storey === outline),
  );
  const openings = new Set(openingsOf(work).map(({ id }) => id));
  const usedRegions = new Set(knownWorks(scene).flatMap((other) => (other === work ? [work.region] : other.regions)));
  const freeRegions = game.user.isGM
    ? scene.regions.filter((region) => !usedRegions.has(region) && isBuildable(region))
    : [];
  const listRegionTicks = (link: "storey" | "stair"): Tick[] =>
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
    floorPlans: holes || barricades ? wallsByStorey.map((storeyWalls) => floorPlan(work, storeyWalls)) : [],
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

export function houseFields(scene: Scene, id: string, getWork: () => SeenWork): Fields {
  const links = LINKS.map((link): [string, Fields[string]] => [
    link,
    (text, target) => order(scene, "linkHouse", { work: id, link, target, on: !!text }),
  ]);
  return {
    ...Object.fromEntries(links),
    escape(chosen) {
      const [target] = chosen ? [chosen] : getWork().links.escape;
      return target && order(scene, "linkHouse", { work: id, link: "escape", target, on: !!chosen });
    },
  };
}
