import { expect, test } from "vitest";
import { onScene, read, refusalOf, spotAt } from "../../steps/api.js";
import { makeCombat, put } from "../../steps/documents.js";
import { cardsOf, hudAction, hudLabels, shows } from "../../steps/interface.js";
import { screenOf } from "../../steps/secrets.js";
import { boardOf, inZone, retreat, zonesOn } from "../../steps/sitrep.js";
import { idFor } from "../../table/store/seed.js";
import { tableFor } from "../table-for.js";

async function recon(trueZone) {
  const [table, gm, alice] = await tableFor({}, "gm", "alice");
  // Under the same ids at every table, so that screens can be compared.
  const order = (name, args, id) =>
    onScene(gm, (scene, given) => game.modules.get("dig-in").api.send(scene, ...given), [name, args, idFor(id)]);
  for (const name of "ABCD")
    await order(
      "placeZone",
      { role: "control", name, spot: await spotAt(gm, inZone(name)), columns: 2, rows: 2 },
      name,
    );
  await order("briefSitrep", { changes: { mode: "core-recon", trueZone: trueZone && idFor(trueZone) } }, "brief");
  await order(
    "startSitrep",
    { pcs: 4, combat: await makeCombat(gm, ["Sergeant"], { _id: idFor("combat"), round: 1, turn: 0 }) },
    "start",
  );
  return { table, gm, alice };
}

test("until they find it, a player's screen is the same whichever zone is true", async () => {
  async function screens(trueZone) {
    const { gm, alice } = await recon(trueZone);
    const seen = [];
    const look = async () =>
      seen.push(
        (await screenOf(alice)).replace(/data-(message|combatant)-id="\w+"|<time.*?<\/time>/g, ""),
        (await read(alice, "sitrepOf")).setup,
      );
    await put(gm, { Sergeant: inZone("A"), Gunner: inZone("C"), "Raider 1": inZone("D") });
    await look();
    await hudAction(alice, "Sergeant", "Survey A");
    await gm.combat("Next Round");
    await look();
    await shows(boardOf(gm)).toMatch(
      new RegExp(
        `${trueZone} the true zone \\(GM only\\).*If time were up now: ${trueZone === "C" ? "Total victory" : "Defeat"}`,
      ),
    );
    await retreat(gm);
    await look();
    return seen;
  }
  expect(await screens("C")).toEqual(await screens("D"));
});

test("1: surveying tells the squad that A is false and C is true, and holding C wins", async () => {
  const { gm, alice } = await recon("C");
  await put(gm, { Sergeant: inZone("A") });
  await hudAction(alice, "Sergeant", "Survey A");
  await shows(boardOf(alice)).toMatch(
    /A not the true zone Held: 1 against 0 B Empty .* The true zone has not been found/,
  );
  expect(await hudLabels(alice, "Sergeant")).toEqual([]);
  await put(gm, { Sergeant: inZone("C") });
  await hudAction(alice, "Sergeant", "Survey C");
  await shows(cardsOf(alice, "event")).toBe(
    "Sergeant surveyed A: it is not the true zone. Sergeant surveyed C: it is the true zone.",
  );
  await shows(boardOf(alice)).toMatch(/C the true zone Held: 1 against 0 .* If time were up now: Total victory/);
  expect((await zonesOn(alice))[2]).toBe("C: Held: 1 against 0: the true zone");
  for (let round = 1; round <= 6; round++) await gm.combat("Next Round");
  await shows(cardsOf(alice, "closing")).toMatch(/^Total victory/);
});

test("a squad that holds a false zone to the end is told why it lost", async () => {
  const { gm, alice } = await recon("C");
  await put(gm, { Sergeant: inZone("A") });
  for (let round = 1; round <= 6; round++) await gm.combat("Next Round");
  for (const told of [boardOf(alice), cardsOf(alice, "closing")])
    await shows(told).toMatch(/Defeat.*Time is up, and the PCs were not alone in the true zone/);
});

test("2: nobody outside a zone can survey it, nor an enemy or an ally inside, and the true zone is drawn if the GM picks none", async () => {
  const { gm, alice } = await recon(null);
  await put(gm, { "Raider 1": inZone("A"), "Guardsman 1": inZone("A", 1) });
  for (const [client, name] of [
    [alice, "Sergeant"],
    [gm, "Raider 1"],
    [gm, "Guardsman 1"],
  ]) {
    expect(await refusalOf(client, "survey", { token: idFor(name), zone: idFor("A") })).toBe("cannot-survey");
  }
  expect([..."ABCD"].map(idFor)).toContain((await read(gm, "sitrepOf")).setup.trueZone);
  expect(await refusalOf(gm, "briefSitrep", { changes: { trueZone: idFor("A") } })).toBe("already-started");
});
