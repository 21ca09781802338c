// This file decides which rolls for contests, grenades, barricades, saves, dodges and actions at works can still be
// replaced by a re-roll.
import { areAdjacent } from "../foundry/grid.js";
import { listTokensById } from "../foundry/tokens.js";
import { isSuccess } from "../rules/dice/checks.js";
import { passesSave } from "../rules/fighting/saves.js";
import { uniqueBy } from "../rules/group-by.js";
import { isHaul } from "../rules/sitrep/mechanics.js";
import type { Answer } from "../storage/requests.js";
import type { Dodge, StoredBlast, StoredSearch } from "../storage/scene-record.js";
import type { Contest } from "../storage/sitrep/record.js";
import type { RolledCheck } from "../storage/values.js";
import type { Breach, WorkEntryOf } from "../storage/works/record.js";
import { findAppliedStep, listVictimsNotUndone } from "./fighting/blast-damage.js";
import { listBlasts } from "./fighting/blasts.js";
import { listGrenades } from "./fighting/sumps.js";
import { listVolleys } from "./fighting/volleys.js";
import { isMomentCurrent } from "./moments.js";
import { getSceneRecord } from "./scene-journal.js";
import { listActions } from "./siege/actions.js";
import { listSearches } from "./siege/traps.js";
import { findInPlay, hasLaterEvents, listOpenContests } from "./sitrep/in-play.js";
import type { SitrepInPlay } from "./sitrep/sitrep.js";
import type { Work } from "./works/work.js";
import { listWorks } from "./works/works.js";

/** A failed attempt at one of these actions changes nothing, so its re-roll is a further attempt. */
export type RepeatableAction = (WorkEntryOf<"cut" | "mend" | "charge" | "climb"> | StoredSearch) & {
  check: RolledCheck;
};

/** `hasFailed` is true if the roll failed or lost its contest, so that a re-roll could help. */
export type ReplaceableRoll = { hasFailed: boolean } & (
  | { kind: "contest"; roll: Answer; inPlay: SitrepInPlay; contest: Contest }
  | { kind: "grenade"; roll: Answer; work: Work }
  | { kind: "breach"; roll: Breach; work: Work }
  | { kind: "action"; roll: RepeatableAction; work?: Work }
  | { kind: "save"; roll: Pick<Answer, "id" | "who" | "check">; blast: StoredBlast }
  | { kind: "dodge"; roll: Dodge }
);

/** Ruling: a settled contest can be re-rolled until its round ends, or something else happens to its objective. */
function isStillSettling(inPlay: SitrepInPlay, contest: Contest): boolean {
  const { run, round, state } = inPlay;
  if (contest.round !== round || state.outcome || hasLaterEvents(inPlay)) return false;
  if (contest.success === null) return listOpenContests(inPlay).includes(contest);
  return (
    run.events.findLast((event) => "objective" in event && event.objective === contest.objective)?.id === contest.id
  );
}

/**
 * Carrying an objective off records no event, so a roll to wrest it can be replaced only while it is still in reach.
 */
function isCarriedOff({ run, sitrep: { scene } }: SitrepInPlay, contest: Contest, { who }: Answer): boolean {
  const [roller, objective] = listTokensById(scene, [who.token ?? "", contest.objective]);
  return isHaul(run.setup) && !(roller && objective && areAdjacent(scene, roller, objective));
}

function hasLost(contest: Contest, roll: Answer): boolean {
  if (contest.success === null) return !isSuccess(roll.check);
  return contest.success !== (roll.who.token === contest.who.token);
}

function listContestRolls(scene: Scene): ReplaceableRoll[] {
  const inPlay = findInPlay(scene);
  if (!inPlay) return [];
  return [...inPlay.run.contests.values()]
    .filter((contest) => isStillSettling(inPlay, contest))
    .flatMap((contest) =>
      contest.answers
        .filter((roll) => !isCarriedOff(inPlay, contest, roll))
        .map((roll) => ({ kind: "contest", roll, inPlay, contest, hasFailed: hasLost(contest, roll) }) as const),
    );
}

/** Ruling: a failed reaction can be re-rolled until the grenade goes off, or the moment passes. */
function listGrenadeRolls(scene: Scene): ReplaceableRoll[] {
  return listGrenades(scene)
    .filter(({ sumped, exploded }) => !sumped && !exploded)
    .flatMap(({ parts }) => parts)
    .filter(({ request }) => !request.cancelledBy && isMomentCurrent(scene, request))
    .flatMap(({ work, request }) =>
      request.answers.map((roll) => ({ kind: "grenade", roll, work, hasFailed: true }) as const),
    );
}

/** A failed breach can be re-rolled while its barricade stands, until the moment passes. */
const listBreachRolls = (scene: Scene): ReplaceableRoll[] =>
  listWorks(scene).flatMap((work) =>
    work.breaches
      .filter((breach) => !isSuccess(breach.check) && !work.breached.has(breach.wall) && isMomentCurrent(scene, breach))
      .map((roll) => ({ kind: "breach", roll, work, hasFailed: true }) as const),
  );

/**
 * A token's latest action can be re-rolled if it failed, until the moment passes. The exception is a trap that was not
 * cleared, because it has gone off.
 */
function listActionRolls(scene: Scene): ReplaceableRoll[] {
  const attempts = [...listActions(scene), ...listSearches(scene).map((action) => ({ action, work: undefined }))]
    .flatMap(({ action, work }) => (action.type !== "blow" && isMomentCurrent(scene, action) ? { action, work } : []))
    .sort((a, b) => (a.action.time ?? 0) - (b.action.time ?? 0));
  return uniqueBy(attempts, ({ action }) => action.who.token ?? "").flatMap(({ action, work }): ReplaceableRoll[] => {
    const { check } = action;
    return action.type !== "clear" && check && !isSuccess(check)
      ? [{ kind: "action", roll: { ...action, check }, work, hasFailed: true }]
      : [];
  });
}

/** Ruling: a player's save can be re-rolled until the moment of its blast passes, even once the damage is applied. */
const listSaveRolls = (scene: Scene): ReplaceableRoll[] =>
  listBlasts(scene)
    .filter((blast) => isMomentCurrent(scene, blast))
    .flatMap((blast) =>
      listVictimsNotUndone(scene, blast).flatMap(({ who }): ReplaceableRoll[] => {
        const { id = "", check } =
          getSceneRecord(scene)
            .lateSaves.get(blast.id)
            ?.get(who.token ?? "") ?? {};
        const hasFailed = !!check && !passesSave(check, blast.weapon?.save ?? {});
        return check ? [{ kind: "save", roll: { id, who, check }, blast, hasFailed }] : [];
      }),
    );

/** Ruling: a failed dodge can be re-rolled until its volley's damage is applied, or the moment passes. */
const listDodgeRolls = (scene: Scene): ReplaceableRoll[] =>
  listVolleys(scene)
    .filter((volley) => isMomentCurrent(scene, volley))
    .flatMap(({ id }) => [...(getSceneRecord(scene).dodges.get(id)?.values() ?? [])])
    .filter(({ volley, who, check }) => !isSuccess(check) && !findAppliedStep(scene, volley, who.token ?? ""))
    .map((roll) => ({ kind: "dodge", roll, hasFailed: true }));

export const listReplaceableRolls = (scene: Scene): ReplaceableRoll[] =>
  [listContestRolls, listGrenadeRolls, listBreachRolls, listActionRolls, listSaveRolls, listDodgeRolls].flatMap(
    (listRolls) => listRolls(scene),
  );
