import { Refusal } from "../../commands/refusal.js";
import { send } from "../../commands/transport/send.js";
import { insiders } from "../../foundry/audience.js";
import { isUndo } from "../../foundry/history.js";
import { t } from "../../foundry/i18n.js";
import { idOf, stableId } from "../../foundry/ids.js";
import { notify } from "../../foundry/interface/notifications.js";
import { isSigned, signature } from "../../foundry/tab.js";
import { placementOf } from "../../foundry/tokens.js";
import { distance, type Point } from "../../geometry/plane.js";
import { TRAP_MODIFIER } from "../../rules/works/addons.js";
import { pathUpToBarrier } from "../../state/fighting/barriers.js";
import { nameOf } from "../../state/seen/names.js";
import { type Meeting, stopAt, trapsMet, type Waypoint } from "../../state/works/trap-paths.js";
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
const MOVES_KEPT = 20;

/**
 * Rolls a token's Awareness against a trap in secret, and returns true if the roll was made. If the sheet has no
 * Awareness to read, the request stays open and the GM is asked for it.
 */
async function rollSecretly(scene: Scene, request: string, token: TokenDocument): Promise<boolean> {
  const skill = system.skill(token.actor, "awareness", token);
  const { total, label } = skill;
  if (total === undefined) return false;
  const roll = { actor: token.actor, skill: { ...skill, total }, modifier: TRAP_MODIFIER, title: label };
  const check = await rollTest(roll, { quiet: true, audience: insiders() });
  if (check)
    await send(scene, "answerRequest", { request, token: idOf(token), skill: skill.id, check }, stableId(request));
  return !!check;
}

/** Tests a token against the traps on its path one at a time, because the first test that is rolled stops the token. */
async function meetInTurn(token: TokenDocument, meetings: Meeting[], id: string, move: TrappedMove): Promise<void> {
  for (const { work, trap, stop } of meetings) {
    const args = { work: work.id, hazard: trap.id, token: idOf(token), stop };
    try {
      const request = await send(work.scene, "meetTrap", args, stableId(trap.id, idOf(token), id));
      move.tests.push({ work: work.id, request });
      if (await rollSecretly(work.scene, request, token)) return;
    } catch (error) {
      // A refusal means that another token, moving at the same time, reached this trap first.
      if (!(error instanceof Refusal)) throw error;
    }
  }
}

/** Undoes the trap tests of a token's last move, because a move that a GM undoes counts as never having happened. */
function takeBack(scene: Scene, token: TokenDocument): void {
  const move = lastMoves.get(token)?.at(-1);
  if (!move || distance(move.origin, placementOf(token)) > 0) return;
  lastMoves.get(token)?.pop();
  for (const test of move.tests) ignoreRefusal(send(scene, "undoTrapTest", test, stableId("undo", test.request)));
}

/**
 * Moves a token back to the end of its shortened path, if there is one. The update is signed as Dig In's own, so that
 * the move back triggers no trap.
 */
async function putBack(scene: Scene, token: TokenDocument, shortened: Waypoint[] | undefined): Promise<void> {
  const end = shortened?.at(-1);
  if (end) await token.update({ ...stopAt(end, end) }, signature(scene));
}

/** Registers the hook that ends a token's move at the first barrier or trap. */
export function watchMoves(): void {
  Hooks.on("moveToken", (token, { id, origin, passed }, options, user) => {
    const scene = token.parent;
    const { isActiveGM } = game.user;
    if (!scene || isSigned(options)) return;
    if (isUndo(options)) {
      if (isActiveGM && user.isGM) takeBack(scene, token);
      return;
    }
    if (!isActiveGM && user !== game.user) return;
    const path = [{ ...origin, action: "walk" }, ...passed.waypoints];
    const shortened = pathUpToBarrier(scene, token, path);
    if (shortened && user === game.user) notify("info", t("Map.stopped", { name: nameOf(token) }));
    if (!game.users.activeGM) ignoreRefusal(putBack(scene, token, shortened));
    if (!isActiveGM) return;
    const move: TrappedMove = { origin, tests: [] };
    lastMoves.set(token, [...(lastMoves.get(token) ?? []), move].slice(-MOVES_KEPT));
    const meetings = trapsMet(scene, token, shortened ?? path);
    if (shortened || meetings.length > 0)
      ignoreRefusal(putBack(scene, token, shortened).then(() => meetInTurn(token, meetings, id, move)));
  });
}
