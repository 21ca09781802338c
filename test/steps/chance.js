// Seeded chance, so that a run is the same for a seed.

export function createChance(seed) {
  let state = Math.imul(seed, 0x9e3779b9) || 1;
  function random() {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  }
  const between = (min, max) => min + Math.floor(random() * (max - min + 1));
  return { random, between, odds: (share) => random() < share, pick: (list) => list[between(0, list.length - 1)] };
}
