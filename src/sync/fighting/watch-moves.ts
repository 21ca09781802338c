import { Refusal } from "../../commands/refusal.js";
import { send } from "../../commands/transport/send.js";
import { listGmsAndOwners } from "../../foundry/audience.js";
import { isUndo } from "../../foundry/history.js";
import { t } from "../../foundry/i18n.js";
import { computeStableId, idOf } from "../../foundry/ids.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import { buildTabSignature, hasTabSignature } from "../../foundry/tab.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { measureDistance, type Point } from "../../geometry/plane.js";
import { TRAP_MODIFIER } from "../../rules/works/addons.js";
import { findPathUpToBarrier } from "../../state/fighting/barriers.js";
import { formatTokenName } from "../../state/seen/names.js";
import { buildStop, listTrapsOnPath, type TrapEncounter, type Waypoint } from "../../state/works/trap-paths.js";
import { rollTest } from "../../systems/rolling.js";
import { system } from "../../systems/system.js";
import { ignoreRefusal } from "../ignore-refusal.js";

/** This records where a move began, and the trap tests that the move opened. */
interface TrappedMove {
  origin: Point;
  tests: { work: string; request: string }[];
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
    const args = { work: work.id, hazard: trap.id, token: idOf(token), stop };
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

/** Undoes the trap tests of a token's last move, because a move that a GM undoes counts as never having happened. */
function undoLastTrapTests(scene: Scene, token: TokenDocument): void {
  const move = lastMoves.get(token)?.at(-1);
  if (!move || measureDistance(move.origin, getTokenPlacement(token)) > 0) return;
  lastMoves.get(token)?.pop();
  for (const test of move.tests)
    ignoreRefusal(send(scene, "undoTrapTest", test, computeStableId("undo", test.request)));
}

/**
 * Moves a token back to the end of its shortened path, if there is one. The update is signed as Dig In's own, so that
 * the move back triggers no trap.
 */
async function moveBackToBarrier(scene: Scene, token: TokenDocument, shortened: Waypoint[] | undefined): Promise<void> {
  const end = shortened?.at(-1);
  if (end) await token.update({ ...buildStop(end, end) }, buildTabSignature(scene));
}

/** Registers the hook that ends a token's move at the first barrier or trap. */
export function watchMoves(): void {
  Hooks.on("moveToken", (token, { id, origin, passed }, options, user) => {
    const scene = token.parent;
    const { isActiveGM } = game.user;
    if (!scene || hasTabSignature(options)) return;
    if (isUndo(options)) {
      if (isActiveGM && user.isGM) undoLastTrapTests(scene, token);
      return;
    }
    if (!isActiveGM && user !== game.user) return;
    const path = [{ ...origin, action: "walk" }, ...passed.waypoints];
    const shortened = findPathUpToBarrier(scene, token, path);
    if (shortened && user === game.user) showNotification("info", t("Map.stopped", { name: formatTokenName(token) }));
    if (!game.users.activeGM) ignoreRefusal(moveBackToBarrier(scene, token, shortened));
    if (!isActiveGM) return;
    const move: TrappedMove = { origin, tests: [] };
    lastMoves.set(token, [...(lastMoves.get(token) ?? []), move].slice(-MAX_REMEMBERED_MOVES));
    const meetings = listTrapsOnPath(scene, token, shortened ?? path);
    if (shortened || meetings.length > 0)
      ignoreRefusal(moveBackToBarrier(scene, token, shortened).then(() => testTrapsInOrder(token, meetings, id, move)));
  });
}
