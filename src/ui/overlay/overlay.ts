// Keeps HTML over the map in step with the scene. Each client draws its own, and nothing is stored.
import { idOf } from "../../foundry/ids.js";
import { type Change, onChange } from "../../state/changes.js";
import { occupancyStamps } from "../../state/seen/cover.js";
import { worksWithRolls } from "../../state/seen/hazards.js";
import { isSeenObjective, seenInPlay, seenObjectives } from "../../state/seen/sitrep.js";
import { seenToken } from "../../state/seen/tokens.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import { element } from "../framework/element.js";
import { isDrawn, mapLayer } from "../framework/viewport.js";
import { badgeFor, controlMarker, explain } from "./badges.js";
import { Pins } from "./pins.js";
import { sketchLayer } from "./sketches.js";
import { drawZones, zoneLayer } from "./zones.js";

const root = element("div", "dig-in dig-in-overlay");
const pins = new Pins();
/** By token. */
const frames = new Map<string, HTMLElement>();
/** By work, then by token: its slot and position when it was last drawn. */
const drawnIn = new Map<string, Map<string, string>>();
let inPlay: SeenInPlay | undefined;
/** The tokens that were given a marker since the sitrep was last drawn. */
const marked = new Set<string>();
let hovered: TokenDocument | undefined;
/** What is about to be drawn again: everything, or else the sitrep and the works with these ids. */
let due: { all: boolean; sitrep: boolean; works: Set<string> } | undefined;

/** Runs on every frame of an animation, so it only copies a position. */
function follow(token: foundry.canvas.placeables.Token): void {
  // Foundry empties the layer whenever it draws the canvas.
  if (!root.isConnected) mapLayer()?.append(root);
  const frame = frames.get(idOf(token.document));
  if (!frame || token.isPreview) return;
  frame.style.cssText = `left:${token.x}px;top:${token.y}px;width:${token.w}px;height:${token.h}px`;
  frame.hidden = !token.visible;
}

function markFor(token: TokenDocument): HTMLElement | null {
  if (!inPlay || !isSeenObjective(inPlay, idOf(token))) return badgeFor(token);
  marked.add(idOf(token));
  return controlMarker(inPlay, token);
}

function newFrame(id: string): HTMLElement {
  const frame = element("div", "dig-in-frame");
  frame.dataset.token = id;
  // A token that is not drawn yet is followed once it is.
  frame.hidden = true;
  frames.set(id, frame);
  return frame;
}

function drawToken(scene: Scene, id: string): void {
  const token = seenToken(scene, id);
  const mark = token && markFor(token);
  if (!mark) {
    frames.get(id)?.remove();
    frames.delete(id);
    return;
  }
  const frame = frames.get(id) ?? newFrame(id);
  explain(mark, token === hovered);
  frame.replaceChildren(mark);
  const placeable = canvas.tokens?.get(id);
  if (placeable) follow(placeable);
  if (!frame.parentNode) root.append(frame);
}

/** Only those who came, went or changed their slot, unless it is `everyone`. */
function drawOccupants(scene: Scene, works?: string[], everyone = false): void {
  for (const [work, now] of occupancyStamps(scene, works)) {
    const before = drawnIn.get(work) ?? new Map<string, string>();
    for (const id of new Set([...before.keys(), ...now.keys()])) {
      if (everyone || before.get(id) !== now.get(id)) drawToken(scene, id);
    }
    drawnIn.set(work, now);
  }
}

/** The zones, and the markers of the objectives that there were and are. */
function drawSitrep(scene: Scene): void {
  inPlay = seenInPlay(scene);
  const objectives = new Set([...marked, ...(inPlay ? seenObjectives(inPlay) : [])]);
  marked.clear();
  drawZones(scene, inPlay);
  for (const id of objectives) drawToken(scene, id);
}

function clear(): void {
  frames.clear();
  drawnIn.clear();
  root.replaceChildren();
}

/** A token can pass out of sight without being refreshed. */
function followSight(): void {
  for (const [id, frame] of frames) frame.hidden = !canvas.tokens?.get(id)?.visible;
}

function drawAll(): void {
  const scene = canvas.ready && canvas.scene;
  clear();
  if (!scene) return;
  root.append(zoneLayer(), pins.layer, sketchLayer());
  root.style.setProperty("--dig-in-space", `${scene.grid.size}px`);
  mapLayer()?.append(root);
  pins.drawAll(scene);
  drawSitrep(scene);
  drawOccupants(scene);
}

function drawDue(): void {
  const { scene } = canvas;
  const what = due;
  due = undefined;
  if (!what || what.all || !canvas.ready || !scene) {
    drawAll();
    return;
  }
  if (what.sitrep) drawSitrep(scene);
  drawOccupants(scene, [...what.works], true);
  pins.draw(scene, what.works);
}

/** A batch of Regions is announced one by one, and drawn once. */
function drawSoon(): NonNullable<typeof due> {
  if (!due) queueMicrotask(drawDue);
  due ??= { all: false, sitrep: false, works: new Set() };
  return due;
}

function redraw(change: Change): void {
  const { scene } = change;
  if (!isDrawn(scene)) return;
  switch (change.kind) {
    case "occupants":
      drawOccupants(scene, change.works.map(idOf));
      break;
    case "token":
      drawToken(scene, idOf(change.token));
      // Revealing a token can reveal the trap that it noticed, or the grenade that it may sump.
      pins.draw(scene, worksWithRolls(scene));
      break;
    case "headcounts":
    case "sitrep":
      drawSoon().sitrep = true;
      break;
    case "works":
      if (change.only) drawSoon().works.add(change.only);
      else drawSoon().all = true;
  }
}

export function drawOverlay(): void {
  onChange(redraw);
  Hooks.on("canvasReady", drawAll);
  Hooks.on("canvasTearDown", clear);
  Hooks.on("refreshToken", follow);
  Hooks.on("sightRefresh", followSight);
  Hooks.on("targetToken", (user, { document: token }) => {
    if (user === game.user && token.parent) redraw({ kind: "token", scene: token.parent, token });
  });
  Hooks.on("hoverToken", ({ document: token }, over) => {
    hovered = over ? token : undefined;
    const mark = frames.get(idOf(token))?.firstElementChild;
    if (mark) explain(mark, over);
  });
}
