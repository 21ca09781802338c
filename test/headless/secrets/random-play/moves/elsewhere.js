// Moves on a scene that the player cannot view, and rolls that are not public.
import { expect } from "vitest";
import { onScene } from "../../../../steps/api.js";
import { closeWindows, fromSheet, roll } from "../../../../steps/interface.js";
import { screenOf } from "../../../../steps/secrets.js";
import { FOXHOLE, placeSite } from "../../../../steps/works.js";
import { idFor } from "../../../../table/store/seed.js";
import { expectUnseen } from "../shown.js";

export function elsewhereMoves({ gm, player, chance: { pick, between } }) {
  /** Sends commands on the inactive Camp, where the player's character has a token. */
  const orderAtCamp = (name, args) =>
    expectUnseen(player, () =>
      onScene(gm, (_, order) => game.modules.get("dig-in").api.send(game.scenes.getName("Camp"), ...order), [
        name,
        args,
      ]),
    );
  const spot = () => ({ x: between(100, 1500), y: between(100, 1000), elevation: 0 });
  return {
    "set a deadline on an inactive scene": () => orderAtCamp("setPreparation", { hours: between(8, 20) }),
    async "call for tests on an inactive scene"() {
      const work = await orderAtCamp("placeWork", { name: "Secret ambush", plan: FOXHOLE, spot: spot() });
      await orderAtCamp("callForTests", { work, tokens: [idFor("Sergeant")] });
    },
    async "start a sitrep on an inactive scene"() {
      await orderAtCamp("newSitrep", { briefing: { stakes: "Secret stakes" } });
      await orderAtCamp("placeObjective", { name: "Secret cache", spot: spot() });
      await orderAtCamp("startSitrep", { pcs: between(1, 4) });
    },
    async "build in a roll mode that is not public"() {
      const work = await placeSite(gm, "Sap", FOXHOLE, { i: 0, j: between(0, 9) });
      const isV14 = gm.table.world.generation >= 14;
      const mode = pick(["gm", "blind", "self"]) + (isV14 ? "" : "roll");
      await gm.evaluate(
        (choice) => void game.settings.set("core", ...choice),
        [isV14 ? "messageMode" : "rollMode", mode],
      );
      const window = await fromSheet(gm, "Gunner");
      await window.locator("[name=project]").selectOption(work);
      await gm.rolls(97);
      await roll(window);
      await gm.table.settle();
      await closeWindows(gm);
      const isDieShown = async (client) => /\b97 against/.test(await screenOf(client));
      expect([await isDieShown(gm), await isDieShown(player)]).toEqual([true, false]);
    },
  };
}
