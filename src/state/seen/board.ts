// This file builds the board, which is a preparation as one viewer may know it. Hidden works and tokens are left out of
// the board and out of its totals.
import { isStandIn } from "../../foundry/tokens.js";
import { groupBy, type NonEmpty } from "../../rules/group-by.js";
import { LIMITS } from "../../rules/limits.js";
import type { Hand, Project } from "../../rules/preparation/roster.js";
import { computeShortfall, type Stores } from "../../rules/preparation/stores.js";
import { canBuildWith } from "../../rules/works/building.js";
import {
  countMaterial,
  hasAnyMaterial,
  listMaterialsIn,
  type Materials,
  sortMaterials,
  sumMaterials,
} from "../../rules/works/materials.js";
import { getBlueprint } from "../../rules/works/plan.js";
import { quotePlan } from "../../rules/works/quote.js";
import type { Store } from "../../storage/card-values.js";
import { getAssignmentKey, type Proposal } from "../../storage/preparation/fold.js";
import { getJobProgress, type Progress } from "../../storage/works/progress.js";
import { findLatestJob, findOpenJob, type Job } from "../../storage/works/record.js";
import { getWorldCounting, system } from "../../systems/system.js";
import { type Character, getActorCharacter, listCharacters, listPcs } from "../characters/identity.js";
import { isDefeated } from "../characters/in-fight.js";
import { listLibraryMaterials } from "../library/library.js";
import {
  findPreparation,
  getJobKey,
  listOpenProposals,
  type Preparation,
  sortByPriority,
} from "../preparation/preparation.js";
import { computeHoursSpent, computeStoresLeft, getHoursGiven, isSinceSetting } from "../preparation/spending.js";
import { allowsRepeats, mayTestOn } from "../works/further-shifts.js";
import type { SeenWork } from "../works/work.js";
import { listWorks } from "../works/works.js";
import { seesToken } from "./tokens.js";
import { getCurrentViewer, type Viewer } from "./viewer.js";
import { knowsWork } from "./works.js";

