import { LIMITS, listOf, oneOf, record, signedWhole, sum, whole } from "../input.js";
import { checkDos, COUNTINGS, DICE, lancerAccuracy, sumModifiers, type Check, type Counting } from "./checks.js";

/** A test about to be made: the skill's total or Lancer bonus, and the sum of the modifiers. */
export interface Attempt {
  dice: Check["dice"];
  total: number;
  modifier: number;
}

/** The chance of each number of DoS, by index. */
type Spread = number[];

const faces = (sides: number): number[] => Array.from({ length: sides }, (_, at) => at + 1);

function outcomes(attempt: Attempt): [Check, number][] {
  const dice = oneOf("dice", record("attempt", attempt).dice, DICE);
  const total = signedWhole("total", attempt.total);
  const modifier = sumModifiers([attempt.modifier]);
  if (dice === "d100") return faces(100).map((roll) => [{ dice, roll, target: total + modifier, bonus: 0 }, 1 / 100]);
  const accuracy = lancerAccuracy(modifier);
  const highestAtMost = (face: number): number => (face / 6) ** Math.abs(accuracy);
  const swings = faces(6).map((face): [number, number] => [
    Math.sign(accuracy) * face,
    accuracy === 0 ? 1 / 6 : highestAtMost(face) - highestAtMost(face - 1),
  ]);
  return faces(20).flatMap((die) =>
    swings.map(([swing, chance]): [Check, number] => [{ dice, total: die + total + swing, bonus: 0 }, chance / 20]),
  );
}

function spreadOf(attempt: Attempt, counting: Counting): Spread {
  const spread: (number | undefined)[] = [];
  for (const [check, chance] of outcomes(attempt)) {
    const dos = checkDos(check, counting);
    spread[dos] = (spread[dos] ?? 0) + chance;
  }
  return Array.from(spread, (chance) => chance ?? 0);
}

/** The spread of the sum, with everything from `cap` up counted as `cap`. */
function pooled(spreads: Spread[], cap: number): Spread {
  return spreads.reduce(
    (pool, spread) => {
      const next = new Array<number>(Math.min(cap + 1, pool.length + spread.length - 1)).fill(0);
      spread.forEach((chance, dos) => {
        if (chance === 0) return;
        pool.forEach((before, had) => {
          const at = Math.min(cap, had + dos);
          next[at] = (next[at] ?? 0) + before * chance;
        });
      });
      return next;
    },
    [1],
  );
}

/** Drops the noise that adding hundredths in binary leaves, so that 30 rolls of 100 are 0.3. */
const tidy = (value: number): number => Number(value.toPrecision(12));

export const expectedDos = (attempt: Attempt, counting: Counting): number =>
  tidy(sum(spreadOf(attempt, counting).map((chance, dos) => chance * dos)));

/** The chance of pooling `dos` in one shift, and the mean number of shifts that it takes if everyone may repeat. */
export function forecast(
  dos: number,
  attempts: readonly Attempt[],
  counting: Counting,
): { chance: number; shifts: number } {
  oneOf("counting", counting, COUNTINGS);
  const spreads = listOf("attempts", attempts, LIMITS.count).map((attempt) => spreadOf(attempt, counting));
  const shift = pooled(spreads, whole("dos", dos, 0));
  const [, ...gains] = shift;
  const shiftsFor = [0];
  for (let needed = 1; needed <= dos; needed++) {
    const later = sum(gains.map((chance, at) => (chance === 0 ? 0 : chance * (shiftsFor[needed - at - 1] ?? 0))));
    shiftsFor.push((1 + later) / sum(gains));
  }
  return { chance: tidy(shift[dos] ?? 0), shifts: tidy(shiftsFor[dos] ?? 0) };
}

/** Computed, not sampled: one d100 test a target. */
export function chanceToFinish(shift: { dos: number; targets: readonly number[]; counting: Counting }): number {
  const dos = whole("dos", record("shift", shift).dos, 0);
  const counting = oneOf("counting", shift.counting, COUNTINGS);
  const spreads = listOf("targets", shift.targets, LIMITS.count).map((target) =>
    spreadOf({ dice: "d100", total: signedWhole("target", target), modifier: 0 }, counting),
  );
  return tidy(pooled(spreads, dos)[dos] ?? 0);
}
