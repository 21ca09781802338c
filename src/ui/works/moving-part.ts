// This file builds the part of a work's page in which the GM moves and turns the work.
import { refuse } from "../../commands/refusal.js";
import { isOnMap, listGridDirections } from "../../foundry/grid.js";
import { getFloorElevation } from "../../foundry/regions.js";
import { isOnLevel, type Spot } from "../../foundry/versions.js";
import { offsetPoint, type Point } from "../../geometry/plane.js";
import { findKnownWork } from "../../state/seen/works.js";
import { hasDirection } from "../../state/works/footprint.js";
import { findCurrentLaid } from "../../state/works/laid-regions.js";
import type { SeenWork } from "../../state/works/work.js";
import type { RegionLayout } from "../../storage/flag-values.js";
import type { ChipView } from "../framework/chips.js";
import { type Arrow, buildArrows } from "../framework/choices.js";
import type { Actions } from "../framework/panel.js";
import { keepInSight } from "../framework/panning.js";
import { submitCommand } from "../framework/submit-command.js";
import { alignGateWithWall } from "../siege/gate-siting.js";
import { getPlanIcon } from "./planning/plan-text.js";

export interface MovingView {
  chip: ChipView;
  steps: Arrow[];
  turns: boolean;
}

export function buildMovingView(work: SeenWork): MovingView | false {
  if (!game.user.isGM || !findCurrentLaid(work)) return false;
  const { scene, id, name, plan } = work;
  const steps = listGridDirections(scene).filter((degrees) => scene.grid.isHexagonal || degrees % 90 === 0);
  return {
    chip: { kind: "move", work: id, image: getPlanIcon(plan), label: name },
    steps: buildArrows(steps, "Move.step"),
    turns: hasDirection(work.built ?? plan),
  };
}

const toSpotOnFloor = ({ region }: SeenWork, { x, y }: Point): Spot => ({ x, y, elevation: getFloorElevation(region) });

/** Moves or turns a work for a step or turn button. The move is exact, so that the opposite button undoes it. */
async function nudgeWork(work: SeenWork, from: Point, to: Point, direction?: number): Promise<void> {
  if (isOnMap(work.scene, from) && !isOnMap(work.scene, to)) refuse("off-map");
  await submitCommand(work.scene, "moveWork", { work: work.id, spot: toSpotOnFloor(work, to), direction, exact: true });
  await keepInSight(work.scene, (findKnownWork(work.scene, work.id) ?? work).bounds);
}

/**
 * Moves a work to the spot where it was dropped. A drop only has the elevation of its level, so a work that stays on
 * the same level keeps its own elevation.
 */
export function moveWorkTo(work: SeenWork, dropped: Spot): Promise<unknown> {
  const spot = isOnLevel(work.region, dropped.level) ? toSpotOnFloor(work, dropped) : dropped;
  const { direction } = findCurrentLaid(work) ?? refuse("not-laid-out");
  const siting = alignGateWithWall(work.scene, work.plan, { spot, direction });
  return submitCommand(work.scene, "moveWork", { work: work.id, ...siting });
}

export function buildMovingActions(getWork: () => SeenWork): Actions<"step" | "turn"> {
  const requireLayout = (): RegionLayout => findCurrentLaid(getWork()) ?? refuse("not-laid-out");
  return {
    step: (degrees) =>
      nudgeWork(
        getWork(),
        requireLayout().start,
        offsetPoint(requireLayout().start, Number(degrees), getWork().scene.grid.size),
      ),
    turn(steps) {
      const directions = listGridDirections(getWork().scene);
      const { start, direction } = requireLayout();
      return nudgeWork(
        getWork(),
        start,
        start,
        directions.at((directions.indexOf(direction) + Number(steps)) % directions.length),
      );
    },
  };
}
