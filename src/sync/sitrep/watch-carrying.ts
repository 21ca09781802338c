// This file moves the objective with the token that carries it, and records when a token loses its hold.
import * as v from "valibot";
import { send } from "../../commands/transport/send.js";
import { isUndo } from "../../foundry/history.js";
import { stableId } from "../../foundry/ids.js";
import { createQueue } from "../../foundry/queue.js";
import { isSigned } from "../../foundry/tab.js";
import { displace, isOnScene, type Placement, placementOf } from "../../foundry/tokens.js";
import { Spot } from "../../foundry/versions.js";
import { distance, type Point } from "../../geometry/plane.js";
import { isHaul } from "../../rules/sitrep/mechanics.js";
import { announce, onChange } from "../../state/changes.js";
import { isDefeated, isOnField } from "../../state/defeat.js";
import {
  carriedTo,
  extractionsOf,
  isFrozen,
  isHandling,
  isNobodyLeft,
  loadOf,
  lostHolds,
  shifted,
} from "../../state/sitrep/carrying.js";
import { hasLaterEvents, inPlayOn } from "../../state/sitrep/in-play.js";
import type { SitrepInPlay } from "../../state/sitrep/sitrep.js";
import { currentSitrep } from "../../state/sitrep/sitreps.js";
import type { Waypoint } from "../../state/works/trap-paths.js";
import { ignoreRefusal } from "../ignore-refusal.js";

/**
 * This map holds each objective's pending move: its destination, and the carrier that it follows. One drag can arrive
 * as several moves.
 */
const underWay = new WeakMap<TokenDocument, { carrier: TokenDocument; to: Placement }>();
const steps = createQueue();

/** This map holds each objective's last move with a carrier. `origin` is where the carrier's own move began. */
const lastCarried = new WeakMap<TokenDocument, { carrier: TokenDocument; origin: Point; from: Placement; to: Point }>();

/** This map holds the options of the update in which each token last moved, to detect tokens that moved together. */
const movedIn = new WeakMap<TokenDocument, object>();

/** Compares two points with a tolerance, because stored positions are rounded to whole pixels. */
const isAt = (first: Point, second: Point): boolean => distance(first, second) < 1.5;

const haulOn = (scene: Scene | null): SitrepInPlay | undefined => {
  const run = scene && currentSitrep(scene)?.run;
  return run && isHaul(run.setup) ? inPlayOn(scene) : undefined;
};

function loosenHolds(scene: Scene): void {
  const inPlay = haulOn(scene);
  const load = inPlay && loadOf(inPlay);
  if (!load || inPlay.state.outcome || underWay.has(load) || hasLaterEvents(inPlay)) return;
  for (const token of lostHolds(inPlay)) {
    const holdEvent = inPlay.run.events.findLast((event) => event.type === "handle" && event.token === token);
    ignoreRefusal(
      send(scene, "noteLostHold", { token }, stableId("release", holdEvent?.id ?? "", inPlay.sitrep.journal.seq)),
    );
  }
}

async function bring(load: TokenDocument, carrier: TokenDocument, to: Placement): Promise<void> {
  const move = { carrier, to };
  underWay.set(load, move);
  try {
    await steps.enqueue(() => displace(load, v.parse(Spot, to)));
  } finally {
    if (underWay.get(load) === move) underWay.delete(load);
  }
}

/**
 * Returns where the objective belongs after a carrier's move is undone or put back. The objective goes back too if it
 * had moved with the carrier.
 */
function takenBackTo(
  inPlay: SitrepInPlay,
  load: TokenDocument,
  carrier: TokenDocument,
  origin: Placement,
  from: Placement,
): Placement {
  const last = lastCarried.get(load);
  const carrierPlacement = placementOf(carrier);
  if (last?.carrier !== carrier) return from;
  if (isAt(from, last.to) && isAt(carrierPlacement, last.origin)) return last.from;
  const hasKeptUp = isAt(shifted(from, origin, { ...origin, ...last.origin }), last.from);
  return hasKeptUp && isHandling(inPlay, carrier) ? shifted(from, origin, carrierPlacement) : from;
}

async function follow(
  inPlay: SitrepInPlay,
  carrier: TokenDocument,
  path: Waypoint[],
  isTakenBack: boolean,
): Promise<void> {
  const load = loadOf(inPlay);
  const [origin] = path;
  if (!load || !origin || inPlay.state.outcome || !(isTakenBack || isHandling(inPlay, carrier))) return;
  // The GM can drag the carrier and the objective together, and the objective's hook may fire second, so wait for it.
  await Promise.resolve();
  if (movedIn.get(load) === movedIn.get(carrier)) return;
  const pending = underWay.get(load);
  const from = pending?.carrier === carrier ? pending.to : placementOf(load);
  const to = isTakenBack ? takenBackTo(inPlay, load, carrier, origin, from) : carriedTo(inPlay, carrier, path, from);
  if (to === from) return;
  if (!isTakenBack) lastCarried.set(load, { carrier, origin, from, to });
  await bring(load, carrier, to);
}

/**
 * Ends the sitrep when the objective has been extracted and the last PC on the map falls, as nothing is left to play
 * for.
 */
function endIfNobodyLeft(inPlay: SitrepInPlay): void {
  const { sitrep, state } = inPlay;
  if (!state.secured || state.outcome || hasLaterEvents(inPlay) || !isNobodyLeft(inPlay)) return;
  const id = stableId("nobody-left", extractionsOf(inPlay).at(-1)?.id ?? "");
  ignoreRefusal(send(sitrep.scene, "recordEvent", { event: { type: "retreat" } }, id));
}

/** This map records whether each scene's objective was frozen when a token last moved. */
const wasFrozen = new WeakMap<Scene, boolean>();

/**
 * Announces a change when the objective is frozen or freed. Any move can do that, and the objective's marker shows it.
 */
function noteFreezing(inPlay: SitrepInPlay): void {
  const { scene } = inPlay.sitrep;
  const token = loadOf(inPlay);
  const frozen = isFrozen(inPlay);
  const hasChanged = frozen !== wasFrozen.get(scene);
  wasFrozen.set(scene, frozen);
  if (token && hasChanged) announce({ scene, kind: "token", token });
}

export function watchCarrying(): void {
  Hooks.on("moveToken", (token, { origin, passed }, options) => {
    const inPlay = haulOn(token.parent);
    if (!inPlay) return;
    noteFreezing(inPlay);
    if (!game.user.isActiveGM) return;
    movedIn.set(token, options);
    const path = [{ ...origin, action: "walk" }, ...passed.waypoints];
    const followed = follow(inPlay, token, path, isUndo(options) || isSigned(options));
    // Holds are not checked after an undo, because the GM's Ctrl+Z undoes the objective's move and the carrier's move
    // one after the other.
    ignoreRefusal(
      followed.then(() => {
        if (!isUndo(options)) loosenHolds(inPlay.sitrep.scene);
      }),
    );
  });
  onChange((change) => {
    if (change.kind === "sitrep") wasFrozen.delete(change.scene);
    const inPlay = change.kind === "token" && haulOn(change.scene);
    if (!inPlay) return;
    noteFreezing(inPlay);
    if (!game.user.isActiveGM || (isOnScene(change.token) && isOnField(change.token))) return;
    if (isHandling(inPlay, change.token)) loosenHolds(change.scene);
    if (isDefeated(change.token)) endIfNobodyLeft(inPlay);
  });
}
