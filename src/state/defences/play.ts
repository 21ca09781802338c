// This file finds the signs that a scene has been played.
import { isCombatOf } from "../../foundry/combats.js";
import { readRawFlags } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { isPlayerOwned } from "../../foundry/ownership.js";
import { listTokensById } from "../../foundry/tokens.js";
import { sum } from "../../rules/arithmetic.js";
import type { SetUp } from "../../storage/defences/snapshot.js";
import type { LaidDefence } from "../../storage/scene-record.js";
import { findPreparation } from "../preparation/preparation.js";
import { computeHoursSpent } from "../preparation/spending.js";
import { getSceneRecord } from "../scene-journal.js";
import { findInPlay } from "../sitrep/in-play.js";
import { listGeneratedPieces } from "../sitrep/objectives.js";
import type { Zone } from "../sitrep/sitrep.js";
import { findCurrentSitrep, listSitreps } from "../sitrep/sitreps.js";
import { listMadeTokens } from "../sitrep/waves.js";
import { listZones } from "../sitrep/zones.js";
import type { Work } from "../works/work.js";
import { listWorks } from "../works/works.js";
import { listPlayedRolls } from "./prepared-works.js";
import { readSetUp } from "./set-up.js";
import { findSetUpAtStart } from "./snapshot.js";

const wasFoughtAt = ({ hits, actions, breaches, hazards }: Work): boolean =>
  hits.length + actions.length + breaches.length > 0 || [...hazards.values()].some(({ state }) => state !== "set");

const hasPlay = (work: Work): boolean => listPlayedRolls(work).length > 0 || wasFoughtAt(work);

export const hasBeenPlayed = (scene: Scene): boolean =>
  !!findInPlay(scene) ||
  !!findPreparation(scene)?.attacked ||
  listWorks(scene).some(hasPlay) ||
  !!findSetUpAtStart(scene);

/** Lists the combats that have begun on this scene and have no combatant on another. */
const listFoughtCombats = (scene: Scene): Combat[] =>
  game.combats.filter(
    (combat) =>
      combat.started &&
      isCombatOf(scene, combat) &&
      combat.combatants.contents.every(({ sceneId }) => !sceneId || sceneId === scene.id),
  );

/** A reset lists the changes that "Play it again" would make to a scene. */
export interface Reset {
  setUp: SetUp;
  /** This is true if the set-up is from when the last sitrep started, and so knows the tokens as they were then. */
  isFromSnapshot: boolean;
  rolls: number;
  /** These works, zones and tokens came after the set-up. */
  addedWorks: Work[];
  addedZones: Zone[];
  addedTokens: TokenDocument[];
  combats: Combat[];
}

/** Ruling: a token that the GM has added by hand stays. */
export function planReset(scene: Scene): Reset {
  const atStart = findSetUpAtStart(scene);
  const setUp = atStart ?? readSetUp(scene);
  const regions = new Map(setUp.regions.map((region) => [region.data._id, region]));
  const tokenIds = new Set(setUp.tokens.map(({ _id }) => _id));
  const sitreps = atStart ? listSitreps(scene) : [findCurrentSitrep(scene) ?? []].flat();
  const made = [
    ...sitreps.flatMap(({ waves }) => waves).flatMap((wave) => listMadeTokens(scene, wave)),
    ...listTokensById(scene, listGeneratedPieces(scene).markers),
  ];
  return {
    setUp,
    isFromSnapshot: !!atStart,
    rolls: listWorks(scene).flatMap(listPlayedRolls).length,
    addedWorks: listWorks(scene).filter(({ id }) => !regions.get(id)?.work),
    addedZones: listZones(scene).filter(({ id }) => !readRawFlags(regions.get(id)?.data ?? {}).role),
    addedTokens: made.filter((token) => !tokenIds.has(idOf(token)) && !isPlayerOwned(token)),
    combats: listFoughtCombats(scene),
  };
}

/** Returns the defence that was laid last, for as long as nobody has begun to play it. */
export function findUndoableDefence(scene: Scene): LaidDefence | undefined {
  const laid = getSceneRecord(scene).laidDefence;
  if (!laid) return undefined;
  const sitrep = listSitreps(scene).find(({ id }) => id === laid.id);
  const preparation = findPreparation(scene);
  const setsPreparation = !!preparation?.settings.includes(laid.id);
  const hasPreparationMovedOn =
    !!preparation &&
    (preparation.id !== laid.id || preparation.attacked || computeHoursSpent(preparation, { isGM: true }).size > 0);
  const isPlayed =
    !!sitrep?.run ||
    !!sitrep?.archived ||
    (setsPreparation && hasPreparationMovedOn) ||
    listWorks(scene).some((work) => laid.regions.includes(work.id) && hasPlay(work));
  return isPlayed ? undefined : laid;
}

/** Returns whether the GM has changed a defence's sitrep, works, hours or stores since it was laid. */
export function hasChangedSinceLaid(scene: Scene, laid: LaidDefence): boolean {
  const sitrep = listSitreps(scene).find(({ id }) => id === laid.id);
  const journals = [...listWorks(scene).filter(({ id }) => laid.regions.includes(id)), ...(sitrep ? [sitrep] : [])];
  const settings = findPreparation(scene)?.settings ?? [];
  const hasLaterSetting = settings.includes(laid.id) && settings.at(-1) !== laid.id;
  return hasLaterSetting || sum(journals.map(({ journal }) => journal.entries.length)) !== laid.entryCount;
}
