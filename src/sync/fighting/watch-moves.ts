import { Refusal } from "../../commands/refusal.js";
import { send } from "../../commands/transport/send.js";
import { listGmsAndOwners } from "../../foundry/audience.js";
import { isUndo } from "../../foundry/history.js";
import { t } from "../../foundry/i18n.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import { hasTabSignature } from "../../foundry/tab.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { putTokenBack } from "../../foundry/token-moves.js";
import { measureDistance, type Point } from "../../geometry/plane.js";
import { TRAP_MODIFIER } from "../../rules/works/addons.js";
import { type Barrier, findBarrierOnPath } from "../../state/fighting/barriers.js";
import { formatTokenName } from "../../state/seen/names.js";
import { lowerPathOfRaisedToken } from "../../state/siege/towers.js";
import { buildStop, listTrapsOnPath, type TrapEncounter, type Waypoint } from "../../state/works/trap-paths.js";
import { rollTest } from "../../systems/rolling.js";
import { system } from "../../systems/system.js";
import { ignoreRefusal } from "../ignore-refusal.js";

/** This records where a move began, the trap tests that the move opened, and the hidden barrier that it revealed. */
interface TrappedMove {
  origin: Point;
  tests: { work: string; request: string }[];
  revealed?: Barrier;
}

/** This map holds each token's recent moves, with the latest last. */
const lastMoves = new WeakMap<TokenDocument, TrappedMove[]>();
const MAX_REMEMBERED_MOVES = 20;

/**
 * Rolls a token's Awareness against a trap in secret, and returns true if the roll was made. If the sheet has no
 * Awareness to read, the request stays open and the GM is asked for it.
 */
async function rollSecretTrapTest(scene: Scene, request: string, token: TokenDocument): Promise<boolean> {
  const skill = system.skill(token.actor, "awareness", token);
  const { total, label } = skill;
  if (total === undefined) return false;
  const roll = { actor: token.actor, skill: { ...skill, total }, modifier: TRAP_MODIFIER, title: label };
  const check = await rollTest(roll, { quiet: true, audience: listGmsAndOwners() });
  if (check)
    await send(
      scene,
      "answerRequest",
      { request, token: idOf(token), skill: skill.id, check },
      computeStableId(request),
    );
  return !!check;
}

/** Tests a token against the traps on its path one at a time, because the first test that is rolled stops the token. */
async function testTrapsInOrder(
  token: TokenDocument,
  meetings: TrapEncounter[],
  id: string,
  move: TrappedMove,
): Promise<void> {
  for (const { work, trap, stop } of meetings) {
    const args = { work: work.id, hazard: trap.id, token: idOf(token), stop, after: move.tests.at(-1)?.request };
    try {
      const request = await send(work.scene, "meetTrap", args, computeStableId(trap.id, idOf(token), id));
      move.tests.push({ work: work.id, request });
      if (await rollSecretTrapTest(work.scene, request, token)) return;
    } catch (error) {
      // A refusal means that another token, moving at the same time, reached this trap first.
      if (!(error instanceof Refusal)) throw error;
    }
  }
}

/** Reveals a hidden barrier, or hides it again. A spool is revealed without the work that it belongs to. */
function setBarrierRevealed({ work, spool }: Barrier, on: boolean, id?: string): Promise<unknown> {
  if (spool) return send(work.scene, "noticeWire", { work: work.id, hazard: spool.id, on }, id);
  return send(work.scene, "editWork", { work: work.id, switches: { hidden: !on } }, id);
}

/** Undoes what a token's last move set off, because a move that a GM undoes counts as never having happened. */
function undoLastMove(scene: Scene, token: TokenDocument): void {
  const move = lastMoves.get(token)?.at(-1);
  if (!move || measureDistance(move.origin, getTokenPlacement(token)) > 0) return;
  lastMoves.get(token)?.pop();
  if (move.revealed) ignoreRefusal(setBarrierRevealed(move.revealed, false));
  for (const test of move.tests)
    ignoreRefusal(send(scene, "undoTrapTest", test, computeStableId("undo", test.request)));
}

/** Moves a token back to the end of its shortened path. */
async function moveBackToBarrier(scene: Scene, token: TokenDocument, shortened: Waypoint[]): Promise<void> {
  const end = shortened.at(-1);
  if (end) await putTokenBack(scene, token, buildStop(end, end));
}

/** A move is obstructed by its first barrier, and by the traps that come before that. */
interface Obstructions {
  barrier: Barrier | undefined;
  meetings: TrapEncounter[];
}

/** Stops a move at its barrier and then at its traps. A hidden barrier is revealed only if no trap came before it. */
async function resolveMove(
  scene: Scene,
  token: TokenDocument,
  id: string,
  path: Waypoint[],
  move: TrappedMove,
  { barrier, meetings }: Obstructions,
): Promise<void> {
  if (barrier) await moveBackToBarrier(scene, token, path);
  await testTrapsInOrder(token, meetings, id, move);
  if (move.tests.length > 0 || !barrier?.work.hidden || token.hidden) return;
  move.revealed = barrier;
  await setBarrierRevealed(barrier, true, computeStableId("reveal", idOf(token), id));
}

/**
 * Drops the remaining legs of a move that has met a barrier or a trap, or they would carry the token on after it is put
 * back. Foundry lets only the user who began a move stop it.
 */
function stopOwnMove(token: TokenDocument, { barrier, meetings }: Obstructions): void {
  if (barrier) showNotification("info", t(`Map.stopped.${barrier.kind}`, { name: formatTokenName(token) }));
  if (barrier || meetings.length > 0) token.stopMovement();
}

/** Registers the hook that ends a token's move at the first barrier or trap. */
export function watchMoves(): void {
  Hooks.on("moveToken", (token, { id, origin, passed }, options, user) => {
    const scene = token.parent;
    const { isActiveGM } = game.user;
    if (!scene || hasTabSignature(options)) return;
    if (isUndo(options)) {
      if (isActiveGM && user.isGM) undoLastMove(scene, token);
      return;
    }
    if (!isActiveGM && user !== game.user) return;
    const path = lowerPathOfRaisedToken(scene, idOf(token), [{ ...origin, action: "walk" }, ...passed.waypoints]);
    const stop = findBarrierOnPath(scene, token, path);
    const walked = stop?.path ?? path;
    // Traps are tested only while a GM is connected.
    const meetings = game.users.activeGM ? listTrapsOnPath(scene, token, walked) : [];
    const obstructions = { barrier: stop?.barrier, meetings };
    if (user === game.user) stopOwnMove(token, obstructions);
    if (stop && !game.users.activeGM) ignoreRefusal(moveBackToBarrier(scene, token, stop.path));
    if (!isActiveGM) return;
    const move: TrappedMove = { origin, tests: [] };
    lastMoves.set(token, [...(lastMoves.get(token) ?? []), move].slice(-MAX_REMEMBERED_MOVES));
    if (stop || meetings.length > 0) ignoreRefusal(resolveMove(scene, token, id, walked, move, obstructions));
  });
}
