// These checks cover the calls with which a wave's tokens are made, given an initiative and selected.
import { send } from "../../commands/transport/send.js";
import { findOrImportActor, findWorldActor, isNpcAvailable } from "../../foundry/actors.js";
import { listCombatants, rollInitiativeSilently } from "../../foundry/combats.js";
import { updateDocument } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { findInPlay } from "../../state/sitrep/in-play.js";
import { hasMethod } from "../../systems/untyped.js";
import { listSelectedTokens, selectTokens } from "../../ui/framework/viewport.js";
import { expect, expectSoon, requireValue, skipCheck } from "../expect.js";
import type { Checks } from "../fixture.js";
import { addToken, waitForPlaceable } from "../pieces.js";
import { startSitrepInCombat } from "./zones.js";

/**
 * Returns the UUID of an actor in a compendium that has not been imported, so that the check deletes no copy in use.
 */
function findUnimportedActor(): string | undefined {
  const packs = game.packs.filter(({ documentName }) => documentName === "Actor");
  return packs.flatMap(({ index }) => index.map(({ uuid }) => uuid).slice(0, 1)).find((uuid) => !findWorldActor(uuid));
}

export const crowdChecks: Checks = {
  async waveOfActors(fixture) {
    const scene = await fixture.viewSharedScene();
    fixture.addCleanup(() => findInPlay(scene) && send(scene, "resetSitrep", {}));
    const actor = await fixture.createActor();
    await updateDocument(actor, { prototypeToken: { name: "Ork", actorLink: true, appendNumber: true } });
    const leader = await addToken(scene, 2, 2);
    const combat = await startSitrepInCombat(fixture, scene, "last-stand", [leader]);
    const current = combat.combatant;

    const wave = await send(scene, "setWave", { zone: null, actors: [{ actor: actor.uuid, count: 2 }] });
    await send(scene, "sendWave", { wave });
    const tokens = scene.tokens.filter((token) => token !== leader);
    const initiatives = listCombatants(combat, tokens).map(({ initiative }) => initiative);
    expect(
      {
        names: tokens.map(({ name }) => name),
        unlinked: tokens.map((token) => token.actor?.isToken),
        combatants: initiatives.length,
        "one initiative": new Set(initiatives).size,
        "the turn stays": combat.combatant === current,
      },
      { names: ["Ork 1", "Ork 2"], unlinked: [true, true], combatants: 2, "one initiative": 1, "the turn stays": true },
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
    expect({ "_stats.compendiumSource": findWorldActor(uuid) === imported }, { "_stats.compendiumSource": true });
  },
};
