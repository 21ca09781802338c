// These checks cover combats, their rounds and their combatants.
import { addToCombat, isCombatOf } from "../../foundry/combats.js";
import { buildRawFlagData, updateDocument } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { isDefeated } from "../../state/characters/in-fight.js";
import { expect, requireValue } from "../expect.js";
import type { Checks } from "../fixture.js";
import { addToken } from "../pieces.js";

export const combatChecks: Checks = {
  async combatRounds(fixture) {
    const scene = await fixture.createScene();
    const creates = fixture.recordHookCalls("createCombat");
    const id = foundry.utils.randomID();
    const combat = await fixture.createCombat(scene, [await addToken(scene, 1, 1)], id);
    expect({ keepId: combat.id }, { keepId: id });
    const updates = fixture.recordHookCalls("updateCombat");
    const deletes = fixture.recordHookCalls("deleteCombat");
    const preUpdates = fixture.recordHookCalls("preUpdateCombat");
    const preDeletes = fixture.recordHookCalls("preDeleteCombat");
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
        preUpdateCombat: preUpdates.some(([subject]) => subject === combat),
        preDeleteCombat: preDeletes.some(([subject]) => subject === combat),
      },
      {
        "changed.round": [1, 4, 2],
        deleteCombat: [2, true, game.user.id, false],
        preUpdateCombat: true,
        preDeleteCombat: true,
      },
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

  async hiddenCombatant(fixture) {
    const scene = await fixture.createScene();
    const actor = await fixture.createActor();
    const tokens = await scene.createEmbeddedDocuments("Token", [{ name: actor.name, actorId: actor.id }]);
    const combat = await fixture.createCombat(scene, tokens);
    await combat.updateEmbeddedDocuments(
      "Combatant",
      combat.combatants.map((combatant) => ({ _id: idOf(combatant), hidden: true })),
    );
    const readHidden = (): boolean[] => combat.combatants.map(({ hidden }) => hidden);
    const before = readHidden();
    await addToCombat(combat, tokens);
    expect(
      { before, after: readHidden(), active: typeof combat.active },
      { before: [true], after: [false], active: "boolean" },
    );
  },
};
