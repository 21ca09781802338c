import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { contestedAround, interactRefusal, onRetreat, OUTCOMES, outlook } from "../../../src/rules/index.js";
import { sitrepState, threshold, usualObjectiveCount } from "../../../src/rules/index.js";
import { adjust, between, fortify, holdout, holds, interact, remove, retreat, setControl, setRate } from "./support.js";

describe("setting up", () => {
  test("the PCs need 1, 2 or 3 points each", () => {
    expect(["short", "medium", "long"].map((duration) => threshold({ pcs: 4, duration }))).toEqual([4, 8, 12]);
  });

  test("Fortify usually has 3 or 4 objectives, and Holdout 1", () => {
    const usual = (mode) => [0, 1, 2, 3, 4, 5].filter((count) => usualObjectiveCount(mode, count));
    expect([usual("fortify"), usual("holdout")]).toEqual([[3, 4], [1]]);
  });

  test("Fortify is contested next to the objective, and Holdout next to the character", () => {
    expect(["fortify", "holdout"].map(contestedAround)).toEqual(["objective", "character"]);
  });

  test("a short sitrep has no room for a partial victory, and one with no objectives cannot be won by waiting", () => {
    expect(outlook(fortify({ duration: "short" }))).toEqual({ earliestWin: 2, partialReachable: false });
    expect(outlook(fortify({ objectives: [] }))).toEqual({ earliestWin: null, partialReachable: true });
  });
});

describe("Fortify", () => {
  const log = [interact(2, "npc", "b"), retreat(3)];

  test("3 points, then 2 with b lost, then a retreat are a partial victory", () => {
    expect(sitrepState(fortify(), log, 3)).toEqual({
      score: 5,
      threshold: 8,
      rate: 2,
      held: ["a", "c"],
      removed: [],
      outcome: "partial-victory",
      endedIn: 3,
      rounds: [
        { round: 1, points: 3, score: 3, held: ["a", "b", "c"] },
        { round: 2, points: 2, score: 5, held: ["a", "c"] },
      ],
      scoreless: 0,
      applied: [0, 1],
      ...{
        enemyScore: 0,
        enemyHeld: [],
        zones: {},
        surveyed: [],
        handlers: [],
        extracted: [],
        secured: false,
        hp: null,
      },
    });
  });

  test("going back to round 1 hides all that came later", () => {
    const state = sitrepState(fortify(), log, 1);
    expect(state).toMatchObject({ score: 0, rate: 3, held: ["a", "b", "c"], outcome: null, endedIn: null });
  });

  test("an objective that is retaken is held again, in the setup's order", () => {
    const state = sitrepState(fortify(), [interact(1, "npc", "a"), interact(1, "pc", "a")], 2);
    expect(state).toMatchObject({ score: 3, held: ["a", "b", "c"] });
  });

  test("a failed Interact changes nothing", () => {
    expect(sitrepState(fortify(), [interact(1, "npc", "a", false)], 1).held).toEqual(["a", "b", "c"]);
  });

  test("a removed objective cannot be held again, even on the GM's word", () => {
    const events = [remove(1, "c"), remove(1, "a"), interact(1, "pc", "a"), setControl(1, "c", true)];
    expect(sitrepState(fortify(), events, 2)).toMatchObject({ score: 1, held: ["b"], removed: ["a", "c"] });
  });

  test("the GM can set control either way", () => {
    const events = [setControl(1, "b", false), setControl(2, "b", true)];
    expect([1, 2].map((round) => sitrepState(fortify(), events, round).rate)).toEqual([2, 3]);
  });

  test("play goes on after scoreless rounds", () => {
    const state = sitrepState(fortify({ objectives: ["a"] }), [interact(1, "npc", "a")], 4);
    expect(state).toMatchObject({ score: 0, scoreless: 3, outcome: null });
  });
});

