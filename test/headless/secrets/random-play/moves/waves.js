// Moves with waves, and with the enemy's zones that they arrive in.
import { read, spotAt } from "../../../../steps/api.js";
import { idFor } from "../../../../table/store/seed.js";
import { expectRefusal, order } from "../orders.js";
import { RESERVES } from "../scenes.js";
import { expectUnseen } from "../shown.js";

export function waveMoves({ gm, player, enemyZones, chance: { pick, between } }) {
  let arrivedWave = null;

  async function recallWave() {
    await order(gm, "recallWave", { wave: arrivedWave });
    arrivedWave = null;
  }

  /** Plans a wave that is due in this round or the next. An earlier wave is recalled first, as all waves share tokens. */
  async function planWave() {
    if (arrivedWave) await recallWave();
    const round = (await read(gm, "sitrepOf")).round + between(0, 1);
    const tokens = RESERVES.slice(between(0, 1)).map(idFor);
    return expectUnseen(player, () => order(gm, "setWave", { round, tokens, zone: pick(enemyZones) }));
  }

  async function sendWave() {
    const wave = await planWave();
    await order(gm, "sendWave", { wave });
    arrivedWave = wave;
  }

  return {
    "plan a wave": planWave,
    "send a wave": sendWave,
    async "recall a wave"() {
      if (!arrivedWave) await sendWave();
      await recallWave();
    },
    async "move an enemy zone"() {
      const spot = await spotAt(gm, { i: between(0, 5), j: 18 });
      await expectUnseen(player, () => order(gm, "moveZone", { zone: pick(enemyZones), spot }));
    },
    "refuse the player a wave": () => expectRefusal(player, "setWave", { tokens: RESERVES.map(idFor) }, "gm-only"),
  };
}