export interface BoardBuilder {
  character: Character;
  /** Builders with the same `crew` share a column. */
  crew: string;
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

/** Builders who share an actor are a crew, unless the GM has grouped them otherwise. */
export function getCrewId({ crews }: Preparation, { key, token }: Character): string {
  const sharedActor = token && !token.actorLink && !isStandIn(token.actor) && token.actorId;
  return crews.get(key) ?? (sharedActor ? `actor-${sharedActor}` : key);
}

/**
 * Lists the PCs, the characters that the GM has added, and anyone else who has spent hours. Defeated characters are
 * left out, because they no longer build.
 */
function listBoardBuilders(preparation: Preparation, viewer: Viewer): BoardBuilder[] {
  const { scene, enlisted, allowed } = preparation;
  const spent = computeHoursSpent(preparation, viewer);
  const pcs = new Set(listPcs(scene).map(({ key }) => key));
  const onMap = listCharacters(scene.tokens.contents.toSorted((a, b) => Number(a.hidden) - Number(b.hidden)));
  const offMap = [...spent.keys()]
    .filter((key) => onMap.every((character) => character.key !== key))
    .flatMap((key) => game.actors.find((actor) => actor.hasPlayerOwner && system.characterKey(actor) === key) ?? [])
    .map((actor) => getActorCharacter(scene, actor));
  return [...onMap, ...offMap]
    .filter(({ key }) => pcs.has(key) || enlisted.has(key) || spent.has(key))
    .filter(({ token }) => !token || (seesToken(token, viewer) && !isDefeated(token)))
    .slice(0, LIMITS.builders)
    .map((character) => ({
      character,
      crew: getCrewId(preparation, character),
      hours: getHoursGiven(preparation, character.key),
      spent: spent.get(character.key) ?? 0,
      ownHours: allowed.has(character.key),
      enlisted: enlisted.has(character.key),
    }));
}

function buildBoardSites(works: SeenWork[], stores: Stores): BoardSite[] {
  const supplied: Materials[] = [];
  return works.flatMap((work) => {
    const job = findOpenJob(work);
    if (!job) return [];
    const progress = getJobProgress(job, getWorldCounting());
    const { materials } = progress.cost;
    const lacking = computeShortfall(sumMaterials([...supplied, materials]), stores);
    if (!hasAnyMaterial(lacking)) supplied.push(materials);
    return { work, job, progress, short: lacking };
  });
}

export function buildBoard(scene: Scene, viewer = getCurrentViewer()): Board | undefined {
  const preparation = findPreparation(scene);
  if (!preparation) return undefined;
  const squadWorks = listWorks(scene).filter((work) => work.side === "pc" && knowsWork(work, viewer));
  const works = sortByPriority(squadWorks, preparation.ranked);
  const left = computeStoresLeft(preparation, viewer);
  const sites = buildBoardSites(works, left);
  const claimed = sumMaterials(sites.map(({ progress }) => progress.cost.materials));
  return {
    preparation,
    builders: listBoardBuilders(preparation, viewer),
    works,
    sites,
    stores: sortMaterials(Object.keys(left)).map((material) => ({
      material,
      left: countMaterial(left, material),
      claimed: countMaterial(claimed, material),
    })),
    proposals: listOpenProposals(scene),
  };
}

export const countTestsAt = ({ job }: BoardSite, builder: string): number =>
  job.tests.filter((test) => test.builder === builder).length;

/** Counts the shifts that a builder is assigned at a site and has yet to work. */
export function countShiftsLeft({ preparation }: Board, site: BoardSite, builder: string): number {
  const total = preparation.assigned.get(getAssignmentKey(getJobKey(site.work, site.job), builder)) ?? 0;
  return Math.max(0, total - countTestsAt(site, builder));
}

/** Counts the further shifts that the rules let a builder work at a site, regardless of the builder's hours. */
export function countAllowedShifts({ work, job }: BoardSite, builder: string): number {
  if (!canBuildWith(getBlueprint(work.plan), work.tools)) return 0;
  return allowsRepeats(work) ? LIMITS.shifts : Number(mayTestOn(work, job, builder));
}

export const buildRosterProject = ({ job, progress }: BoardSite, hands: Hand[]): Project => ({
  needed: progress.needed,
  tested: job.tests.length > 0,
  hours: progress.cost.hours,
  materials: progress.cost.materials,
  hands,
});

/** Lists the board's crews, each with its members. A builder who is in no crew is the only member of one. */
export const listCrews = ({ builders }: Board): NonEmpty<BoardBuilder>[] => [
  ...groupBy(builders, ({ crew }) => crew).values(),
];

/**
 * Returns the id of the preparation's setting under which the work's latest job was finished, or undefined if it was
 * not finished in a preparation.
 */
export const findFinishingPreparation = (work: SeenWork): string | undefined => findLatestJob(work)?.finish?.prepared;

/** Lists the works that are being built, and those that were finished during this preparation. */
export const listWorksOfPreparation = ({ preparation, works }: Board): SeenWork[] =>
  works.filter(
    (work) => findOpenJob(work) ?? isSinceSetting(preparation, preparation.id, findFinishingPreparation(work)),
  );

/** Lists the materials that have a limit, and those that the squad's works and the players' proposals are made of. */
export function listMaterialsInUse(scene: Scene): string[] {
  const squadWorks = listWorks(scene).filter((work) => work.side === "pc" && knowsWork(work));
  const tables = [...squadWorks, ...listOpenProposals(scene)].map(({ plan }) => quotePlan(plan).materials);
  return sortMaterials([...(findPreparation(scene)?.stores.keys() ?? []), ...listMaterialsIn(...tables)]);
}

/** Lists every material that can be put in store: those in use, the shipped ones, and those of the GM's blueprints. */
export const listKnownMaterials = (scene: Scene): string[] =>
  sortMaterials([...listMaterialsInUse(scene), ...listLibraryMaterials()]);
