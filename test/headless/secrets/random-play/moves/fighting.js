// Moves in and around finished works: taking cover, hits, barricades and traps.
import { d100, shot } from "../../../../steps/api.js";
import { stand } from "../../../../steps/documents.js";
import { idFor } from "../../../../table/store/seed.js";
import { expectRefusal, order } from "../orders.js";
import { EVERYONE, HIDDEN, WORK_PLACES } from "../scenes.js";
import { checkScreen, expectUnseen } from "../shown.js";

const TRENCHES = ["line", "nest", "ambush"];
/** The farmhouse's front door is barricaded, and this space is just outside it. */
const DOORSTEP = { i: 5, j: 11 };

export function fightingMoves({ gm, player, works, chance: { pick, between } }) {
  const rollCheck = () => d100(between(1, 100), 50);

  function enter(name, work = pick(Object.keys(WORK_PLACES))) {
    const { i, j } = WORK_PLACES[work];
    return stand(gm, { [name]: { i, j: j + between(0, 1) } });
  }

  /** A token that finds the works full has no slot, and so no cover to be hit in. */
  async function takeHit(name, damage) {
    await enter(name);
    await order(gm, "takeHit", { token: idFor(name), hit: shot(damage) }, ["no-place"]);
  }

  async function duck(name) {
    await enter(name, pick(TRENCHES));
    await order(gm, "takePosition", { token: idFor(name), position: "ducked" }, ["no-place"]);
  }

  async function breach(name, check) {
    await stand(gm, { [name]: DOORSTEP });
    await order(gm, "breach", { work: works.farmhouse, token: idFor(name), skill: "athletics", check });
  }

  async function placeTrap() {
    const at = await gm.centre({ i: between(6, 9), j: between(9, 12) });
    return order(gm, "placeHazard", { work: works.hut, kind: "trap", at }, ["spot-taken"]);
  }

  async function meetTrap(name, hazard, check) {
    const request = await order(gm, "meetTrap", { work: works.hut, hazard, token: idFor(name) });
    await order(gm, "answerRequest", { request, token: idFor(name), check });
  }

  return {
    "hit a token": () => takeHit(pick(EVERYONE), between(1, 30)),
    "hit a hidden token": () => expectUnseen(player, () => takeHit(pick(HIDDEN), 30)),
    "duck with a hidden token": () => expectUnseen(player, () => duck(pick(HIDDEN))),
    async "try a barricade, and repair it"() {
      await breach(pick(EVERYONE), rollCheck());
      await checkScreen(player);
      await order(gm, "repairWork", { work: works.farmhouse });
    },
    "fail at a barricade with a hidden token": () => expectUnseen(player, () => breach(pick(HIDDEN), d100(99))),
    "meet a trap": async () => meetTrap(pick(EVERYONE), await placeTrap(), rollCheck()),
    async "notice a trap with a hidden token"() {
      const hazard = await placeTrap();
      await expectUnseen(player, () => meetTrap("Raider 1", hazard, d100(1)));
    },
    "refuse the player a hit on another's token": () =>
      expectRefusal(player, "takeHit", { token: idFor(pick(HIDDEN)), hit: shot(3) }, "not-owner"),
  };
}
