// This file moves the objective with the token that carries it, and records when a token loses its hold.
import * as v from "valibot";
import { send } from "../../commands/transport/send.js";
import { isUndo } from "../../foundry/history.js";
import { computeStableId } from "../../foundry/ids.js";
import { createQueue } from "../../foundry/queue.js";
import { hasTabSignature } from "../../foundry/tab.js";
import { getTokenPlacement, isOnScene, listTokensById, type Placement } from "../../foundry/tokens.js";
import { displaceToken } from "../../foundry/token-moves.js";
import { Spot } from "../../foundry/versions.js";
import { measureDistance, type Point } from "../../geometry/plane.js";
import { isHaul } from "../../rules/sitrep/mechanics.js";
import { announceChange, isJournalChange, onChange } from "../../state/changes.js";
import { isOnField } from "../../state/characters/in-fight.js";
import {
  canReachLoad,
  computeCarriedPlacement,
  findLoad,
  isHandling,
  isLoadFrozen,
  listCurrentHandlers,
  listLostHandlers,
  shiftPlacement,
} from "../../state/sitrep/carrying.js";
import { findInPlay, hasLaterEvents } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { findCurrentSitrep } from "../../state/sitrep/sitreps.js";
import type { Waypoint } from "../../state/works/trap-paths.js";
import { ignoreRefusal } from "../ignore-refusal.js";

/**
 * This map holds each objective's pending move: its destination, and the carrier that it follows. One drag can arrive
 * as several moves.
 */
const pendingMoves = new WeakMap<TokenDocument, { carrier: TokenDocument; to: Placement }>();
const moveQueue = createQueue();

/** This map holds each objective's last move with a carrier. `origin` is where the carrier's own move began. */
const lastCarried = new WeakMap<TokenDocument, { carrier: TokenDocument; origin: Point; from: Placement; to: Point }>();

/** This map holds the options of the update in which each token last moved, to detect tokens that moved together. */
const lastMoveOptions = new WeakMap<TokenDocument, object>();

/** Compares two points with a tolerance, because stored positions are rounded to whole pixels. */
const isSamePosition = (first: Point, second: Point): boolean => measureDistance(first, second) < 1.5;

const findHaulSitrep = (scene: Scene | null): SitrepInPlay | undefined => {
  const run = scene && findCurrentSitrep(scene)?.run;
  return run && isHaul(run.setup) ? findInPlay(scene) : undefined;
};

/**
 * This set holds the ids of the releases that this tab recorded by itself. It need not outlast a reload, because
 * Foundry's undo history does not.
 */
const lostHoldIds = new Set<string>();

function releaseLostHolds(scene: Scene): void {
  const inPlay = findHaulSitrep(scene);
  const load = inPlay && findLoad(inPlay);
  if (!load || inPlay.state.outcome || pendingMoves.has(load) || hasLaterEvents(inPlay)) return;
  for (const token of listLostHandlers(inPlay)) {
    const holdEvent = inPlay.run.events.findLast((event) => event.type === "handle" && event.token === token);
    const id = computeStableId("release", holdEvent?.id ?? "", inPlay.sitrep.journal.seq);
    lostHoldIds.add(id);
    ignoreRefusal(send(scene, "noteLostHold", { token }, id));
  }
}

/** Gives a token back the hold that it lost by moving out of reach, once an undo has brought it back into reach. */
function restoreLostHolds(scene: Scene, moved: TokenDocument): void {
  const inPlay = findHaulSitrep(scene);
  const load = inPlay && findLoad(inPlay);
  if (!load) return;
  const latestByToken = new Map(inPlay.run.events.map((event) => [event.who?.token, event]));
  for (const { id, who, round } of latestByToken.values()) {
    const [token] = lostHoldIds.has(id) && round === inPlay.round ? listTokensById(scene, [who?.token ?? ""]) : [];
    if (token && (moved === token || moved === load) && canReachLoad(scene, token, load))
      ignoreRefusal(send(scene, "undoEvent", { event: id }, computeStableId("undo", id)));
  }
}

async function moveLoad(load: TokenDocument, carrier: TokenDocument, to: Placement): Promise<void> {
  const move = { carrier, to };
  pendingMoves.set(load, move);
  try {
    await moveQueue.enqueue(() => displaceToken(load, v.parse(Spot, to)));
  } finally {
    if (pendingMoves.get(load) === move) pendingMoves.delete(load);
  }
}

