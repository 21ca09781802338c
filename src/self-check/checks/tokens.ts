// Tokens, their actors, their moves and their places in a combat.
import { OBJECTIVE_SORT } from "../../commands/stand-in.js";
import { send } from "../../commands/transport/send.js";
import { isCombatOf } from "../../foundry/combats.js";
import { asRawFlags, rawFlagsOf, write } from "../../foundry/flags.js";
import { isUndo } from "../../foundry/history.js";
import { idOf } from "../../foundry/ids.js";
import { isSigned, signature } from "../../foundry/tab.js";
import { isFlying, isNamePublic, isPlayers, isStandIn, placementOf } from "../../foundry/tokens.js";
import { type Change, onChange } from "../../state/changes.js";
import { isDefeated } from "../../state/defeat.js";
import type { Checks } from "../bench.js";
import { expect, expectSoon, need, skip } from "../expect.js";
import { addObjective, addToken, corner, middle, SIZE, walk } from "../pieces.js";

export const tokens: Checks = {
  async actorless(bench) {
    const token = await addToken(await bench.scene(), 1, 1);
    expect(
      { actor: token.actor, flying: isFlying(token), defeated: isDefeated(token), isOwner: token.isOwner },
      { actor: null, flying: false, defeated: false, isOwner: true },
    );
  },

  async standIn(bench) {
    const scene = await bench.scene();
    const placed = await addObjective(scene, middle(4, 4), 3);
    const marked = await addToken(scene, 1, 1);
    await send(scene, "markObjectives", { tokens: [idOf(marked)] });
    const read = (token: TokenDocument): object => ({
      actor: isStandIn(token.actor),
      players: isPlayers(token),
      defeated: isDefeated(token),
      sort: token.sort,
    });
    const safe = { actor: true, players: false, defeated: false, sort: OBJECTIVE_SORT };
    await expectSoon(() => ({ placed: read(placed), marked: read(marked), width: placed.width }), {
      placed: safe,
      marked: safe,
      width: 3,
    });
  },

  async names(bench) {
    const scene = await bench.scene();
    const { NONE, OWNER, HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
    const displays = [NONE, OWNER, HOVER, ALWAYS].map((displayName) => ({ displayName }));
    const shown = [];
    for (const data of [...displays, { displayName: ALWAYS, disposition: CONST.TOKEN_DISPOSITIONS.SECRET }]) {
      shown.push(isNamePublic(await addToken(scene, 1, 1, data)));
    }
    expect({ shown }, { shown: [false, false, true, true, false] });
  },

  async undo(bench) {
    const scene = await bench.stage();
    const token = await addToken(scene, 1, 1);
    const moves = bench.hear("moveToken");
    const creates = bench.hear("createToken");
    await walk(token, 3, 1);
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

  async signedMove(bench) {
    const scene = await bench.scene();
    const token = await addToken(scene, 1, 1);
    const moves = bench.hear("moveToken");
    await token.update(corner(3, 1), signature(scene));
    const read = (): Record<string, unknown> => ({
      moveToken: moves.map(([, , options, user]) => [isSigned(options), user === game.user]),
    });
    await expectSoon(read, { moveToken: [[true, true]] });
  },

  async unlinked(bench) {
    const scene = await bench.scene();
    const base = await bench.actor();
    const linked = await addToken(scene, 1, 1, { actorId: base.id, actorLink: true });
    const token = await addToken(scene, 3, 1, { actorId: base.id, actorLink: false });
    const own = need("token.actor", token.actor);
    const updates = bench.hear("updateActor");
    await write(own, asRawFlags({ probe: 1 }));
    expect(
      {
        linked: linked.actor === base,
        "instanceof Actor": [base, own].map((one) => one instanceof Actor),
        isToken: [base.isToken, own.isToken],
        "actor.token": own.token === token,
        "same uuid": own.uuid === base.uuid,
        flags: [base, token.actor ?? {}].map((one) => rawFlagsOf(one).probe === 1),
        updateActor: updates.some(([one]) => one.token === token),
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
        updateActor: true,
        owner: true,
        hasPlayerOwner: "boolean",
      },
    );
  },

  async statuses(bench) {
    const status = CONFIG.specialStatusEffects.DEFEATED;
    if (!Object.values(CONFIG.statusEffects).some(({ id }) => id === status)) skip("noStatus");
    const scene = await bench.scene();
    const base = await bench.actor();
    const token = await addToken(scene, 1, 1, { actorId: base.id, actorLink: false });
    const made = bench.hear("createActiveEffect");
    const deleted = bench.hear("deleteActiveEffect");
    for (const active of [true, false]) {
      await token.actor?.toggleStatusEffect(status, { active });
      const read = (): Record<string, boolean> => ({
        hasStatusEffect: token.hasStatusEffect(status),
        "effect.parent": (active ? made : deleted).some(([{ parent }]) => parent === token.actor),
      });
      await expectSoon(read, { hasStatusEffect: active, "effect.parent": true });
    }
  },

  async tokenSource(bench) {
    const token = await addToken(await bench.stage(), 1, 1);
    let inHook: number | undefined;
    bench.on("updateToken", (one) => one === token && (inHook = placementOf(token).x));
    await walk(token, 4, 1);
    expect({ "_source.x": inHook }, { "_source.x": 4 * SIZE });
  },

  // Any other change to a token redraws windows and cards.
  async plainMove(bench) {
    const token = await addToken(await bench.scene(), 1, 1);
    const updates = bench.hear("updateToken");
    const heard: Change[] = [];
    bench.afterwards(onChange((change) => heard.push(change)));
    await walk(token, 2, 1);
    const changed = need(
      "updateToken",
      updates.find(([one]) => one === token),
    )[1];
    const taken = heard.some((change) => change.kind === "token" && change.token === token);
    expect({ "more than a move": taken && Object.keys(changed) }, { "more than a move": false });
  },

  async movement(bench) {
    const token = await addToken(await bench.scene(), 1, 1);
    const calls = bench.hear("moveToken");
    await walk(token, 4, 1);
    await walk(token, 4, 3);
    const moves = (): (typeof calls)[number][1][] => calls.flatMap(([one, move]) => (one === token ? [move] : []));
    await expectSoon(() => ({ moveToken: moves().length }), { moveToken: 2 });
    const { id, origin, passed } = need("movement", moves()[0]);
    const { x, y, elevation, width, height, action } = need("movement.passed.waypoints", passed.waypoints.at(-1));
    expect(
      {
        id: [typeof id, id === moves()[1]?.id],
        origin: [origin.x, origin.y, origin.elevation, origin.width, origin.height],
        waypoint: { x, y, elevation, width, height, action },
      },
      {
        id: ["string", false],
        origin: [SIZE, SIZE, 0, 1, 1],
        waypoint: { ...corner(4, 1), elevation: 0, width: 1, height: 1, action: "walk" },
      },
    );
  },

  async movementPath(bench) {
    const token = await addToken(await bench.scene(), 1, 1);
    const from = { ...placementOf(token), action: "walk" };
    const { actions } = CONFIG.Token.movement;
    expect(
      {
        steps: token.getCompleteMovementPath([from, { ...from, ...corner(4, 1) }]).map(({ x }) => x / SIZE),
        walk: "walk" in actions && !actions.walk.teleport,
        teleport: Object.values(actions).some(({ teleport }) => teleport),
      },
      { steps: [1, 2, 3, 4], walk: true, teleport: true },
    );
  },

  async combatRounds(bench) {
    const scene = await bench.scene();
    const creates = bench.hear("createCombat");
    const combat = await bench.combat(scene, [await addToken(scene, 1, 1)]);
    const updates = bench.hear("updateCombat");
    const deletes = bench.hear("deleteCombat");
    expect(
      {
        round: combat.round,
        started: combat.started,
        scene: isCombatOf(scene, combat),
        createCombat: creates.find(([one]) => one === combat)?.[2],
      },
      { round: 0, started: false, scene: true, createCombat: game.user.id },
    );
    await combat.startCombat();
    // Next Round would move the world clock too.
    for (const round of [4, 2]) await combat.update({ round });
    await write(combat, asRawFlags({ probe: 1 }));
    await combat.delete();
    const [gone, , userId] = need(
      "deleteCombat",
      deletes.find(([one]) => one === combat),
    );
    expect(
      {
        "changed.round": updates.flatMap(([one, changed]) => (one === combat && changed.round) || []),
        deleteCombat: [gone.round, gone.started, userId, game.combats.has(idOf(combat))],
      },
      { "changed.round": [1, 4, 2], deleteCombat: [2, true, game.user.id, false] },
    );
  },

  async combatants(bench) {
    const scene = await bench.scene();
    const token = await addToken(scene, 1, 1);
    const joined = bench.hear("createCombatant");
    const combat = await bench.combat(scene, [token]);
    const combatant = need("Combatant", combat.combatants.contents[0]);
    const updates = bench.hear("updateCombatant");
    await combat.update({ round: 1, turn: 0 });
    await combatant.update({ defeated: true });
    expect(
      {
        createCombatant: joined.some(([{ parent }, , userId]) => parent === combat && userId === game.user.id),
        "combat.combatant": combat.combatant === combatant,
        "combatant.token": combatant.token === token,
        "changed.defeated": updates.some(([one, changed]) => one === combatant && "defeated" in changed),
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
