// Two GM tabs can each allow a command that rules out the other's. Both are stored, and the journal must settle it.
import { describe, expect, test } from "vitest";
import { getJobProgress } from "../../../src/storage/works/progress.js";
import { LIMITS, protection } from "../../../src/rules/index.js";
import { computeSitrepState } from "../../../src/rules/sitrep/play.js";
import { d100, foxhole, house, trench } from "../rules/support.js";
import { event, hit, id, interact, openSitrep, openWork, sitrepOf, start, tested, who, workOf } from "./support.js";

const PASS = d100(40, 40);
const replan = (plan) => ({ type: "plan", plan });
const finish = (plan) => ({ type: "finish", job: 0, plan });
const poolOf = (...entries) => getJobProgress(workOf(...entries).jobs.at(-1), "only-war").pool;

describe("at a work", () => {
  const [plain, hidden] = [foxhole(), foxhole("concealment")];

  test("a plan that drops an add-on just after the finish takes nothing away", () => {
    const work = workOf(openWork(hidden), finish(hidden), replan(plain));
    expect(work).toMatchObject({ built: hidden, plan: hidden, jobs: [{ status: "finished" }] });
  });

  test("a plan that gains an add-on just before the finish does not get it unpaid", () => {
    expect(workOf(openWork(plain), replan(hidden), finish(plain))).toMatchObject({ built: plain, plan: plain });
  });

  test("a plan for the works that were there before is left out", () => {
    expect(workOf(openWork(plain), replan(trench()), finish(trench()))).toMatchObject({ plan: plain, built: null });
  });

  test("a builder's second test at a trench counts only if repeats are allowed, or the first is struck", () => {
    const [first, second] = [tested("ada", PASS, { as: "first" }), tested("ada", d100(20, 40))];
    expect(poolOf(openWork(trench()), first, second)).toBe(1);
    expect(poolOf(openWork(trench()), first, { type: "strike", test: id("first") }, second)).toBe(3);
    const repeats = (on) => ({ type: "edit", switches: { repeats: on } });
    expect(poolOf(openWork(trench()), repeats(true), first, second, repeats(false))).toBe(4);
  });

  test("a test that is written again after its re-roll keeps the re-roll", () => {
    const first = tested("ada", PASS, { as: "first" });
    expect(poolOf(openWork(plain), first, { type: "amend", test: id("first"), check: d100(10, 40) }, first)).toBe(4);
  });

  test("of two who take the observation post, the later has it", () => {
    const post = (name) => ({ type: "position", token: id(name), position: "observer" });
    const { positions } = workOf(openWork(house({ attic: true }, "observation-post"), true), post("ada"), post("bo"));
    expect([...positions.keys()]).toEqual([id("bo")]);
  });

  test("no number of hits wears a place past what the rules take", () => {
    const { wear } = workOf(openWork(plain, true), Array(11).fill(hit(0, 999)));
    expect(protection(plain, { wear: wear[0] }).cover).toBe(0);
  });
});

describe("in a sitrep", () => {
  const holdout = start({ mode: "holdout", objectives: start().objectives.slice(0, 1) });
  const eventsOf = (...entries) => sitrepOf(openSitrep(), ...entries).run.events.map((event) => event.id);

  test("the start says the mode and the duration, on whichever side of it a new briefing falls", () => {
    const brief = { type: "brief", changes: { mode: "holdout", duration: "long", stakes: "The bridge" } };
    for (const entries of [
      [brief, start()],
      [start(), brief],
    ]) {
      const started = { mode: "fortify", duration: "medium" };
      expect(sitrepOf(openSitrep(), entries)).toMatchObject({
        ...started,
        stakes: "The bridge",
        run: { setup: started },
      });
    }
  });

  test("the GM's word from the other mode is left out", () => {
    const rate = event("rate", 1, { type: "set-rate", rate: 1 });
    const control = event("control", 1, { type: "set-control", objective: id("a"), held: false });
    expect([eventsOf(start(), rate, control), eventsOf(holdout, rate, control)]).toEqual([
      [id("control")],
      [id("rate")],
    ]);
  });

  test("a token's second Interact of a turn counts only if it is overruled, or the first is undone", () => {
    const act = (as, more) => interact(as, [], { turn: "t", ...more });
    const after = (...entries) => eventsOf(holdout, act("first"), ...entries).includes(id("second"));
    expect(after(act("second"))).toBe(false);
    expect(after({ type: "undo", event: id("first") }, act("second"))).toBe(true);
    for (const other of [{ overruled: true }, { turn: "u" }, { turn: null }, { round: 2 }, { who: who("brute") }]) {
      expect(after(act("second", other))).toBe(true);
    }
  });

  test("a contest over an objective of the run before is not opened", () => {
    const { run } = sitrepOf(openSitrep(), holdout, interact("duel", ["ada"], { objective: id("b") }));
    expect(run.contests.size).toBe(0);
  });

  test("events that two tabs took past the log's limit all count", () => {
    const nothing = event(undefined, 1, { type: "adjust", points: 0 });
    const last = event("last", 1, { type: "adjust", points: 2 });
    const { setup, events } = sitrepOf(openSitrep(), start(), Array(LIMITS.entriesPerLog).fill(nothing), last).run;
    expect(computeSitrepState(setup, events, 2).score).toBe(5);
  });
});
