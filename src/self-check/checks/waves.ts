// These checks send in waves, both of tokens that wait on the map and of tokens that are made from an actor.
import { send } from "../../commands/transport/send.js";
import { findOrImportActor, findWorldActor, isNpcAvailable } from "../../foundry/actors.js";
import { listCombatants, rollInitiativeSilently } from "../../foundry/combats.js";
import { updateDocument } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { hasMethod } from "../../systems/untyped.js";
import { listSelectedTokens, selectTokens } from "../../ui/framework/viewport.js";
import { expect, expectSoon, requireValue, skipCheck } from "../expect.js";
import type { Checks } from "../fixture.js";
import {
  addObjective,
  addToken,
  addWall,
  getCellCentre,
  getCellCorner,
  getCellSpot,
  GRID_SIZE,
  waitForPlaceable,
} from "../pieces.js";
import { buildScratchFlags } from "../scratch.js";

/**
 * Returns the UUID of an actor in a compendium that has not been imported, so that the check deletes no copy in use.
 */
function findUnimportedActor(): string | undefined {
  const packs = game.packs.filter(({ documentName }) => documentName === "Actor");
  return packs.flatMap(({ index }) => index.map(({ uuid }) => uuid).slice(0, 1)).find((uuid) => !findWorldActor(uuid));
}

export const waveChecks: Checks = {
  async waves(fixture) {
    const scene = await fixture.viewSharedScene();
    await addWall(scene, getCellCorner(10, 0), getCellCorner(10, 12));
    await addObjective(scene, getCellCentre(1, 1));
    const zone = await send(scene, "placeZone", { role: "ingress", spot: getCellSpot(5, 5), columns: 1, rows: 1 });
    const token = await addToken(scene, 15, 5, { disposition: CONST.TOKEN_DISPOSITIONS.HOSTILE });
    const combat = await fixture.startSitrepInCombat(scene, "fortify", [await addToken(scene, 2, 2)]);
    const wave = await send(scene, "setWave", { zone, tokens: [idOf(token)] });
    const read = (): Record<string, unknown> => ({
      x: getTokenPlacement(token).x,
      hidden: token.hidden,
      combatants: listCombatants(combat, [token]).map((combatant) => combatant.token === token),
    });
    await send(scene, "sendWave", { wave });
    await expectSoon(read, { x: 5 * GRID_SIZE, hidden: false, combatants: [true] });
    await send(scene, "recallWave", { wave });
    await expectSoon(read, { x: 15 * GRID_SIZE, hidden: true, combatants: [] });
  },

  async waveOfActors(fixture) {
    const scene = await fixture.viewSharedScene();
    const actor = await fixture.createActor();
    await updateDocument(actor, { prototypeToken: { name: "Ork", actorLink: true, appendNumber: true } });
    const leader = await addToken(scene, 2, 2);
    const combat = await fixture.startSitrepInCombat(scene, "last-stand", [leader]);
    const current = combat.combatant;

    const wave = await send(scene, "setWave", { zone: null, actors: [{ actor: actor.uuid, count: 2 }] });
    await send(scene, "sendWave", { wave });
    const tokens = scene.tokens.filter((token) => token !== leader);
    const initiatives = listCombatants(combat, tokens).map(({ initiative }) => initiative);
    expect(
      {
        names: tokens.map(({ name }) => name),
        unlinked: tokens.map((token) => token.actor?.isToken),
        hidden: tokens.map(({ hidden }) => hidden),
        "separate spaces": new Set(tokens.map(({ _source: { x, y } }) => [x, y].join())).size,
        combatants: initiatives.length,
        "one initiative": new Set(initiatives).size,
        "the turn stays": combat.combatant === current,
      },
      {
        names: ["Ork 1", "Ork 2"],
        unlinked: [true, true],
        hidden: [false, false],
        "separate spaces": 2,
        combatants: 2,
        "one initiative": 1,
        "the turn stays": true,
      },
    );

    // A game system without a formula for initiative rolls none, so a number is expected only where a roll gives one.
    const combatant = requireValue("Combatant", listCombatants(combat, tokens)[0]);
    expect(
      {
        "Combatant#getInitiativeRoll": hasMethod(combatant, "getInitiativeRoll"),
        rolled: combatant.initiative !== null,
      },
      {
        "Combatant#getInitiativeRoll": true,
        rolled: combatant.initiative !== null || (await rollInitiativeSilently(combatant)) !== undefined,
      },
    );

    await Promise.all(tokens.map(waitForPlaceable));
    (await waitForPlaceable(leader)).control();
    selectTokens(scene, tokens);
    expect({ selected: listSelectedTokens(scene).map(idOf).sort() }, { selected: tokens.map(idOf).sort() });

    await send(scene, "recallWave", { wave });
    const countLeft = (): object => ({ tokens: scene.tokens.size, combatants: combat.combatants.size });
    await expectSoon(() => ({ left: countLeft() }), { left: { tokens: 1, combatants: 1 } });
    await send(scene, "setWave", { wave, actors: [] });
  },

  async compendiumActor(fixture) {
    expect({ missing: isNpcAvailable("Compendium.dig-in.none.Actor.0000000000000000") }, { missing: false });
    const uuid = findUnimportedActor() ?? skipCheck("nothingToTry");
    expect({ available: isNpcAvailable(uuid) }, { available: true });

    const imported = requireValue("importFromCompendium", await findOrImportActor(uuid));
    fixture.addCleanup(() => imported.delete());
    await updateDocument(imported, buildScratchFlags());
    expect({ "_stats.compendiumSource": findWorldActor(uuid) === imported }, { "_stats.compendiumSource": true });
  },
};
