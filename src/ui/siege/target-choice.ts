import type { Point } from "../../geometry/plane.js";
import { type BreakableTarget, listKnownBreakables } from "../../state/seen/siege.js";
import type { SeenWork } from "../../state/works/work.js";
import type { Choice } from "../framework/choices.js";
import { createIcon } from "../framework/element.js";
import { isSceneDrawn } from "../framework/viewport.js";
import { createPin } from "../overlay/pins.js";
import { describeNumberedTarget } from "./target-text.js";

export interface Target {
  id: string;
  label: string;
  /** The target is marked at this point of the map while it is chosen. */
  at?: Point;
}

export const listStandingTargets = (work: SeenWork): (Target & BreakableTarget)[] =>
  listKnownBreakables(work)
    .filter(({ soundness }) => soundness !== "fallen")
    .map((target) => ({ ...target, label: describeNumberedTarget(target) }));

/** This class holds a page's choice among targets that come and go as the fight goes on. The first is the default. */
export class TargetChoice<Item extends Target> {
  chosenId = "";

  constructor(readonly listTargets: () => Item[]) {}

  find(targets = this.listTargets()): Item | undefined {
    return targets.find(({ id }) => id === this.chosenId) ?? targets[0];
  }

  listChoices(): Choice[] {
    const targets = this.listTargets();
    const chosen = this.find(targets)?.id;
    return targets.map(({ id, label }) => ({ value: id, label, chosen: id === chosen }));
  }

  /** Creates the crosshairs that mark the chosen target on the map. */
  createMapMarks(scene: Scene): Element[] {
    const { at, label = "" } = this.find() ?? {};
    if (!at || !isSceneDrawn(scene)) return [];
    return [createPin(at, "dig-in-hazard dig-in-aim", label, createIcon("crosshairs"))];
  }
}
