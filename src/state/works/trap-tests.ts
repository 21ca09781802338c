// One move can meet the traps of several works. This file decides which of their tests are still to be rolled.
import { listRequestsOfKind, type TrapRequest } from "../../storage/works/record.js";
import type { Work } from "./work.js";
import { listWorksWithRequests } from "./works.js";

export interface TrapTest {
  work: Work;
  request: TrapRequest;
}

const listTrapTests = (scene: Scene): TrapTest[] =>
  listWorksWithRequests(scene).flatMap((work) =>
    listRequestsOfKind(work, "trap").map((request) => ({ work, request })),
  );

/** Lists the tests that wait for a roll. A test lapses once a roll has stopped its token at an earlier trap. */
export function listPendingTrapTests(scene: Scene): TrapTest[] {
  const tests = listTrapTests(scene);
  function hasLapsed({ after }: TrapRequest): boolean {
    const earlier = after ? tests.find(({ request }) => request.id === after)?.request : undefined;
    return !!earlier && ((earlier.answers.length > 0 && !!earlier.stop) || hasLapsed(earlier));
  }
  return tests.filter(({ request }) => request.waiting.length > 0 && !hasLapsed(request));
}

/** Lists the tests to roll now. A token tests for traps in the order of its path, because each trap may stop it. */
export function listDueTrapTests(scene: Scene): TrapTest[] {
  const pending = listPendingTrapTests(scene);
  const comesBefore = (earlier: TrapTest, { work, request }: TrapTest): boolean =>
    earlier.request.id === request.after ||
    (earlier.work === work && earlier.request.token === request.token && earlier.request.seq < request.seq);
  return pending.filter((test) => !pending.some((other) => comesBefore(other, test)));
}
