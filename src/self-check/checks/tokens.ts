// These checks cover tokens, their actors, their movement and their combatants.
import { OBJECTIVE_SORT } from "../../commands/stand-in.js";
import { send } from "../../commands/transport/send.js";
import { isCombatOf } from "../../foundry/combats.js";
import { buildRawFlagData, hasAnyFlag, readRawFlags, updateDocument } from "../../foundry/flags.js";
import { isUndo } from "../../foundry/history.js";
import { idOf } from "../../foundry/ids.js";
import { isPlayerOwned } from "../../foundry/ownership.js";
import { hasTabSignature } from "../../foundry/tab.js";
import { getTokenPlacement, isFlying, isNamePublic, isStandIn } from "../../foundry/tokens.js";
import { putTokenBack } from "../../foundry/token-moves.js";
import { type Change, onChange } from "../../state/changes.js";
import { isDefeated } from "../../state/characters/in-fight.js";
import { expect, expectSoon, requireValue, skipCheck } from "../expect.js";
import type { Checks } from "../fixture.js";
import { addObjective, addToken, addWall, getCellCentre, getCellCorner, GRID_SIZE, walkToken } from "../pieces.js";

export const tokenChecks: Checks = {
  async actorless(fixture) {
    const token = await addToken(await fixture.createScene(), 1, 1);
    expect(
      { actor: token.actor, flying: isFlying(token), defeated: isDefeated(token), isOwner: token.isOwner },
      { actor: null, flying: false, defeated: false, isOwner: true },
    );
  },

  async standIn(fixture) {
    const scene = await fixture.createScene();
    const placed = await addObjective(scene, getCellCentre(4, 4), 3);
    const marked = await addToken(scene, 1, 1);
    await send(scene, "markObjectives", { tokens: [idOf(marked)] });
    const read = (token: TokenDocument): object => ({
      actor: isStandIn(token.actor),
      players: isPlayerOwned(token),
      defeated: isDefeated(token),
      sort: token.sort,
    });
    const expected = { actor: true, players: false, defeated: false, sort: OBJECTIVE_SORT };
    await expectSoon(() => ({ placed: read(placed), marked: read(marked), width: placed.width }), {
      placed: expected,
      marked: expected,
      width: 3,
    });
  },

  async names(fixture) {
    const scene = await fixture.createScene();
    const { NONE, OWNER, HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
    const displays = [NONE, OWNER, HOVER, ALWAYS].map((displayName) => ({ displayName }));
    const shown = [];
    for (const data of [...displays, { displayName: ALWAYS, disposition: CONST.TOKEN_DISPOSITIONS.SECRET }]) {
      shown.push(isNamePublic(await addToken(scene, 1, 1, data)));
    }
    expect({ shown }, { shown: [false, false, true, true, false] });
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

  // The scene is in view, because Foundry may test walls only there.
  async puttingBack(fixture) {
    const scene = await fixture.viewSharedScene();
    const token = await addToken(scene, 1, 1);
    const wall = await addWall(scene, getCellCorner(3, 0), getCellCorner(3, 3));
    fixture.addCleanup(() => wall.delete());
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

  async unlinked(fixture) {
    const scene = await fixture.createScene();
    const base = await fixture.createActor();
    const linked = await addToken(scene, 1, 1, { actorId: base.id, actorLink: true });
    const token = await addToken(scene, 3, 1, { actorId: base.id, actorLink: false });
    const tokenActor = requireValue("token.actor", token.actor);
    const updates = fixture.recordHookCalls("updateActor");
    await updateDocument(tokenActor, buildRawFlagData({ probe: 1 }));
    expect(
      {
        linked: linked.actor === base,
        "instanceof Actor": [base, tokenActor].map((actor) => actor instanceof Actor),
        isToken: [base.isToken, tokenActor.isToken],
        "actor.token": tokenActor.token === token,
        "same uuid": tokenActor.uuid === base.uuid,
        flags: [base, token.actor ?? {}].map((actor) => readRawFlags(actor).probe === 1),
        "_source.delta": hasAnyFlag(token._source.delta ?? {}),
        updateActor: updates.some(([actor]) => actor.token === token),
        owner: base.testUserPermission(game.user, "OWNER"),
        hasPlayerOwner: typeof base.hasPlayerOwner,
      },
      {
        linked: true,
        "instanceof Actor": [true, true],
        isToken: [false, true],
        "actor.token": true,
        "same uuid": false,
        flags: [false, true],
        "_source.delta": true,
        updateActor: true,
        owner: true,
        hasPlayerOwner: "boolean",
      },
    );
  },

  async statuses(fixture) {
    const status = CONFIG.specialStatusEffects.DEFEATED;
    if (!Object.values(CONFIG.statusEffects).some(({ id }) => id === status)) skipCheck("noStatus");
    const scene = await fixture.createScene();
    const base = await fixture.createActor();
    const token = await addToken(scene, 1, 1, { actorId: base.id, actorLink: false });
    const created = fixture.recordHookCalls("createActiveEffect");
    const deleted = fixture.recordHookCalls("deleteActiveEffect");
    for (const active of [true, false]) {
      await token.actor?.toggleStatusEffect(status, { active });
      const read = (): Record<string, boolean> => ({
        hasStatusEffect: token.hasStatusEffect(status),
        "effect.parent": (active ? created : deleted).some(([{ parent }]) => parent === token.actor),
      });
      await expectSoon(read, { hasStatusEffect: active, "effect.parent": true });
    }
  },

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

  async combatRounds(fixture) {
    const scene = await fixture.createScene();
    const creates = fixture.recordHookCalls("createCombat");
    const id = foundry.utils.randomID();
    const combat = await fixture.createCombat(scene, [await addToken(scene, 1, 1)], id);
    expect({ keepId: combat.id }, { keepId: id });
    const updates = fixture.recordHookCalls("updateCombat");
    const deletes = fixture.recordHookCalls("deleteCombat");
    expect(
      {
        round: combat.round,
        started: combat.started,
        scene: isCombatOf(scene, combat),
        createCombat: creates.find(([subject]) => subject === combat)?.[2],
      },
      { round: 0, started: false, scene: true, createCombat: game.user.id },
    );
    await combat.startCombat();
    // The round is set directly, because Next Round would also advance the world clock.
    for (const round of [4, 2]) await combat.update({ round });
    await updateDocument(combat, buildRawFlagData({ probe: 1 }));
    await combat.delete();
    const [deletedCombat, , userId] = requireValue(
      "deleteCombat",
      deletes.find(([subject]) => subject === combat),
    );
    expect(
      {
        "changed.round": updates.flatMap(([subject, changed]) => (subject === combat && changed.round) || []),
        deleteCombat: [deletedCombat.round, deletedCombat.started, userId, game.combats.has(idOf(combat))],
      },
      { "changed.round": [1, 4, 2], deleteCombat: [2, true, game.user.id, false] },
    );
  },

  async combatants(fixture) {
    const scene = await fixture.createScene();
    const token = await addToken(scene, 1, 1);
    const joined = fixture.recordHookCalls("createCombatant");
    const combat = await fixture.createCombat(scene, [token]);
    const combatant = requireValue("Combatant", combat.combatants.contents[0]);
    const updates = fixture.recordHookCalls("updateCombatant");
    await combat.update({ round: 1, turn: 0 });
    await combatant.update({ defeated: true });
    expect(
      {
        createCombatant: joined.some(([{ parent }, , userId]) => parent === combat && userId === game.user.id),
        "combat.combatant": combat.combatant === combatant,
        "combatant.token": combatant.token === token,
        "changed.defeated": updates.some(([updated, changed]) => updated === combatant && "defeated" in changed),
        defeated: isDefeated(token),
      },
      {
        createCombatant: true,
        "combat.combatant": true,
        "combatant.token": true,
        "changed.defeated": true,
        defeated: true,
      },
    );
  },
};
