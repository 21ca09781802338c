// This file keeps the HTML over the map up to date with the scene. Each client draws its own, and nothing is stored.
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
/** A frame is the element that follows a token and holds its badge or marker. The frames are keyed by token id. */
const frames = new Map<string, HTMLElement>();
/** Holds each occupant's slot and position as they were last drawn, keyed by work id and then by token id. */
const drawnIn = new Map<string, Map<string, string>>();
let inPlay: SeenInPlay | undefined;
/** Holds the ids of the tokens that have been given a control marker since the sitrep was last drawn. */
const marked = new Set<string>();
let hovered: TokenDocument | undefined;
/** Describes the scheduled redraw, which covers either everything, or the sitrep and the works with these ids. */
let due: { all: boolean; sitrep: boolean; works: Set<string> } | undefined;

/** Moves a token's frame to the token. This runs at every step of an animation, so it only copies a position. */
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
  // If the token is not drawn yet, the frame stays hidden until the token is drawn and the frame is moved to it.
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

/**
 * Redraws the tokens that have entered or left the works or changed their slot or position. If `includeUnchanged` is
 * true, every occupant is redrawn.
 */
function drawOccupants(scene: Scene, works?: string[], includeUnchanged = false): void {
  for (const [work, stamps] of occupancyStamps(scene, works)) {
    const drawnStamps = drawnIn.get(work) ?? new Map<string, string>();
    for (const id of new Set([...drawnStamps.keys(), ...stamps.keys()])) {
      if (includeUnchanged || drawnStamps.get(id) !== stamps.get(id)) drawToken(scene, id);
    }
    drawnIn.set(work, stamps);
  }
}

/** Draws the zones, and redraws the tokens that are objectives or were objectives at the last drawing. */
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

/** Hides the frames of tokens that are not visible, because a token can pass out of sight without being refreshed. */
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
  const scope = due;
  due = undefined;
  if (!scope || scope.all || !canvas.ready || !scene) {
    drawAll();
    return;
  }
  if (scope.sitrep) drawSitrep(scene);
  drawOccupants(scene, [...scope.works], true);
  pins.draw(scene, scope.works);
}

/**
 * Schedules a redraw and returns its description, for the caller to add to. The Regions of a batch are announced one by
 * one, and this lets them be drawn once.
 */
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
  Hooks.on("hoverToken", ({ document: token }, isHovered) => {
    hovered = isHovered ? token : undefined;
    const mark = frames.get(idOf(token))?.firstElementChild;
    if (mark) explain(mark, isHovered);
  });
}
