// This file shares attackers out among targets.

interface Reach<Attacker, Target> {
  /** Lists the targets that the attacker would choose, with the preferred one first. */
  listTargets(attacker: Attacker): Target[];
  /** This test may be slow, so it is made only for the targets that are in question. */
  canAttack(attacker: Attacker, target: Target): boolean;
}

/** A move gives an attacker a target. `after` is the move that this one makes room for. */
interface Move<Attacker, Target> {
  attacker: Attacker;
  target: Target;
  after?: Move<Attacker, Target>;
}

/**
 * Gives each attacker one target, so that no other choice would be more even. The attackers choose one at a time, and
 * earlier ones change their targets if that makes room. An attacker who can attack nobody is left out.
 */
export function spreadEvenly<Attacker, Target>(
  attackers: Attacker[],
  targets: Target[],
  reach: Reach<Attacker, Target>,
): Map<Attacker, Target> {
  const chosen = new Map<Attacker, Target>();
  const attackersByTarget = new Map(targets.map((target) => [target, new Set<Attacker>()]));
  const countAttackers = (target: Target): number => attackersByTarget.get(target)?.size ?? 0;

  /** Searches for a chain of moves that ends at a target with fewer attackers than the newcomer's best has. */
  function findChainToEmptierTarget(first: Move<Attacker, Target>): Move<Attacker, Target> | undefined {
    const least = countAttackers(first.target);
    // The spread is as even as it can be so far, so no chain leads to a target that has two attackers fewer.
    if (!targets.some((target) => countAttackers(target) === least - 1)) return undefined;

    const visited = new Set<Target>();
    const queue: { attacker: Attacker; after?: Move<Attacker, Target> }[] = [{ attacker: first.attacker }];
    for (const { attacker, after } of queue) {
      for (const target of reach.listTargets(attacker)) {
        if (visited.has(target) || countAttackers(target) > least || !reach.canAttack(attacker, target)) continue;
        const move = { attacker, target, after };
        if (countAttackers(target) < least) return move;
        visited.add(target);
        for (const other of attackersByTarget.get(target) ?? []) queue.push({ attacker: other, after: move });
      }
    }
    return undefined;
  }

  function makeMoves({ attacker, target, after }: Move<Attacker, Target>): void {
    if (after) attackersByTarget.get(after.target)?.delete(attacker);
    attackersByTarget.get(target)?.add(attacker);
    chosen.set(attacker, target);
    if (after) makeMoves(after);
  }

  for (const attacker of attackers) {
    const target = reach
      .listTargets(attacker)
      .toSorted((a, b) => countAttackers(a) - countAttackers(b))
      .find((other) => reach.canAttack(attacker, other));
    if (target !== undefined) makeMoves(findChainToEmptierTarget({ attacker, target }) ?? { attacker, target });
  }
  return chosen;
}
