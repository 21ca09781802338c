import * as v from "valibot";
import { addition, keyed, readJournal, type Journal } from "../../storage/journal.js";
import { SitrepEntry, type Briefing } from "../../storage/sitrep/entries.js";
import { foldSitrep, type Contest, type Run, type SitrepRecord } from "../../storage/sitrep/fold.js";
import { Round } from "../../storage/values.js";
import { LIMITS, sitrepState, type SitrepState } from "../../rules/index.js";
import { flagsOf, idOf, writeFlags } from "../../foundry/flags.js";
import { reportProblem } from "../problems.js";
import { t } from "../../foundry/i18n.js";
import { isDefeated } from "../../foundry/tokens.js";

export interface Sitrep extends SitrepRecord {
  id: string;
  scene: Scene;
  journal: Journal<SitrepEntry>;
}

/** A sitrep that has started, as it stands in the round now in play. */
export interface Standing {
  sitrep: Sitrep;
  run: Run;
  combat: Combat | undefined;
  round: number;
  state: SitrepState;
}

export const FIRST_BRIEFING: Briefing = { mode: "fortify", duration: "medium", stakes: "" };

const cache = new WeakMap<Scene, Sitrep[]>();

const Sitreps = v.optional(keyed(v.string(), v.unknown()), {});

/** The scene's sitreps as they are stored, by id. Null if that much cannot be read. */
export function storedSitreps(scene: Scene): Record<string, unknown> | null {
  const stored = v.safeParse(Sitreps, flagsOf(scene).sitreps);
  if (!stored.success) reportProblem(`${idOf(scene)}.sitreps`, "damaged", t("Problem.sitreps"), scene);
  return stored.success ? stored.output : null;
}

function read(scene: Scene): Sitrep[] {
  const sitreps = Object.entries(storedSitreps(scene) ?? {}).flatMap(([id, raw]) => {
    const journal = readJournal(SitrepEntry, raw);
    const record = typeof journal === "object" && foldSitrep(journal.entries);
    if (record) return [{ ...record, id, scene, journal }];
    const name = t("Problem.sitrep", { id });
    reportProblem(`${idOf(scene)}.${id}`, journal === "newer" ? journal : "damaged", name, scene);
    return [];
  });
  return sitreps.sort((a, b) => a.number - b.number || (a.id < b.id ? -1 : 1));
}

/** Oldest first. */
export function sitrepsOf(scene: Scene): Sitrep[] {
  const sitreps = cache.get(scene) ?? read(scene);
  cache.set(scene, sitreps);
  return sitreps;
}

export function forgetSitreps(scene: Scene): void {
  cache.delete(scene);
}

export const currentSitrep = (scene: Scene): Sitrep | undefined =>
  sitrepsOf(scene).findLast(({ archived }) => !archived);

export const sitrepAddition = (sitrep: Sitrep, id: string, entry: SitrepEntry): object => ({
  [sitrep.id]: addition(sitrep.journal.seq, id, entry),
});

export const addToSitrep = (sitrep: Sitrep, id: string, entry: SitrepEntry): Promise<void> =>
  writeFlags(sitrep.scene, { sitreps: sitrepAddition(sitrep, id, entry) });

/** The round that the GM last saw, for when the combat is gone and nothing recorded its end. */
const LastRound = v.object({ mark: v.string(), round: Round });

/** A combat that has not begun is in its first round, as beginning it ends none. */
export const combatRound = (combat: Combat): number => Math.max(1, combat.round);

export function roundIn(run: Run, combat: Combat): number {
  return Math.min(LIMITS.round, Math.max(run.setup.firstRound, combatRound(combat) + (run.clock?.offset ?? 0)));
}

export const follows = (scene: Scene, { clock }: Run, combat: Combat): boolean =>
  clock?.combat === combat.id && clock.scene === scene.id;

export function standingOf(sitrep: Sitrep | undefined): Standing | undefined {
  if (!sitrep?.run) return undefined;
  const { run, scene } = sitrep;
  const combat = game.combats.find((other) => follows(scene, run, other));
  const { lastRound } = flagsOf(scene);
  const paused = v.is(LastRound, lastRound) && lastRound.mark === run.mark.id ? lastRound.round : run.mark.round;
  const round = combat ? roundIn(run, combat) : paused;
  return { sitrep, run, combat, round, state: sitrepState(run.setup, run.events, round) };
}

export const standingOn = (scene: Scene): Standing | undefined => standingOf(currentSitrep(scene));

export async function storeRound(scene: Scene): Promise<void> {
  const standing = standingOn(scene);
  if (!standing?.combat) return;
  const lastRound = { mark: standing.run.mark.id, round: standing.round };
  if (JSON.stringify(lastRound) !== JSON.stringify(flagsOf(scene).lastRound)) await writeFlags(scene, { lastRound });
}

/** Once play has gone on in a later round, a rewind does not reopen the contest. */
const isOvertaken = ({ journal }: Sitrep, { seq, round }: Contest): boolean =>
  journal.entries.some((entry) => entry.seq > seq && "drops" in entry && entry.round > round);

/** A contest that is left behind by its round, its token or the sitrep's end is abandoned. */
export const openContests = ({ run, round, state, sitrep }: Standing): Contest[] =>
  [...run.contests.values()].filter(
    (contest) =>
      contest.waiting.length > 0 &&
      contest.round === round &&
      !state.outcome &&
      sitrep.scene.tokens.has(contest.who.token ?? "") &&
      !isOvertaken(sitrep, contest),
  );

/** Whether an objective's token is deleted or destroyed. */
export function isGone(scene: Scene, objective: string): boolean {
  const token = scene.tokens.get(objective);
  return !token || isDefeated(token);
}

export const hasLaterEvents = ({ run, round }: Standing): boolean => run.events.some((event) => event.round > round);

/** An objective's name that may be shown: to everyone, unless `toGm`. */
export function objectiveName({ sitrep, run }: Standing, id: string, toGm = false): string {
  const token = sitrep.scene.tokens.get(id);
  if (token) return token.hidden && !toGm ? t("Sitrep.anObjective") : token.name;
  return (toGm || !run.unseen.has(id) ? run.names.get(id) : undefined) ?? t("Sitrep.anObjective");
}

export const isCombatOf = (scene: Scene, combat: Combat): boolean =>
  combat.scene === scene || combat.combatants.some(({ sceneId }) => sceneId === scene.id);
