import { describe, expect, test } from "vitest";
import { getJobProgress } from "../../../src/storage/works/progress.js";
import { mayRepeat, findOpenJob } from "../../../src/storage/works/record.js";
import { d100, foxhole, house, trench } from "../rules/support.js";
import { answer, cancel, hit, id, openWork, tested, who, workOf } from "./support.js";

const [PASS, FAIL] = [d100(40, 40), d100(41, 40)];
const worth = (dos) => d100(90 - 10 * (dos - 1), 90);
const progress = (...entries) => getJobProgress(workOf(...entries).jobs.at(-1), "only-war");
const finish = (job, plan = foxhole()) => ({ type: "finish", job, plan });
const replan = (plan) => ({ type: "plan", plan });

describe("building", () => {
  const site = openWork(foxhole());

  test("entries with no opening are no work, and a second opening begins afresh", () => {
    expect(workOf(tested("ada", PASS))).toBeNull();
    expect(workOf(site, { type: "demolish" }).demolished).toBe(true);
    const next = workOf(site, tested("ada", PASS), { type: "demolish" }, openWork(trench()));
    expect(next).toMatchObject({ demolished: false, plan: trench(), jobs: [{ tests: [] }] });
  });

  test.each([
    [1, { needed: 1, surplus: 0, canFinish: false }],
    [2, { needed: 0, surplus: 0, canFinish: true }],
    [3, { needed: 0, surplus: 1, canFinish: true }],
  ])("a pool of %i against a cost of 2 is %j", (dos, expected) => {
    expect(progress(site, tested("ada", FAIL), tested("bo", worth(dos)))).toMatchObject({ pool: dos, ...expected });
  });

  test("DoS are counted from the dice, by the counting in force", () => {
    const [job] = workOf(site, tested("ada", d100(39, 42), { dos: 9 })).jobs;
    expect(["only-war", "dark-heresy"].map((counting) => getJobProgress(job, counting).pool)).toEqual([1, 2]);
  });

  test("a builder's second test is a second shift", () => {
    const { tests, shifts } = progress(site, tested("ada", PASS), tested("ada", FAIL), tested("bo", PASS));
    expect([tests.map(({ shift }) => shift), shifts]).toEqual([[1, 2, 1], 2]);
  });

  test("a re-roll replaces its test, even with a worse one", () => {
    const reroll = (dos) => ({ type: "amend", test: id("first"), check: worth(dos) });
    const rerolled = progress(site, tested("ada", worth(3), { as: "first" }), reroll(5), reroll(1));
    expect(rerolled).toMatchObject({ pool: 1, shifts: 1 });
  });

  test("a struck test is gone, and a late re-roll does not bring it back", () => {
    const late = [
      { type: "strike", test: id("first") },
      { type: "amend", test: id("first"), check: worth(5) },
    ];
    expect(progress(site, tested("ada", worth(3), { as: "first" }), late).tests).toEqual([]);
  });

  test("a change of plan keeps the pool, and nothing stands until the finish", () => {
    const entries = [site, tested("ada", worth(3)), replan(foxhole("concealment"))];
    expect(progress(...entries)).toMatchObject({ pool: 3, needed: 1 });
    expect(workOf(...entries).built).toBeNull();
    expect(workOf(...entries, finish(0, foxhole("concealment"))).built).toEqual(foxhole("concealment"));
  });

  test("only a foxhole's test repeats until the GM says so", () => {
    const allowed = [openWork(trench()), { type: "edit", switches: { repeats: true } }];
    expect([site, openWork(trench()), allowed].map((entries) => mayRepeat(workOf(entries), false))).toEqual([
      true,
      false,
      true,
    ]);
  });
});

describe("upgrading", () => {
  const upgrading = [openWork(foxhole()), tested("ada", worth(5)), finish(0), replan(foxhole("ablative"))];

  test("what stands goes on standing, and the old surplus is lost", () => {
    expect(workOf(upgrading).built).toEqual(foxhole());
    expect(progress(upgrading)).toMatchObject({ pool: 0, needed: 1 });
  });

  test("a late test or finish for the first job does not count for the upgrade", () => {
    const work = workOf(upgrading, tested("bo", worth(5)), finish(0));
    expect(work.built).toEqual(foxhole());
    expect(findOpenJob(work).tests).toEqual([]);
  });

  test("an abandoned one leaves what stood, and cannot then be finished", () => {
    const work = workOf(upgrading, { type: "abandon", job: 1 }, finish(1));
    expect([work.plan, work.built, findOpenJob(work)]).toEqual([foxhole(), foxhole(), undefined]);
  });

  test("one that costs nothing still needs a test, though not a success", () => {
    const free = [openWork(house(), true), replan(house({}, "barricades"))];
    expect(progress(free)).toMatchObject({ needed: 0, canFinish: false });
    expect(progress(free, tested("ada", FAIL, { job: 1 })).canFinish).toBe(true);
  });
});

