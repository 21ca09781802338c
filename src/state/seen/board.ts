// This file builds the board, which is a preparation as one viewer may know it. Hidden works and tokens are left out of
// the board and out of its totals.
import { LIMITS } from "../../rules/limits.js";
import type { Hand, Project } from "../../rules/preparation/roster.js";
import { hasAny, type Materials, shortfall, type Stores, together } from "../../rules/preparation/stores.js";
import { MATERIALS } from "../../rules/works/blueprint.js";
import { canBuildWith } from "../../rules/works/building.js";
import { blueprintOf } from "../../rules/works/plan.js";
import type { Store } from "../../storage/card-values.js";
import { assignmentKey, type Proposal } from "../../storage/preparation/fold.js";
import { type Progress, progressOf } from "../../storage/works/progress.js";
import { type Job, openJob } from "../../storage/works/record.js";
import { counting, system } from "../../systems/system.js";
import { type Character, characterOfActor, charactersOf, pcsOn } from "../characters.js";
import { isDefeated } from "../defeat.js";
import { jobKey, type Preparation, preparationOn, proposalsOn } from "../preparation/preparation.js";
import { hoursGiven, hoursSpent, storesLeft } from "../preparation/spending.js";
import { allowsRepeats, mayTestOn } from "../works/further-shifts.js";
import type { SeenWork } from "../works/work.js";
import { worksOf } from "../works/works.js";
import { seesToken } from "./tokens.js";
import { me, type Viewer } from "./viewer.js";
import { knows } from "./works.js";

export interface BoardBuilder {
  character: Character;
  /** The builder's hours are Infinity if there is no deadline. */
  hours: number;
  spent: number;
  /** `ownHours` is true if the GM set this builder's hours, and `enlisted` if the GM put the builder on the board. */
  ownHours: boolean;
  enlisted: boolean;
}

export interface BoardSite {
  work: SeenWork;
  job: Job;
  progress: Progress;
  /** The site would lack these materials once the sites before it have taken theirs. */
  short: Materials;
}

export interface Board {
  preparation: Preparation;
  builders: BoardBuilder[];
  /** The squad's works are listed in order of priority. */
  works: SeenWork[];
  sites: BoardSite[];
  stores: Store[];
  proposals: Proposal[];
}

/**
 * Lists the PCs, the characters that the GM has added, and anyone else who has spent hours. Defeated characters are
 * left out, because they no longer build.
 */
function buildersOf(preparation: Preparation, viewer: Viewer): BoardBuilder[] {
  const { scene, enlisted, allowed } = preparation;
  const spent = hoursSpent(preparation, viewer);
  const pcs = new Set(pcsOn(scene).map(({ key }) => key));
  const onMap = charactersOf(scene.tokens.contents.toSorted((a, b) => Number(a.hidden) - Number(b.hidden)));
  const offMap = [...spent.keys()]
    .filter((key) => onMap.every((character) => character.key !== key))
    .flatMap((key) => game.actors.find((actor) => actor.hasPlayerOwner && system.characterKey(actor) === key) ?? [])
    .map((actor) => characterOfActor(scene, actor));
  return [...onMap, ...offMap]
    .filter(({ key }) => pcs.has(key) || enlisted.has(key) || spent.has(key))
    .filter(({ token }) => !token || (seesToken(token, viewer) && !isDefeated(token)))
    .map((character) => ({
      character,
      hours: hoursGiven(preparation, character.key),
      spent: spent.get(character.key) ?? 0,
      ownHours: allowed.has(character.key),
      enlisted: enlisted.has(character.key),
    }));
}

function inOrderOfPriority({ scene, ranked }: Preparation, viewer: Viewer): SeenWork[] {
  const getRank = ({ id }: SeenWork): number => (ranked.includes(id) ? ranked.indexOf(id) : ranked.length);
  return worksOf(scene)
    .filter((work) => work.side === "pc" && knows(work, viewer))
    .sort((a, b) => getRank(a) - getRank(b));
}

function sitesAmong(works: SeenWork[], stores: Stores): BoardSite[] {
  const supplied: Materials[] = [];
  return works.flatMap((work) => {
    const job = openJob(work);
    if (!job) return [];
    const progress = progressOf(job, counting());
    const { materials } = progress.cost;
    const lacking = shortfall(together([...supplied, materials]), stores);
    if (!hasAny(lacking)) supplied.push(materials);
    return { work, job, progress, short: lacking };
  });
}

export function boardOf(scene: Scene, viewer = me()): Board | undefined {
  const preparation = preparationOn(scene);
  if (!preparation) return undefined;
  const works = inOrderOfPriority(preparation, viewer);
  const left = storesLeft(preparation, viewer);
  const sites = sitesAmong(works, left);
  const claimed = together(sites.map(({ progress }) => progress.cost.materials));
  return {
    preparation,
    builders: buildersOf(preparation, viewer),
    works,
    sites,
    stores: MATERIALS.flatMap((material) => {
      const count = left[material];
      return count === undefined ? [] : { material, left: count, claimed: claimed[material] };
    }),
    proposals: proposalsOn(scene),
  };
}

export const testsAt = ({ job }: BoardSite, builder: string): number =>
  job.tests.filter((test) => test.builder === builder).length;

/** Counts the shifts that a builder is assigned at a site and has yet to work. */
export function shiftsAt({ preparation }: Board, site: BoardSite, builder: string): number {
  const total = preparation.assigned.get(assignmentKey(jobKey(site.work, site.job), builder)) ?? 0;
  return Math.max(0, total - testsAt(site, builder));
}

/** Counts the further shifts that the rules let a builder work at a site, regardless of the builder's hours. */
export function mostShiftsAt({ work, job }: BoardSite, builder: string): number {
  if (!canBuildWith(blueprintOf(work.plan), work.tools)) return 0;
  return allowsRepeats(work) ? LIMITS.shifts : Number(mayTestOn(work, job, builder));
}

export const projectOf = ({ job, progress }: BoardSite, hands: Hand[]): Project => ({
  needed: progress.needed,
  tested: job.tests.length > 0,
  hours: progress.cost.hours,
  hands,
});
