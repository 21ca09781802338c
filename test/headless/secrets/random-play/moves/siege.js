// Moves at walls, gates, wire and pits. Each move places its own work, and demolishes it afterwards.
import { d100 } from "../../../../steps/api.js";
import { stand } from "../../../../steps/documents.js";
import { placeFinished } from "../../../../steps/works.js";
import { idFor } from "../../../../table/store/seed.js";
import { expectRefusal, order } from "../orders.js";
import { HIDDEN, NAMELESS } from "../scenes.js";
import { checkScreen, expectUnseen } from "../shown.js";

const PLACE = { i: 8, j: 1 };
const BESIDE = { i: 7, j: 1 };

export function siegeMoves({ gm, player, chance: { pick, between } }) {
  async function withWork(blueprint, switches, play) {
    const name = switches.hidden || switches.side ? "Secret work" : "Fence";
    const work = await placeFinished(gm, name, { blueprint }, PLACE, switches);
    await play({ work, at: await gm.centre(PLACE) });
    await order(gm, "demolishWork", { work });
  }
  /** The token leaves afterwards, so that the next move finds the spaces around the work free. */
  async function act(name, command, args) {
    await stand(gm, { [name]: BESIDE });
    await order(gm, command, { ...args, token: idFor(name) });
    await stand(gm, { [name]: { i: 11, j: between(0, 6) } });
  }
  return {
    "attack and climb a wall": () =>
      withWork("palisade", pick([{}, { side: "npc" }]), async (target) => {
        await act(pick([...HIDDEN, ...NAMELESS]), "strikeWork", { ...target, damage: between(3, 15) });
        await act(pick(NAMELESS), "climbWall", { check: d100(between(1, 100)) });
        await order(gm, "landBlast", { spot: { ...target.at, elevation: 0 }, radius: 1, damage: 9, heavy: true });
        await checkScreen(player);
      }),
    "climb and set a charge with a hidden token": () =>
      withWork("palisade", {}, (target) =>
        expectUnseen(player, async () => {
          await act(pick(HIDDEN), "climbWall", { check: d100(1) });
          await act(pick(HIDDEN), "setCharge", { ...target, check: d100(1) });
        }),
      ),
    "find and clear the squad's pit with a hidden token": () =>
      withWork("pit-trap", {}, () =>
        expectUnseen(player, async () => {
          for (const command of ["searchForMines", "clearMine"]) await act("Raider 1", command, { check: d100(1) });
        }),
      ),
    "batter a hidden gate": () =>
      withWork("gate", { hidden: true }, async (target) => {
        await expectUnseen(player, async () => {
          await order(gm, "strikeWork", { ...target, damage: 9 });
          await order(gm, "setGate", { work: target.work, state: "open" });
        });
        await expectRefusal(player, "strikeWork", { ...target, token: idFor("Sergeant"), damage: 9 }, "no-section");
      }),
  };
}
