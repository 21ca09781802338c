// This file keeps the HTML over the map up to date with the scene. Each client draws its own, and nothing is stored.
import { idOf } from "../../foundry/ids.js";
import { type Change, onChange } from "../../state/changes.js";
import { listOccupancyFingerprints } from "../../state/seen/cover.js";
import { listDisturbedWorkIds } from "../../state/seen/hazards.js";
import { listChargedWorkIds } from "../../state/seen/siege-report.js";
import { findSeenInPlay, isSeenObjective, listSeenObjectives } from "../../state/seen/sitrep.js";
import { findSeenToken } from "../../state/seen/tokens.js";
import { listAllWorkIds, listWorkIdsAround, listWorkIdsNear } from "../../state/seen/work-ids.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import { createElement } from "../framework/element.js";
import { findMapLayer, isSceneDrawn } from "../framework/viewport.js";
import { createControlMarker, createTokenBadge, toggleExplanation } from "./badges.js";
import { Pins } from "./pins.js";
import { findReadableArea } from "./readable-area.js";
import { getSketchLayer } from "./sketches.js";
import { drawZones, drawZoneStatuses, getZoneLayer } from "./zones.js";

const root = createElement("div", "dig-in dig-in-overlay");
const pins = new Pins();
/** A frame is the element that follows a token and holds its badge or marker. The frames are keyed by token id. */
const frames = new Map<string, HTMLElement>();
/** Holds each occupant's slot and position as they were last drawn, keyed by work id and then by token id. */
const drawnOccupants = new Map<string, Map<string, string>>();
/** A work's pins and badges are first drawn when it comes into view. Until then, its id is in this set. */
let undrawnWorkIds = new Set<string>();
let inPlay: SeenInPlay | undefined;
/** Holds the ids of the tokens that have been given a control marker since the sitrep was last drawn. */
const markedTokenIds = new Set<string>();
let hoveredToken: TokenDocument | undefined;
/** Describes the scheduled redraw, which covers either everything, or the sitrep and the works with these ids. */
let pendingRedraw: { all: boolean; sitrep: boolean; works: Set<string> } | undefined;

/** Moves a token's frame to the token. This runs at every step of an animation, so it only copies a position. */
function moveFrameToToken(token: foundry.canvas.placeables.Token): void {
  // Foundry empties the layer whenever it draws the canvas.
  if (!root.isConnected) findMapLayer()?.append(root);
  const frame = frames.get(idOf(token.document));
  if (!frame || token.isPreview) return;
  frame.style.cssText = `left:${token.x}px;top:${token.y}px;width:${token.w}px;height:${token.h}px`;
  frame.hidden = !token.visible;
}

function createTokenMark(token: TokenDocument): HTMLElement | null {
  if (!inPlay || !isSeenObjective(inPlay, idOf(token))) return createTokenBadge(token);
  markedTokenIds.add(idOf(token));
  return createControlMarker(inPlay, token);
}

function createFrame(id: string): HTMLElement {
  const frame = createElement("div", "dig-in-frame");
  frame.dataset.token = id;
  // If the token is not drawn yet, the frame stays hidden until the token is drawn and the frame is moved to it.
  frame.hidden = true;
  frames.set(id, frame);
  return frame;
}

function drawToken(scene: Scene, id: string): void {
  const token = findSeenToken(scene, id);
  const mark = token && createTokenMark(token);
  if (!mark) {
    frames.get(id)?.remove();
    frames.delete(id);
    return;
  }
  const frame = frames.get(id) ?? createFrame(id);
  toggleExplanation(mark, token === hoveredToken);
  frame.replaceChildren(mark);
  const placeable = canvas.tokens?.get(id);
  if (placeable) moveFrameToToken(placeable);
  if (!frame.parentNode) root.append(frame);
  // A badge is removed when its token leaves a work, which is noticed only for a work that has been drawn.
  if (undrawnWorkIds.size > 0 && !markedTokenIds.has(id)) drawUndrawnWorks(scene, listWorkIdsNear(token));
}

/**
 * Redraws the tokens that have entered or left the works or changed their slot or position. If `includeUnchanged` is
 * true, every occupant is redrawn.
 */
function drawOccupants(scene: Scene, works: string[], includeUnchanged = false): void {
  for (const [work, fingerprints] of listOccupancyFingerprints(scene, works)) {
    const drawnFingerprints = drawnOccupants.get(work) ?? new Map<string, string>();
    for (const id of new Set([...drawnFingerprints.keys(), ...fingerprints.keys()])) {
      if (includeUnchanged || drawnFingerprints.get(id) !== fingerprints.get(id)) drawToken(scene, id);
    }
    drawnOccupants.set(work, fingerprints);
  }
}

