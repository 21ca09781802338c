// This file draws the GM's preview of a defence on the map.
import { snapToSpace } from "../../foundry/grid.js";
import { type Box, buildBoxAround, computeBounds, getBoxCentre, type Point, type Ring } from "../../geometry/plane.js";
import type { FittedDefence } from "../../state/defences/fit-defence.js";
import { createIcon, createRingsSvg } from "../framework/element.js";
import { createPin } from "../overlay/pins.js";

export function listPieceBounds(scene: Scene, { works, zones, objectives }: FittedDefence): Box[] {
  return [
    ...[...works, ...zones].map(({ outline }) => computeBounds(outline.flat())),
    ...objectives.map(({ at, size }) => buildBoxAround(at, (size * scene.grid.size) / 2)),
  ];
}

export function createDefenceMarks(scene: Scene, { works, zones, objectives, waves }: FittedDefence): Element[] {
  const createNamePin = (name: string, outline: Ring[]): Element =>
    createPin(getBoxCentre(computeBounds(outline.flat())), "dig-in-proposal dig-in-on-spot", name, name);
  const createIconPin = (name: string, at: Point, icon: string): Element =>
    createPin(snapToSpace(scene, at), "dig-in-proposal dig-in-on-spot", name, createIcon(icon));
  return [
    createRingsSvg(
      "dig-in-outline dig-in-zone-preview",
      zones.flatMap(({ outline }) => outline),
    ),
    ...works.map(({ outline }) => createRingsSvg("dig-in-outline", outline)),
    ...zones.map(({ name, outline }) => createNamePin(name, outline)),
    ...works.map(({ work, outline }) => createNamePin(work.name, outline)),
    ...objectives.map(({ name, at }) => createIconPin(name, at, "flag")),
    ...waves.flatMap(({ tokens }) => tokens.map(({ name, at }) => createIconPin(name, at, "user"))),
  ];
}
