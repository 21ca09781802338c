// Moves of a preparation: the planning board, the stores, proposals and the attack.
import { d100, spotAt } from "../../../../steps/api.js";
import { FOXHOLE, WALL } from "../../../../steps/works.js";
import { idFor } from "../../../../table/store/seed.js";
import { expectRefusal, order } from "../orders.js";
import { HIDDEN, NAMELESS } from "../scenes.js";
import { checkScreen, expectUnseen } from "../shown.js";

export function preparationMoves({ gm, player, works, chance: { pick, between } }) {
  const assignmentOf = (builder, work, shifts) => ({ assignments: [{ work, builder, shifts }] });
  const pickSpot = () => spotAt(gm, { i: 9, j: between(0, 5) });
  const propose = async () => order(player, "proposeWork", { name: "Wish", plan: FOXHOLE, spot: await pickSpot() });

  /** Puts a token on the board, and returns its key as a builder, which for an unlinked token is its id. */
  async function enlist(name) {
    await order(gm, "enlistBuilders", { tokens: [idFor(name)] });
    return idFor(name);
  }

  async function buildHiddenWall(check = { ...d100(1, 100), bonus: 9 }, ending = "finishWork") {
    const work = await order(gm, "placeWork", {
      name: "Secret wall",
      plan: WALL,
      spot: await pickSpot(),
      hidden: true,
    });
    await order(gm, "contribute", { work, token: idFor("Sergeant"), skill: "athletics", check, overrule: true });
    await order(gm, ending, { work });
  }

  return {
    async "assign a nameless builder"() {
      const builder = await enlist(pick(NAMELESS));
      await order(player, "assignShifts", assignmentOf(builder, works.ditch, between(1, 2)));
    },
    "assign a hidden builder": () =>
      expectUnseen(player, async () => {
        const builder = await enlist(pick(HIDDEN));
        await order(gm, "setBuilderHours", { builder, hours: between(30, 40) });
        await order(gm, "assignShifts", assignmentOf(builder, works.ditch, between(1, 2)));
      }),
    "make a crew of hidden builders": () =>
      expectUnseen(player, () => order(gm, "groupBuilders", { tokens: HIDDEN.map(idFor) })),
    "make a crew of nameless builders": () => order(gm, "groupBuilders", { tokens: NAMELESS.map(idFor) }),
    "settle hidden works for less": () => expectUnseen(player, () => buildHiddenWall(d100(20), "settleWork")),
    "spend hours and stores on hidden works": () => expectUnseen(player, buildHiddenWall),
    "rank the squad's sites": () => order(player, "rankWorks", { works: [works.ditch, works.pit] }),
    "rank hidden works": () =>
      expectUnseen(player, () => order(gm, "rankWorks", { works: [works.cellar, works.ambush] })),
    "propose works": propose,
    "accept a proposal": async () => order(gm, "acceptProposal", { proposal: await propose() }),
    "decline a proposal": async () => order(gm, "declineProposal", { proposal: await propose() }),
    async "begin the attack, and undo it"() {
      await order(gm, "beginAttack", {});
      await checkScreen(player);
      await order(gm, "undoAttack", {});
    },
    async "refuse the player more shifts than a nameless builder can work"() {
      const builder = await enlist(pick(NAMELESS));
      await expectRefusal(player, "assignShifts", assignmentOf(builder, works.ditch, 20), "overbooked");
      await expectRefusal(player, "assignShifts", assignmentOf(builder, works.scrape, 2), "one-shift");
    },
    async "refuse the player a hidden builder"() {
      const builder = await enlist(pick(HIDDEN));
      await expectRefusal(player, "assignShifts", assignmentOf(builder, works.ditch, 1), "not-on-board");
    },
    "refuse the player the ranking of hidden works": () =>
      expectRefusal(player, "rankWorks", { works: [works.cellar, works.pit] }, "no-work"),
  };
}
