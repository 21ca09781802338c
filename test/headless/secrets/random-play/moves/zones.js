// Moves of a Recon sitrep. None of them surveys C or D, so the players cannot tell which of those two is the true zone.
import { read } from "../../../../steps/api.js";
import { stand } from "../../../../steps/documents.js";
import { inZone } from "../../../../steps/sitrep.js";
import { idFor } from "../../../../table/store/seed.js";
import { expectRefusal, order } from "../orders.js";
import { HIDDEN, NAMELESS } from "../scenes.js";
import { expectUnseen } from "../shown.js";

export function zoneMoves({ gm, player, zones, enemyZones, chance: { pick, between } }) {
  const falseZones = ["A", "B"];
  const enter = (name, zone = pick(Object.keys(zones))) => stand(gm, { [name]: inZone(zone, between(0, 3)) });
  const surveyOf = (zone) => ({ token: idFor("Sergeant"), zone });

  return {
    "enter a zone that may be true with a PC": () => enter("Gunner", pick(["C", "D"])),
    "enter a zone with a nameless token": () => enter(pick(NAMELESS)),
    "enter a zone with a hidden token": () => expectUnseen(player, () => enter(pick(HIDDEN))),
    async "survey a false zone"() {
      const zone = falseZones.shift();
      await enter("Sergeant", zone);
      await order(player, "survey", surveyOf(zones[zone]));
    },
    async "end the round, and correct its record"() {
      const { round } = await read(gm, "sitrepOf");
      await gm.combat("Next Round");
      await enter(pick(NAMELESS));
      await order(gm, "recordPresence", { round });
    },
    async "refuse the player a survey from afar"() {
      for (const zone of [zones.C, zones.D, ...enemyZones]) {
        await expectRefusal(player, "survey", surveyOf(zone), "cannot-survey");
      }
    },
  };
}
