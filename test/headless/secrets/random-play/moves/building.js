// Moves that build works.
import { d100 } from "../../../../steps/api.js";
import { idFor } from "../../../../table/store/seed.js";
import { expectRefusal, order } from "../orders.js";
import { EVERYONE } from "../scenes.js";
import { expectUnseen } from "../shown.js";

/** A builder gets one test at a site, or in a preparation as many as their hours allow. */
const SPENT = ["already-tested", "out-of-hours"];

export function buildingMoves({ gm, player, works, chance: { pick, between } }) {
  const testBy = (name, work) => ({ work, token: idFor(name), skill: "athletics", check: d100(between(1, 100), 50) });
  const dig = (work) => order(gm, "contribute", testBy(pick(EVERYONE), work), SPENT);
  const callForTests = (work) => order(gm, "callForTests", { work, tokens: EVERYONE.map(idFor) }, SPENT);
  const rename = (work) => order(gm, "editWork", { work, switches: { name: `Secret ${between(1, 99)}` } });

  return {
    "dig at the squad's site": () => dig(works.pit),
    "dig at the enemy's site": () => expectUnseen(player, () => dig(works.sap)),
    "dig at a hidden site": () => expectUnseen(player, () => dig(works.cellar)),
    "call for tests at the squad's site": () => callForTests(works.pit),
    "call for tests at a hidden site": () => expectUnseen(player, () => callForTests(works.cellar)),
    "rename secret works": () => expectUnseen(player, () => rename(pick([works.nest, works.ambush]))),
    async "refuse the player a test at a secret site"() {
      for (const work of [works.sap, works.cellar]) {
        await expectRefusal(player, "contribute", testBy("Sergeant", work), "no-work");
      }
    },
  };
}
