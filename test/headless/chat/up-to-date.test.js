// A client that takes in changes one by one shows what it would show after a reload.
import { expect, test } from "vitest";
import { send } from "../../steps/api.js";
import { change, changeToken, stand } from "../../steps/documents.js";
import { markOn } from "../../steps/interface.js";
import { begin, fight, placeObjective, placeZone } from "../../steps/sitrep.js";
import { placeSite, TRENCH } from "../../steps/works.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

test.each(["resetSitrep", "newSitrep"])(
  "an objective that was revealed in play loses its marker on %s",
  async (command) => {
    const [, gm, alice] = await tableFor({}, "gm", "alice");
    const { objectives } = await begin(gm);
    await change(gm, "tokens", objectives.Gate, { hidden: true });
    await gm.combat("Next Round");
    await change(gm, "tokens", objectives.Gate, { hidden: false });
    expect(await markOn(alice, "Gate")).toBe("Held");
    await send(gm, command, {});
    expect(await markOn(alice, "Gate")).toBeFalsy();
  },
);

test("a carrier whose name is made secret is an enemy, within the marker's sentence", async () => {
  const [, gm, alice] = await tableFor({}, "gm", "alice");
  await send(gm, "briefSitrep", { changes: { mode: "core-escort" } });
  await placeObjective(gm, "Crate", { i: 7, j: 7 });
  await placeZone(gm, "extraction", { i: 0, j: 15 }, 2, "Out");
  await fight(gm, { mode: "core-escort" }, ["Sergeant", "Raider 1"]);
  await stand(gm, { "Raider 1": { i: 7, j: 8 } });
  await send(gm, "handle", { token: idFor("Raider 1") });
  await changeToken(gm, "Raider 1", { displayName: 0 });
  expect(await markOn(alice, "Crate")).toBe("Carried by an enemy");
});

test("a hidden site's card is no longer whispered to an assistant who was made a player", async () => {
  const [table, gm] = await tableFor({}, "gm");
  await placeSite(gm, "Secret", TRENCH, { i: 8, j: 8 }, { hidden: true });
  expect(table.world.messages[0].whisper).toContain(idFor("gm2"));
  await gm.evaluate(async (id) => void (await game.users.get(id).update({ role: 1 })), idFor("gm2"));
  await send(gm, "briefSitrep", { changes: { mode: "fortify" } });
  await table.settle();
  expect(table.world.messages[0].whisper).toEqual([idFor("gm")]);
});