describe("fighting", () => {
  const standing = openWork(house({}, "grenade-sumps", "barricades", ["grenade-traps", 1]), true);
  const breach = (wall, check) => ({ type: "breach", who: who("raider"), wall: id(wall), skill: "athletics", check });
  const link = (link, target, more) => ({
    type: "link",
    home: id("home"),
    link,
    target: id(target),
    on: true,
    ...more,
  });

  test("wear belongs to the place, only a success breaches, and a repair mends both", () => {
    const battle = [hit(0, 1), hit(1, 0, true), hit(0, 2), breach("door", PASS), breach("window", FAIL)];
    const worn = { wear: [3, 0], ablatedHits: 1, breached: new Set([id("door")]) };
    expect(workOf(standing, battle)).toMatchObject(worn);
    const mended = workOf(standing, battle, { type: "repair" });
    expect([mended.wear, mended.ablatedHits, mended.breached.size]).toEqual([[], 0, 0]);
  });

  test("a house has one escape route, and any number of firing holes", () => {
    const holes = [link("hole", "a"), link("hole", "b"), link("hole", "c"), link("hole", "b", { on: false })];
    const { links } = workOf(standing, link("escape", "front"), link("escape", "back"), holes);
    expect([[...links.escape], [...links.hole]]).toEqual([[id("back")], [id("a"), id("c")]]);
  });

  test("a pasted copy does not claim the original's walls", () => {
    expect(workOf(standing, link("hole", "a", { home: id("original") })).links.hole.size).toBe(0);
  });

  describe("requests for rolls", () => {
    const grenade = { as: "ask", type: "grenade", tokens: [id("ada"), id("bo"), id("cy")] };
    const asked = (...entries) => workOf(standing, ...entries).requests.get(id("ask"));

    test("a failure leaves a grenade to the others, and one success settles it", () => {
      expect(asked(grenade, answer("ask", "ada", FAIL)).waiting).toEqual([id("bo"), id("cy")]);
      expect(asked(grenade, answer("ask", "ada", PASS)).waiting).toEqual([]);
    });

    test("nobody answers twice, unasked or after a cancellation", () => {
      const tries = [answer("ask", "ada", FAIL), answer("ask", "ada", PASS), answer("ask", "raider", PASS)];
      const request = asked(grenade, tries, cancel("ask"), answer("ask", "bo", PASS));
      expect(request).toMatchObject({ cancelledBy: expect.any(String), waiting: [], answers: [{ check: FAIL }] });
    });

    test("a settled request cannot be cancelled", () => {
      expect(asked(grenade, answer("ask", "ada", PASS), cancel("ask")).cancelledBy).toBeNull();
    });

    test.each([
      ["set", cancel("ask")],
      ["noticed", answer("ask", "raider", PASS)],
      ["spent", answer("ask", "raider", FAIL)],
    ])("a trap stays set without a roll, is noticed on a success and spent on a failure: %s", (state, reply) => {
      const laid = { as: "trap", type: "hazard", kind: "trap", u: 0.5, v: 0.5, storey: null };
      const met = { as: "ask", type: "trap", hazard: id("trap"), token: id("raider") };
      expect(workOf(standing, laid, met, reply).hazards.get(id("trap")).state).toBe(state);
    });

    test("a call waits for those who have not tested, until another call or the finish", () => {
      const builders = ["ada", "bo"].map((builder) => ({ builder, token: id(builder) }));
      const called = [openWork(trench()), { as: "ask", type: "call", builders }];
      expect(workOf(called, tested("ada", FAIL)).requests.get(id("ask")).waiting).toEqual([id("bo")]);
      expect([...workOf(called, { as: "again", type: "call", builders }).requests.keys()]).toEqual([id("again")]);
      expect(workOf(called, finish(0, trench())).requests.size).toBe(0);
    });
  });
});
