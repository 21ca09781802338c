// This file computes where everything of a defence would be on a scene. The preview draws it, and the import makes it.
import { computeSpaceOutline, getGridKind, snapToSpace } from "../../foundry/grid.js";
import { keepsShapes } from "../../geometry/grid-mapping.js";
import { traceOutline } from "../../geometry/outline.js";
import { listEdges, type Point, type Ring } from "../../geometry/plane.js";
import { joinEdges } from "../../geometry/union.js";
import type { Defence, DefenceObjective, DefenceWave, DefenceZone } from "../../storage/defences/defence.js";
import { listSpacesWithin } from "../works/spaces.js";
import { type FittedWork, fitWork } from "./fit-work.js";
import { createProjection, type DefencePlacement, listCornersAround, type Projection } from "./projection.js";

export interface FittedZone extends Pick<DefenceZone, "name" | "role"> {
  outline: Ring[];
}

/** The positions in a fitted defence are points of the scene. */
export interface FittedDefence extends Pick<Projection, "middle" | "isSqueezed"> {
  works: FittedWork[];
  objectives: DefenceObjective[];
  zones: FittedZone[];
  waves: DefenceWave[];
}

/** Redraws an outline around the spaces whose centres it contains. */
function redrawAroundSpaces(scene: Scene, outline: Ring[]): Ring[] {
  const spaces = listSpacesWithin(scene, outline);
  if (spaces.length === 0) return outline;
  const keys = new Set(spaces.map(({ x, y }) => [x, y].join()));
  const isCovered = (point: Point): boolean => keys.has(Object.values(snapToSpace(scene, point)).join());
  const ring = traceOutline(
    spaces.map((space) => computeSpaceOutline(scene, space)),
    isCovered,
  );
  return [joinEdges(listEdges([ring])).map(([corner]) => corner)];
}

export function fitDefence(scene: Scene, defence: Defence, placement: DefencePlacement): FittedDefence {
  const projection = createProjection(scene, defence, placement);
  const changesShapes = !keepsShapes(defence.map.grid, getGridKind(scene), placement.turn);
  const toPoint = (position: Point, size: number): Point =>
    projection.forPiece(listCornersAround(position, size - 1))(position);

  function fitZone({ name, role, rings, wholeSpaces }: DefenceZone): FittedZone {
    const convert = projection.forPiece(rings.flat());
    const outline = rings.map((ring) => ring.map(convert));
    return { name, role, outline: wholeSpaces && changesShapes ? redrawAroundSpaces(scene, outline) : outline };
  }

  return {
    middle: projection.middle,
    isSqueezed: projection.isSqueezed,
    works: defence.works.map((work) => fitWork(scene, work, projection, placement)),
    objectives: defence.objectives.map((objective) => ({ ...objective, at: toPoint(objective.at, objective.size) })),
    zones: defence.zones.map(fitZone),
    waves: defence.waves.map((wave) => ({
      ...wave,
      tokens: wave.tokens.map((token) => ({ ...token, at: toPoint(token.at, 1) })),
    })),
  };
}
