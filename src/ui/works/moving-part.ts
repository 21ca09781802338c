// This file builds the part of a work's window in which the GM moves and turns the work.
import { refuse } from "../../commands/refusal.js";
import { directionsOf, isOnMap } from "../../foundry/grid.js";
import { floorOf } from "../../foundry/regions.js";
import { isOnLevel, type Spot } from "../../foundry/versions.js";
import { type Point, stepFrom } from "../../geometry/plane.js";
import { knownWork } from "../../state/seen/works.js";
import { hasDirection, laidNow } from "../../state/works/footprint.js";
import type { SeenWork } from "../../state/works/work.js";
import type { Laid } from "../../storage/flag-values.js";
import type { ChipView } from "../framework/chips.js";
import { type Arrow, arrowsFor } from "../framework/choices.js";
import { order } from "../framework/order.js";
import type { Actions } from "../framework/panel.js";
import { keepInSight } from "../framework/sight.js";
import { iconOf } from "./planning/plan-text.js";

export interface MovingView {
  chip: ChipView;
  steps: Arrow[];
  turns: boolean;
}

export function movingView(work: SeenWork): MovingView | false {
  if (!game.user.isGM || !laidNow(work)) return false;
  const { scene, id, name, plan } = work;
  const steps = directionsOf(scene).filter((degrees) => scene.grid.isHexagonal || degrees % 90 === 0);
  return {
    chip: { kind: "move", work: id, image: iconOf(plan), label: name },
    steps: arrowsFor(steps, "Move.step"),
    turns: hasDirection(work.built ?? plan),
  };
}

const onFloor = ({ region }: SeenWork, { x, y }: Point): Spot => ({ x, y, elevation: floorOf(region) });

/** Moves or turns a work for a step or turn button. The move is exact, so that the opposite button undoes it. */
async function nudge(work: SeenWork, from: Point, to: Point, direction?: number): Promise<void> {
  if (isOnMap(work.scene, from) && !isOnMap(work.scene, to)) refuse("off-map");
  await order(work.scene, "moveWork", { work: work.id, spot: onFloor(work, to), direction, exact: true });
  await keepInSight(work.scene, (knownWork(work.scene, work.id) ?? work).bounds);
}

/**
 * Moves a work to the spot where it was dropped. A drop only has the elevation of its level, so a work that stays on
 * the same level keeps its own elevation.
 */
export const moveTo = (work: SeenWork, spot: Spot): Promise<unknown> =>
  order(work.scene, "moveWork", {
    work: work.id,
    spot: isOnLevel(work.region, spot.level) ? onFloor(work, spot) : spot,
  });

export function movingActions(getWork: () => SeenWork): Actions<"step" | "turn"> {
  const requireLayout = (): Laid => laidNow(getWork()) ?? refuse("not-laid-out");
  return {
    step: (degrees) =>
      nudge(
        getWork(),
        requireLayout().start,
        stepFrom(requireLayout().start, Number(degrees), getWork().scene.grid.size),
      ),
    turn(steps) {
      const directions = directionsOf(getWork().scene);
      const { start, direction } = requireLayout();
      return nudge(
        getWork(),
        start,
        start,
        directions.at((directions.indexOf(direction) + Number(steps)) % directions.length),
      );
    },
  };
}