/**
 * Returns where the objective belongs after a carrier's move is undone or put back. The objective goes back too if it
 * had moved with the carrier.
 */
function computeRevertedPlacement(
  inPlay: SitrepInPlay,
  load: TokenDocument,
  carrier: TokenDocument,
  origin: Placement,
  from: Placement,
): Placement {
  const last = lastCarried.get(load);
  const carrierPlacement = getTokenPlacement(carrier);
  if (last?.carrier !== carrier) return from;
  if (isSamePosition(from, last.to) && isSamePosition(carrierPlacement, last.origin)) return last.from;
  // The objective has kept up if it still lies at the same offset from the carrier as before their last move.
  const hasKeptUp = isSamePosition(shiftPlacement(from, origin, { ...origin, ...last.origin }), last.from);
  return hasKeptUp && isHandling(inPlay, carrier) ? shiftPlacement(from, origin, carrierPlacement) : from;
}

async function followCarrier(
  inPlay: SitrepInPlay,
  carrier: TokenDocument,
  path: Waypoint[],
  isTakenBack: boolean,
): Promise<void> {
  const load = findLoad(inPlay);
  const [origin] = path;
  if (!load || !origin || inPlay.state.outcome || !(isTakenBack || isHandling(inPlay, carrier))) return;
  // The GM can drag the carrier and the objective together, and the objective's hook may fire second, so wait for it.
  await Promise.resolve();
  if (lastMoveOptions.get(load) === lastMoveOptions.get(carrier)) return;
  const pending = pendingMoves.get(load);
  const from = pending?.carrier === carrier ? pending.to : getTokenPlacement(load);
  const to = isTakenBack
    ? computeRevertedPlacement(inPlay, load, carrier, origin, from)
    : computeCarriedPlacement(inPlay, carrier, path, from);
  if (to === from) return;
  if (!isTakenBack) lastCarried.set(load, { carrier, origin, from, to });
  await moveLoad(load, carrier, to);
}

/**
 * This map records each scene's objective as it was when a token last moved: whether frozen, and who had hold of it.
 */
const lastLoadStatus = new WeakMap<Scene, string>();

/**
 * Announces a change when a move freezes the objective, frees it or leaves it behind, because its marker shows that.
 */
function announceLoadChange(inPlay: SitrepInPlay): void {
  const { scene } = inPlay.sitrep;
  const token = findLoad(inPlay);
  const status = [isLoadFrozen(inPlay), ...listCurrentHandlers(inPlay).map((handler) => handler.token)].join();
  const hasChanged = status !== lastLoadStatus.get(scene);
  lastLoadStatus.set(scene, status);
  if (token && hasChanged) announceChange({ scene, kind: "token", token });
}

export function watchCarrying(): void {
  Hooks.on("moveToken", (token, { origin, passed }, options) => {
    const inPlay = findHaulSitrep(token.parent);
    if (!inPlay) return;
    announceLoadChange(inPlay);
    if (!game.user.isActiveGM) return;
    lastMoveOptions.set(token, options);
    const path = [{ ...origin, action: "walk" }, ...passed.waypoints];
    // Dig In moves a token straight up or down only at a watchtower, and the objective stays on the ground.
    const isRaisedOrLowered = hasTabSignature(options) && isSamePosition(origin, getTokenPlacement(token));
    const followed = isRaisedOrLowered
      ? Promise.resolve()
      : followCarrier(inPlay, token, path, isUndo(options) || hasTabSignature(options));
    // No hold is lost by an undo, because the GM's Ctrl+Z undoes the objective's move and the carrier's move
    // one after the other.
    ignoreRefusal(
      followed.then(() => {
        if (isUndo(options)) restoreLostHolds(inPlay.sitrep.scene, token);
        else releaseLostHolds(inPlay.sitrep.scene);
      }),
    );
  });
  onChange((change) => {
    const { scene, kind } = change;
    if (kind === "sitrep") lastLoadStatus.delete(scene);
    const inPlay = findHaulSitrep(scene);
    if (!inPlay) return;
    if (kind === "token") announceLoadChange(inPlay);
    // An undone event can give a hold back to a token that is out of reach, and a GM who connects may find such a
    // token.
    const mayLoseHold =
      kind === "token"
        ? isHandling(inPlay, change.token) && !(isOnScene(change.token) && isOnField(change.token))
        : isJournalChange(kind);
    if (mayLoseHold && game.user.isActiveGM) releaseLostHolds(scene);
  });
}
