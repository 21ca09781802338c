// Moves the objective with whoever carries it, and notes when they lose hold.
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

/** Where the objective is on its way to, behind this carrier. One drag can arrive as several moves. */
const underWay = new WeakMap<TokenDocument, { carrier: TokenDocument; to: Placement }>();
const steps = createQueue();

/** Each objective's last move with a carrier, who began theirs at `origin`. */
const lastCarried = new WeakMap<TokenDocument, { carrier: TokenDocument; origin: Point; from: Placement; to: Point }>();

/** The update in which each token last moved. */
const movedIn = new WeakMap<TokenDocument, object>();

/** Stored positions are rounded to whole pixels. */
const isAt = (one: Point, other: Point): boolean => distance(one, other) < 1.5;

const haulOn = (scene: Scene | null): SitrepInPlay | undefined => {
  const run = scene && currentSitrep(scene)?.run;
  return run && isHaul(run.setup) ? inPlayOn(scene) : undefined;
};

function loosenHolds(scene: Scene): void {
  const inPlay = haulOn(scene);
  const load = inPlay && loadOf(inPlay);
  if (!load || inPlay.state.outcome || underWay.has(load) || hasLaterEvents(inPlay)) return;
  for (const token of lostHolds(inPlay)) {
    const taken = inPlay.run.events.findLast((event) => event.type === "handle" && event.token === token);
    ignoreRefusal(
      send(scene, "noteLostHold", { token }, stableId("release", taken?.id ?? "", inPlay.sitrep.journal.seq)),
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

/** A move that is undone or put back takes the objective back too, if that had come along. */
function takenBackTo(
  inPlay: SitrepInPlay,
  load: TokenDocument,
  carrier: TokenDocument,
  origin: Placement,
  from: Placement,
): Placement {
  const last = lastCarried.get(load);
  const now = placementOf(carrier);
  if (last?.carrier !== carrier) return from;
  if (isAt(from, last.to) && isAt(now, last.origin)) return last.from;
  const hasKeptUp = isAt(shifted(from, origin, { ...origin, ...last.origin }), last.from);
  return hasKeptUp && isHandling(inPlay, carrier) ? shifted(from, origin, now) : from;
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
  // The GM can drag both at once, and the objective's hook may be the second.
  await Promise.resolve();
  if (movedIn.get(load) === movedIn.get(carrier)) return;
  const pending = underWay.get(load);
  const from = pending?.carrier === carrier ? pending.to : placementOf(load);
  const to = isTakenBack ? takenBackTo(inPlay, load, carrier, origin, from) : carriedTo(inPlay, carrier, path, from);
  if (to === from) return;
  if (!isTakenBack) lastCarried.set(load, { carrier, origin, from, to });
  await bring(load, carrier, to);
}

/** Once the objective is out, there is nothing to play on for when the last PC on the map falls. */
function endIfNobodyLeft(inPlay: SitrepInPlay): void {
  const { sitrep, state } = inPlay;
  if (!state.secured || state.outcome || hasLaterEvents(inPlay) || !isNobodyLeft(inPlay)) return;
  const id = stableId("nobody-left", extractionsOf(inPlay).at(-1)?.id ?? "");
  ignoreRefusal(send(sitrep.scene, "recordEvent", { event: { type: "retreat" } }, id));
}

/** Whether each scene's objective was frozen when a token last moved. */
const wasFrozen = new WeakMap<Scene, boolean>();

/** Any move can freeze the objective or free it, which its marker shows. */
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
    // The GM's Ctrl+Z takes back the objective's move and the carrier's one after the other.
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