describe("Holdout", () => {
  const npc = (round) => interact(round, "npc", "core");
  const pc = (round) => interact(round, "pc", "core");

  test("the rate starts at the number of PCs, and stays between that and 0", () => {
    const events = [pc(1), npc(1), npc(1), npc(1), pc(1), pc(1), pc(1)];
    const rates = events.map((_, last) => sitrepState(holdout(), events.slice(0, last + 1), 1).rate);
    expect(rates).toEqual([2, 1, 0, 0, 1, 2, 2]);
  });

  test("it ends after two scoreless rounds, and not after one", () => {
    const events = [npc(2), npc(2)];
    expect(sitrepState(holdout(), events, 3)).toMatchObject({ scoreless: 1, outcome: null });
    const ended = { score: 2, rate: 0, held: ["core"], outcome: "partial-victory", endedIn: 3 };
    expect(sitrepState(holdout(), events, 4)).toMatchObject(ended);
  });

  test("it ends in defeat with fewer points than PCs", () => {
    expect(sitrepState(holdout(), [npc(1), npc(2)], 4)).toMatchObject({ score: 1, outcome: "defeat" });
  });

  test("a round that scores breaks the run, and the GM's adjustment does not", () => {
    expect(sitrepState(holdout(), [npc(1), npc(1), pc(2), npc(3)], 4)).toMatchObject({ scoreless: 1, outcome: null });
    expect(sitrepState(holdout(), [npc(1), npc(1), adjust(2, 2)], 3).outcome).toBe("partial-victory");
  });

  test("once the objective is removed the rate stays 0", () => {
    const state = sitrepState(holdout(), [remove(1, "core"), pc(1), setRate(1, 2)], 1);
    expect(state).toMatchObject({ rate: 0, held: [], removed: ["core"] });
  });

  test("the GM can set the rate, up to the number of PCs", () => {
    expect([0, 1, 3].map((rate) => sitrepState(holdout(), [setRate(1, rate)], 1).rate)).toEqual([0, 1, 2]);
  });
});

describe("rounds and outcomes", () => {
  test.each([
    [3, "defeat"],
    [4, "partial-victory"],
    [7, "partial-victory"],
    [8, "total-victory"],
  ])("four PCs who need 8 and leave with %i have a %s", (points, outcome) => {
    expect(sitrepState(fortify(), [adjust(1, points), retreat(1)], 1).outcome).toBe(outcome);
    expect(OUTCOMES).toContain(outcome);
  });

  test("a retreat can be judged before it is made", () => {
    expect([3, 4].map((score) => onRetreat(fortify(), score))).toEqual(["defeat", "partial-victory"]);
  });

  test("a sitrep begun in round 5 first scores at its end, and earlier rounds show its start", () => {
    const scores = [0, 4, 5, 6].map((round) => sitrepState(fortify({ firstRound: 5 }), [adjust(5, 1)], round).score);
    expect(scores).toEqual([0, 0, 1, 4]);
  });

  test("an outcome freezes the state, with the score past the threshold", () => {
    const state = sitrepState(fortify(), [interact(4, "npc", "a"), retreat(4)], 9);
    expect(state).toMatchObject({ score: 9, rate: 3, outcome: "total-victory", endedIn: 3, applied: [] });
  });

  test("nothing counts after an outcome in the same round, not even that round's end", () => {
    const state = sitrepState(fortify(), [retreat(1), adjust(1, 8)], 2);
    expect(state).toMatchObject({ score: 0, outcome: "defeat", applied: [0], rounds: [] });
  });

  test("each adjustment stops at 0 by itself", () => {
    expect(sitrepState(fortify(), [adjust(2, -5), adjust(2, 1)], 2).score).toBe(1);
  });

  test("events apply by round, then in the log's order", () => {
    const events = [interact(2, "pc", "a"), interact(1, "npc", "a"), interact(2, "npc", "a")];
    expect(sitrepState(fortify(), events, 2)).toMatchObject({ score: 2, held: ["b", "c"], applied: [1, 0, 2] });
  });

  test.each([
    ["already-held", fortify(), [], "pc"],
    [null, fortify(), [], "npc"],
    ["already-lost", fortify(), [interact(1, "npc", "a")], "npc"],
    [null, fortify(), [interact(1, "npc", "a")], "pc"],
    ["objective-removed", fortify(), [remove(1, "a")], "pc"],
    ["sitrep-over", fortify(), [retreat(1)], "npc"],
    ["rate-at-limit", holdout(), [], "pc"],
    [null, holdout(), [setRate(1, 1)], "pc"],
    [null, holdout(), [setRate(1, 1)], "npc"],
    ["rate-at-limit", holdout(), [setRate(1, 0)], "npc"],
  ])("an Interact that would change nothing is refused, saying why: %s (%#)", (reason, setup, events, side) => {
    const [objective] = setup.objectives;
    expect(interactRefusal(setup, sitrepState(setup, events, 1), { side, objective })).toBe(reason);
  });
});

