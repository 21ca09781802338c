// Moves of a sitrep that is fought over objectives.
import { d100 } from "../../../../steps/api.js";
import { stand } from "../../../../steps/documents.js";
import { idFor } from "../../../../table/store/seed.js";
import { expectRefusal, order } from "../orders.js";
import { EVERYONE, OBJECTIVE_PLACES } from "../scenes.js";
import { checkScreen } from "../shown.js";

export function objectiveMoves({ gm, player, objectives, chance: { pick, between } }) {
  const pickObjective = () => pick(Object.keys(objectives));
  const setControl = (key, held) =>
    order(gm, "recordEvent", { event: { type: "set-control", objective: objectives[key], held } });

  /** The Interact is refused if the token is on no side, has acted this turn, or is on the side that holds the objective. */
  async function interact(name, key, more) {
    const { i, j } = OBJECTIVE_PLACES[key];
    await stand(gm, { [name]: { i: i - 1, j } });
    const allowedCodes = ["no-side", "already-used", "contest-open", "already-held", "already-lost"];
    return order(gm, "interact", { token: idFor(name), objective: objectives[key], ...more }, allowedCodes);
  }

  return {
    async "interact with an objective"() {
      const key = pickObjective();
      const { i, j } = OBJECTIVE_PLACES[key];
      await stand(gm, { [pick(EVERYONE)]: { i: i + 1, j } });
      await interact(pick(EVERYONE), key);
    },
    async "contest an objective with a secret enemy"() {
      const [key, enemy] = [pickObjective(), pick(["Raider 1", "Raider 2", "Raider 3"])];
      await setControl(key, true);
      const request = await interact(enemy, key, { overrule: true, opponents: [idFor("Sergeant")] });
      for (const name of [enemy, "Sergeant"]) {
        await checkScreen(player);
        await order(gm, "answerRequest", { request, token: idFor(name), check: d100(between(1, 100), 50) });
      }
    },
    "take an objective from the squad": () => setControl(pickObjective(), false),
    "end the round": () => gm.combat("Next Round"),
    "refuse the player a hidden objective": () =>
      expectRefusal(player, "interact", { token: idFor("Sergeant"), objective: objectives.cache }, "no-objective"),
  };
}
