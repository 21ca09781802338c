// How tables are opened and measured side by side.
import { crowded } from "./scene.js";
import { joinTimed, openVisited, timeMoves } from "./measure.js";

export const ROUNDS = { warmUp: 20, moves: 40, commands: 31, loads: 9, batches: 21 };
/** Ten times as much of anything may make a move, a command or a load take this many times as long. */
export const MOST_GROWTH = 1.5;
export const USERS = { gm: "GM", player: "player" };

/** Measures each subject in turn, again and again, so that noise on the machine falls on all alike. */
export async function inTurn(rounds, subjects, measure) {
  const results = subjects.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [at, subject] of subjects.entries()) results[at].push(await measure(subject));
  }
  return results.map((result) => result.flat());
}

/** One field of each subject's samples. */
export const only = (field, samples) => samples.map((all) => all.map((one) => one[field]));

/** Opens the tables one after another, and closes them after `use`. An error in any client fails the run. */
export async function using(openers, use) {
  const tables = [];
  try {
    for (const open of openers) tables.push(await open());
    await use(tables);
    const errors = tables.flatMap((table) => table.errors);
    if (errors.length > 0) throw new Error(errors.join("\n"));
  } finally {
    for (const table of tables) await table.close();
  }
}

/** For `using`: the crowded scene at each size, for each build. */
export const crowdedAt = (builds, ...sizes) =>
  builds.flatMap(({ dist }) => sizes.map((size) => () => openVisited(crowded(size), { dist })));

/** A GM and a player at each table. */
export async function seatAt(tables) {
  const parties = [];
  for (const table of tables)
    parties.push({ gm: await joinTimed(table, "gm"), player: await joinTimed(table, "alice") });
  return parties;
}

export async function movesAt(parties, route) {
  await inTurn(ROUNDS.warmUp, parties, (party) => timeMoves(party, route));
  return inTurn(ROUNDS.moves, parties, (party) => timeMoves(party, route));
}