describe("any sitrep", () => {
  const common = {
    duration: fc.constantFrom("short", "medium", "long"),
    pcs: between(1, 6),
    firstRound: between(1, 3),
  };
  const setups = fc.oneof(
    fc.record({ ...common, objectives: fc.shuffledSubarray([..."abcd"], { minLength: 1 }) }).map(fortify),
    fc.record(common).map(holdout),
  );

  const games = setups.chain((setup) => {
    const round = between(setup.firstRound, setup.firstRound + 4);
    const objective = fc.constantFrom(...setup.objectives);
    const made = (weight, make, ...args) => ({ weight, arbitrary: fc.tuple(round, ...args).map((of) => make(...of)) });
    const event = fc.oneof(
      made(14, interact, fc.constantFrom("npc", "npc", "pc"), objective, fc.constantFrom(true, true, false)),
      made(1, remove, objective),
      made(2, adjust, between(-6, 4)),
      made(1, retreat),
      setup.mode === "fortify" ? made(2, setControl, objective, fc.boolean()) : made(2, setRate, between(0, 3)),
    );
    return fc.tuple(fc.constant(setup), fc.array(event, { maxLength: 16, size: "max" }), between(0, 9));
  });

  /** Scores as a table would on paper: one line of happenings, and each rate worked out afresh from all before it. */
  function onPaper({ mode, duration, pcs, objectives, firstRound }, events, inPlay) {
    const ends = Array.from({ length: 10 }, (_, round) => ({ type: "end", round: round + 0.5 }));
    const line = [...events, ...ends].filter(({ round, success = true }) => success && round >= firstRound);
    const past = [];
    const standing = () => objectives.filter((id) => !past.some((e) => e.type === "remove" && e.objective === id));
    const lastWord = (id) => past.findLast((e) => e.objective === id) ?? { held: true };
    const held = () => standing().filter((id) => mode === "holdout" || lastWord(id).held || lastWord(id).side === "pc");
    const step = (rate, e) => Math.min(pcs, Math.max(0, e.rate ?? rate + ({ pc: 1, npc: -1 }[e.side] ?? 0)));
    const rate = () => (mode === "fortify" ? held().length : held().length * past.reduce(step, pcs));
    const needed = pcs * (1 + ["short", "medium", "long"].indexOf(duration));
    const scored = [];
    let [score, outcome] = [0, null];
    for (const happening of line.sort((a, b) => a.round - b.round)) {
      if (outcome || happening.round > inPlay) break;
      past.push(happening);
      if (happening.type === "end") scored.push(rate());
      score = Math.max(0, score + (happening.type === "end" ? rate() : (happening.points ?? 0)));
      const over = happening.type === "retreat" || (mode === "holdout" && scored.slice(-2).join() === "0,0");
      if (score >= needed) outcome = "total-victory";
      else if (over) outcome = score < pcs ? "defeat" : "partial-victory";
    }
    return { score, threshold: needed, rate: rate(), held: held(), outcome };
  }

  test("its state is what scoring on paper gives", () => {
    holds(games, (game) => void expect(sitrepState(...game)).toMatchObject(onPaper(...game)));
  });

  test("later events have no say in an earlier round", () => {
    holds(games, ([setup, events, round]) => {
      const soFar = events.filter((event) => event.round <= round);
      const { applied, ...state } = sitrepState(setup, events, round);
      expect(sitrepState(setup, soFar, round)).toMatchObject(state);
      expect(soFar).toEqual(expect.arrayContaining(applied.map((index) => events[index])));
    });
  });

  test("the rate is what the round goes on to score, and an outcome never changes", () => {
    holds(games, ([setup, events, round]) => {
      const inPlay = Math.max(round, setup.firstRound);
      const [now, next] = [inPlay, inPlay + 1].map((round) => sitrepState(setup, events, round));
      if (now.outcome) expect(next).toEqual(now);
      else expect(next.rounds.at(-1)).toMatchObject({ round: inPlay, points: now.rate, score: now.score + now.rate });
    });
  });

  test("left alone, it is won at the end of the round that the outlook names", () => {
    holds(setups, (setup) => void expect(sitrepState(setup, [], 30).endedIn).toBe(outlook(setup).earliestWin));
  });
});
