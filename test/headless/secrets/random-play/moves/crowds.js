// Moves with volleys, and with waves whose tokens are made as they arrive.
import { d100 } from "../../../../steps/api.js";
import { ENEMY, RIFLE } from "../../../../steps/crowds.js";
import { stand } from "../../../../steps/documents.js";
import { idFor } from "../../../../table/store/seed.js";
import { expectRefusal, order } from "../orders.js";
import { HIDDEN, NAMELESS, WORK_PLACES } from "../scenes.js";
import { checkScreen, expectUnseen } from "../shown.js";

/** Nothing that a move builds lies between this space and the trenches. */
const FIRING_PLACE = { i: 4, j: 4 };

export function crowdMoves({ gm, player, chance: { pick, between } }) {
  /** Every attack hits, and gets through any cover. */
  async function fire(attacker, targets, name = "Rifle") {
    await stand(gm, { [attacker]: FIRING_PLACE });
    const args = { attackers: [idFor(attacker)], targets: targets.map(idFor) };
    await gm.rolls(15);
    return order(gm, "volley", { ...args, weapon: { ...RIFLE, name, toHit: 90, damage: 30 } });
  }

  return {
    async "fire from hiding at a player, who dodges"() {
      await stand(gm, { Sergeant: WORK_PLACES[pick(["line", "nest", "ambush"])] });
      const volley = await fire(pick(HIDDEN), ["Sergeant"], "Secret rifle");
      await checkScreen(player);
      await order(player, "dodgeVolley", { volley, token: idFor("Sergeant"), check: d100(between(1, 100)) });
      await order(gm, "undoVolley", { volley });
    },

    async "fire at a token whose name is secret"() {
      const target = pick(NAMELESS);
      await stand(gm, { [target]: WORK_PLACES[pick(["line", "nest", "ambush"])] });
      await order(gm, "applyDamage", { source: await fire("Raider 4", [target]) });
    },

    async "fire at a hidden token, which dodges, and undo the volley"() {
      const target = pick(HIDDEN);
      await stand(gm, { [target]: { ...WORK_PLACES.line, j: WORK_PLACES.line.j + 4 }, "Raider 4": FIRING_PLACE });
      const volley = await expectUnseen(player, () => fire("Raider 4", [target]));
      const dodge = { volley, token: idFor(target), check: d100(99) };
      await expectUnseen(player, () => order(gm, "dodgeVolley", dodge));
      await expectRefusal(player, "dodgeVolley", { ...dodge, token: idFor("Sergeant") }, "nothing-to-dodge");
      await expectUnseen(player, () => order(gm, "applyDamage", { source: volley }));
      await expectUnseen(player, () => order(gm, "undoVolley", { volley }));
    },

    async "plan a wave of actors, bring it on and take it back"() {
      const plan = { name: "Secret horde", actors: [{ actor: ENEMY, count: "1d3" }], ...pick([{ every: 2 }, {}]) };
      const wave = await expectUnseen(player, () => order(gm, "setWave", plan));
      await order(gm, "sendWave", { wave });
      await checkScreen(player);
      await order(gm, "recallWave", { wave });
    },
  };
}
