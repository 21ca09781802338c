// Keeps HTML over the map in step with the scene. Each client draws its own, and nothing is stored.
import { idOf } from "../../foundry/ids.js";
import { onChange, type Change } from "../../state/changes.js";
import { occupancyStamps } from "../../state/seen/cover.js";
import { isSeenObjective, seenObjectives } from "../../state/seen/sitrep.js";
import { seenToken } from "../../state/seen/tokens.js";
import { inPlayOn } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import type { Work } from "../../state/works/work.js";
import { element } from "../framework/element.js";
import { isDrawn, mapLayer } from "../framework/viewport.js";
import { badgeFor, controlMarker, explain } from "./badges.js";
import { pinsOn } from "./pins.js";
import { sketchLayer } from "./sketches.js";
import { drawZones, zoneLayer } from "./zones.js";

const root = element("div", "dig-in dig-in-overlay");
const pins = element("div", "");
/** By token. */
const frames = new Map<string, HTMLElement>();
/** By work, then by token: its slot and position when it was last drawn. */
const drawnIn = new Map<string, Map<string, string>>();
let inPlay: SitrepInPlay | undefined;
let hovered: TokenDocument | undefined;
let due = false;

/** Runs on every frame of an animation, so it only copies a position. */
function follow(token: foundry.canvas.placeables.Token): void {
  // Foundry empties the layer whenever it draws the canvas.
  if (!root.isConnected) mapLayer()?.append(root);
  const frame = frames.get(idOf(token.document));
  if (!frame || token.isPreview) return;
  frame.style.cssText = `left:${token.x}px;top:${token.y}px;width:${token.w}px;height:${token.h}px`;
  frame.hidden = !token.visible;
}

function drawToken(scene: Scene, id: string): void {
  frames.get(id)?.remove();
  frames.delete(id);
  const token = seenToken(scene, id);
  const placeable = canvas.tokens?.get(id);
  if (!token) return;
  const mark = inPlay && isSeenObjective(inPlay, id) ? controlMarker(inPlay, token) : badgeFor(token);
  if (!mark) return;
  explain(mark, token === hovered);
  const frame = element("div", "dig-in-frame", mark);
  frame.dataset.token = id;
  // A token that is not drawn yet is followed once it is.
  frame.hidden = true;
  frames.set(id, root.appendChild(frame));
  if (placeable) follow(placeable);
}

/** Only those who came, went or changed their slot. */
function drawOccupants(scene: Scene, works?: Work[]): void {
  for (const [work, now] of occupancyStamps(scene, works)) {
    const before = drawnIn.get(work) ?? new Map<string, string>();
    for (const id of new Set([...before.keys(), ...now.keys()])) {
      if (before.get(id) !== now.get(id)) drawToken(scene, id);
    }
    drawnIn.set(work, now);
  }
}

function drawPins(scene: Scene): void {
  pins.replaceChildren(...pinsOn(scene));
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
  root.append(zoneLayer(), pins, sketchLayer());
  root.style.setProperty("--dig-in-space", `${scene.grid.size}px`);
  mapLayer()?.append(root);
  inPlay = inPlayOn(scene);
  drawPins(scene);
  drawZones(scene, inPlay);
  for (const id of inPlay ? seenObjectives(inPlay) : []) drawToken(scene, id);
  drawOccupants(scene);
}

/** A batch of Regions is announced one by one, and drawn once. */
function drawAllSoon(): void {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    drawAll();
  });
}

function redraw(change: Change): void {
  if (!isDrawn(change.scene) || change.kind === "headcounts") return;
  if (change.kind === "occupants") drawOccupants(change.scene, change.works);
  else if (change.kind === "token") drawToken(change.scene, idOf(change.token));
  else drawAllSoon();
  // Revealing a token can reveal the trap that it noticed, or the grenade that it may sump.
  if (change.kind === "token" && !due) drawPins(change.scene);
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