function drawUndrawnWorks(scene: Scene, ids: string[]): void {
  const undrawn = ids.filter((id) => undrawnWorkIds.delete(id));
  if (undrawn.length === 0) return;
  pins.draw(scene, undrawn);
  drawOccupants(scene, undrawn, true);
}

function drawWorksInView(): void {
  const scene = undrawnWorkIds.size > 0 && canvas.ready && canvas.scene;
  const area = scene && findReadableArea(scene);
  if (scene && area) drawUndrawnWorks(scene, listWorkIdsAround(scene, area));
}

/** Draws the zones, and redraws the tokens that are objectives or were objectives at the last drawing. */
function drawSitrep(scene: Scene): void {
  inPlay = findSeenInPlay(scene);
  const objectives = new Set([...markedTokenIds, ...(inPlay ? listSeenObjectives(inPlay) : [])]);
  markedTokenIds.clear();
  drawZones(scene, inPlay);
  for (const id of objectives) drawToken(scene, id);
}

function clearOverlay(): void {
  frames.clear();
  drawnOccupants.clear();
  undrawnWorkIds.clear();
  root.replaceChildren();
}

/** Hides the frames of tokens that are not visible, because a token can pass out of sight without being refreshed. */
function updateFrameVisibility(): void {
  for (const [id, frame] of frames) frame.hidden = !canvas.tokens?.get(id)?.visible;
}

function drawWholeOverlay(): void {
  const scene = canvas.ready && canvas.scene;
  clearOverlay();
  if (!scene) return;
  root.append(getZoneLayer(), pins.layer, getSketchLayer());
  root.style.setProperty("--dig-in-space", `${scene.grid.size}px`);
  findMapLayer()?.append(root);
  undrawnWorkIds = new Set(listAllWorkIds(scene));
  pins.clear([...undrawnWorkIds]);
  // Proposals and grenades belong to no work, and are drawn with any list of works.
  pins.draw(scene, []);
  drawSitrep(scene);
  drawWorksInView();
}

function runPendingRedraw(): void {
  const { scene } = canvas;
  const scope = pendingRedraw;
  pendingRedraw = undefined;
  if (!scope || scope.all || !canvas.ready || !scene) {
    drawWholeOverlay();
    return;
  }
  if (scope.sitrep) drawSitrep(scene);
  drawOccupants(scene, [...scope.works], true);
  // A charge is used up by a blast, which is stored on the scene and not in the charge's work.
  pins.draw(scene, [...scope.works, ...(scope.sitrep ? listChargedWorkIds(scene) : [])]);
}

/**
 * Schedules a redraw and returns its description, for the caller to add to. The Regions of a batch are announced one by
 * one, and this lets them be drawn once.
 */
function scheduleRedraw(): NonNullable<typeof pendingRedraw> {
  if (!pendingRedraw) queueMicrotask(runPendingRedraw);
  pendingRedraw ??= { all: false, sitrep: false, works: new Set() };
  return pendingRedraw;
}

function handleChange(change: Change): void {
  const { scene } = change;
  if (!isSceneDrawn(scene)) return;
  switch (change.kind) {
    case "occupants":
      drawOccupants(scene, change.works.map(idOf));
      break;
    case "token":
      drawToken(scene, idOf(change.token));
      // Revealing a token can reveal the trap that it noticed, or the grenade that it may sump.
      pins.draw(scene, listDisturbedWorkIds(scene));
      break;
    case "headcounts": {
      const current = findSeenInPlay(scene);
      if (current) drawZoneStatuses(current, change.zones);
      break;
    }
    case "sitrep":
      scheduleRedraw().sitrep = true;
      break;
    case "works":
      if (change.only) scheduleRedraw().works.add(change.only);
      else scheduleRedraw().all = true;
  }
}

export function startOverlay(): void {
  onChange(handleChange);
  Hooks.on("canvasReady", drawWholeOverlay);
  Hooks.on("canvasPan", drawWorksInView);
  Hooks.on("canvasTearDown", clearOverlay);
  Hooks.on("refreshToken", moveFrameToToken);
  Hooks.on("sightRefresh", updateFrameVisibility);
  Hooks.on("targetToken", (user, { document: token }) => {
    if (user === game.user && token.parent) handleChange({ kind: "token", scene: token.parent, token });
  });
  Hooks.on("hoverToken", ({ document: token }, isHovered) => {
    hoveredToken = isHovered ? token : undefined;
    const mark = frames.get(idOf(token))?.firstElementChild;
    if (mark) toggleExplanation(mark, isHovered);
  });
}
