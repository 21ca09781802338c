// These checks cover tokens and their actors.
import { OBJECTIVE_SORT } from "../../commands/stand-in.js";
import { send } from "../../commands/transport/send.js";
import { buildRawFlagData, hasAnyFlag, readRawFlags, updateDocument } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { isPlayerOwned } from "../../foundry/ownership.js";
import { isFlying, isNamePublic, isStandIn } from "../../foundry/tokens.js";
import { isDefeated } from "../../state/characters/in-fight.js";
import { expect, expectSoon, requireValue, skipCheck } from "../expect.js";
import type { Checks } from "../fixture.js";
import { addObjective, addToken, getCellCentre } from "../pieces.js";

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
};
