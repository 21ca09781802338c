// These checks cover how tokens move, and what Foundry's hooks say about a move.
import { putTokenBack } from "../../foundry/token-moves.js";
import { isUndo } from "../../foundry/history.js";
import { hasTabSignature } from "../../foundry/tab.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { type Change, onChange } from "../../state/changes.js";
import { expect, expectSoon, requireValue } from "../expect.js";
import type { Checks } from "../fixture.js";
import { addToken, addWall, getCellCorner, GRID_SIZE, walkToken } from "../pieces.js";

export const movementChecks: Checks = {
  async tokenSource(fixture) {
    const token = await addToken(await fixture.viewSharedScene(), 1, 1);
    let inHook: number | undefined;
    fixture.on("updateToken", (updated) => updated === token && (inHook = getTokenPlacement(token).x));
    await walkToken(token, 4, 1);
    expect({ "_source.x": inHook }, { "_source.x": 4 * GRID_SIZE });
  },

  // A move must be recognised as only a move, because any other change to a token redraws windows and cards.
  async plainMove(fixture) {
    const token = await addToken(await fixture.createScene(), 1, 1);
    const updates = fixture.recordHookCalls("updateToken");
    const changes: Change[] = [];
    fixture.addCleanup(onChange((change) => changes.push(change)));
    await walkToken(token, 2, 1);
    const changed = requireValue(
      "updateToken",
      updates.find(([updated]) => updated === token),
    )[1];
    const isReportedAsChange = changes.some((change) => change.kind === "token" && change.token === token);
    expect({ "more than a move": isReportedAsChange && Object.keys(changed) }, { "more than a move": false });
  },

  async movement(fixture) {
    const token = await addToken(await fixture.createScene(), 1, 1);
    const calls = fixture.recordHookCalls("moveToken");
    await walkToken(token, 4, 1);
    await walkToken(token, 4, 3);
    const listMoves = (): (typeof calls)[number][1][] =>
      calls.flatMap(([moved, move]) => (moved === token ? [move] : []));
    await expectSoon(() => ({ moveToken: listMoves().length }), { moveToken: 2 });
    const { id, origin, passed } = requireValue("movement", listMoves()[0]);
    const { x, y, elevation, width, height, action } = requireValue(
      "movement.passed.waypoints",
      passed.waypoints.at(-1),
    );
    expect(
      {
        id: [typeof id, id === listMoves()[1]?.id],
        origin: [origin.x, origin.y, origin.elevation, origin.width, origin.height],
        waypoint: { x, y, elevation, width, height, action },
      },
      {
        id: ["string", false],
        origin: [GRID_SIZE, GRID_SIZE, 0, 1, 1],
        waypoint: { ...getCellCorner(4, 1), elevation: 0, width: 1, height: 1, action: "walk" },
      },
    );
  },

  async movementPath(fixture) {
    const token = await addToken(await fixture.createScene(), 1, 1);
    const from = { ...getTokenPlacement(token), action: "walk" };
    const { actions } = CONFIG.Token.movement;
    expect(
      {
        steps: token.getCompleteMovementPath([from, { ...from, ...getCellCorner(4, 1) }]).map(({ x }) => x / GRID_SIZE),
        walk: "walk" in actions && !actions.walk.teleport,
        teleport: Object.values(actions).some(({ teleport }) => teleport),
      },
      { steps: [1, 2, 3, 4], walk: true, teleport: true },
    );
  },

  async signedMove(fixture) {
    const scene = await fixture.createScene();
    const token = await addToken(scene, 1, 1);
    const moves = fixture.recordHookCalls("moveToken");
    await putTokenBack(scene, token, { ...getCellCorner(3, 1), elevation: 0 });
    const read = (): Record<string, unknown> => ({
      moveToken: moves.map(([, , options, user]) => [hasTabSignature(options), user === game.user]),
    });
    await expectSoon(read, { moveToken: [[true, true]] });
  },

  async puttingBack(fixture) {
    const scene = await fixture.viewSharedScene();
    const token = await addToken(scene, 1, 1);
    await addWall(scene, getCellCorner(3, 0), getCellCorner(3, 3));
    fixture.on(
      "moveToken",
      (moved, _movement, options) => moved === token && !hasTabSignature(options) && token.stopMovement(),
    );
    await token.move([{ ...getCellCorner(1, 2), checkpoint: true }, getCellCorner(1, 6)]);
    const afterStop = getTokenPlacement(token).y;
    await putTokenBack(scene, token, { ...getCellCorner(5, 1), elevation: 0 });
    expect(
      { stopMovement: afterStop, ignoreWalls: getTokenPlacement(token).x },
      { stopMovement: 2 * GRID_SIZE, ignoreWalls: 5 * GRID_SIZE },
    );
  },

  async undo(fixture) {
    const scene = await fixture.viewSharedScene();
    const token = await addToken(scene, 1, 1);
    const moves = fixture.recordHookCalls("moveToken");
    const creates = fixture.recordHookCalls("createToken");
    await walkToken(token, 3, 1);
    await canvas.tokens?.undoHistory();
    await expectSoon(() => ({ "moveToken isUndo": moves.map(([, , options]) => isUndo(options)) }), {
      "moveToken isUndo": [false, true],
    });
    await token.delete();
    await canvas.tokens?.undoHistory();
    await expectSoon(
      () => ({ "createToken isUndo": creates.map(([{ id }, options]) => id === token.id && isUndo(options)) }),
      { "createToken isUndo": [true] },
    );
  },
};
