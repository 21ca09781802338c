import { describe, expect, test } from "vitest";
import { contribute, read, send } from "../../steps/api.js";
import { changeActor, withSkills } from "../../steps/documents.js";
import { openTool, press, shows, textOf, windowOf } from "../../steps/interface.js";
import { assignmentsOn, builderOf, chanceOn, checkOf, onBoard, openPlanning } from "../../steps/preparation.js";
import { chooseBlueprint, FOXHOLE, placeSite, plan, TRENCH, workOf } from "../../steps/works.js";
import { tableFor } from "../table-for.js";

const warningIn = (window) => window.locator(".dig-in-low-chance");

async function pressRemedy(client, window, label) {
  await client.table.wait(400);
  await press(warningIn(window), label);
  await client.table.settle();
}

describe("the builder", () => {
  async function openBuilder(login = "gm") {
    const [table, ...clients] = await tableFor({ edit: withSkills }, "gm", "alice");
    const client = clients[login === "gm" ? 0 : 1];
    await openTool(client, "builder");
    return { table, client, builder: windowOf(client, "builder") };
  }

  async function placeAndRead({ table, client, builder }) {
    await table.wait(400);
    await press(builder, "Place");
    await table.settle();
    return (await read(client, "worksOf"))[0];
  }

  test("warns of a trench for four, and says what each remedy leads to", async () => {
    const { builder } = await openBuilder();
    await shows(warningIn(builder)).toMatch(
      /^This plan has a low chance of being finished: \d\.\d%\. Plan only 2 of 5 spaces → 5[\d.]+% Add the 5 allies on the map → [\d.]+% Allow further shifts → over 99\.9%$/,
    );
  });

  test("does not warn of a work that builders can go on with for as long as they like", async () => {
    const { client, builder } = await openBuilder();
    await chooseBlueprint(client, "Bunker");
    expect(await warningIn(builder).count()).toBe(0);
  });

  test("cuts the plan down in one click, and plans all of it again in another", async () => {
    const steps = await openBuilder();
    await pressRemedy(steps.client, steps.builder, "Plan only");
    expect([await warningIn(steps.builder).count(), (await placeAndRead(steps)).progress.dos]).toEqual([0, 4]);
    await press(steps.builder, "Plan all of it");
    await shows(warningIn(steps.builder)).toContain("low chance");
  });

  test("selects the allies as further hands", async () => {
    const { client, builder } = await openBuilder();
    await pressRemedy(client, builder, "Add the 5 allies");
    expect([await warningIn(builder).count(), await builder.locator(".dig-in-builder").count()]).toEqual([0, 9]);
  });

  test("places a work on which further shifts are allowed", async () => {
    const steps = await openBuilder();
    await pressRemedy(steps.client, steps.builder, "Allow further shifts");
    const { id } = await placeAndRead(steps);
    for (const dos of [1, 2]) await contribute(steps.client, id, "Sergeant", checkOf(dos));
    expect((await read(steps.client, "worksOf"))[0].progress.pool).toBe(3);
  });

  test("offers a player no remedy that is the GM's to give", async () => {
    const { builder } = await openBuilder("alice");
    await shows(warningIn(builder)).toMatch(/^This plan has a low chance of being finished: [\d.]+%\.$/);
  });
});

describe("the board", () => {
  async function planTrench(hours, design = TRENCH, edit = withSkills) {
    const [table, gm, alice] = await tableFor({ edit }, "gm", "alice");
    await send(gm, "setPreparation", { hours });
    await placeSite(gm, "Line", design, { i: 6, j: 4 });
    return { table, gm, alice, board: await openPlanning(gm) };
  }

  test.each([
    [12, "Plan only 2 of 5 spaces", 12],
    [12, "Add the 5 allies on the map", 12],
    [12, "Add 12 hours for further shifts", 24],
    [40, "Allow further shifts", 40],
  ])("with %i hours, “%s” gives the chance that it promises", async (hours, label, deadline) => {
    const { gm, board } = await planTrench(hours);
    const promised = (await textOf(warningIn(board).getByRole("button", { name: label }))).split("→ ")[1];
    await pressRemedy(gm, board, label);
    expect([await chanceOn(gm, "Line"), await warningIn(board).count()]).toEqual([promised, 0]);
    expect((await read(gm, "preparationOf")).hours).toBe(deadline);
  });

  test("offers the fewest hours that give an even chance, although one builder is overdrawn", async () => {
    const { gm, board } = await planTrench(1, FOXHOLE);
    await contribute(gm, (await workOf(gm, "Line")).id, "Sergeant", checkOf(0), { overrule: true });
    await send(gm, "setPreparation", { hours: 0 });
    await send(gm, "setBuilderHours", { builder: (await builderOf(gm, "Medic")).key, hours: 2 });
    await changeActor(gm, "Medic", { "flags.dig-in.skills.athletics": 20 });
    await shows(warningIn(board)).toContain("Add 2 hours for further shifts");
  });

  test("lets a player drop the add-ons, or assign the idle builders", async () => {
    const strong = (world) => world.actors.forEach((actor) => (actor.flags["dig-in"] = { skills: { athletics: 70 } }));
    const { gm, alice } = await planTrench(8, plan("trench", { concealment: true, "firing-step": true }), strong);
    const board = await openPlanning(alice);
    await pressRemedy(alice, board, /^Drop Concealment and Firing step/);
    await onBoard(alice, "Assign Gunner to Line");
    await onBoard(alice, "Assign Medic to Line");
    expect(await textOf(warningIn(board))).not.toContain("further shifts");
    await pressRemedy(alice, board, "Assign 2 more builders");
    expect([(await workOf(gm, "Line")).plan.addons, (await assignmentsOn(gm)).length]).toEqual([{}, 4]);
  });

  test("does not warn while a total is unknown, of a work that free hours can finish, or once the hours are spent", async () => {
    const spent = await planTrench(8);
    for (const name of ["Sergeant", "Gunner", "Medic", "Sapper"])
      await contribute(spent.gm, (await workOf(spent.gm, "Line")).id, name, checkOf(1));
    for (const { board } of [spent, await planTrench(8, TRENCH, () => {}), await planTrench(8, FOXHOLE)])
      expect(await warningIn(board).count()).toBe(0);
  });

  test("says how many works to expect from a suggestion", async () => {
    const { gm, board } = await planTrench(8);
    await placeSite(gm, "Wire", { blueprint: "wire-belt" }, { i: 8, j: 4 });
    await placeSite(gm, "Hole", FOXHOLE, { i: 9, j: 4 });
    await onBoard(gm, "Suggest who works where");
    await shows(board).toContain("Expect to finish about 2 of 3 works.");
  });
});
