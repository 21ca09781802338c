// Comparing a scene's map and cards with its journals is the slowest part of loading it. So once upkeep has nothing
// left to do, the GM's browser stores a fingerprint of the scene. A later load that finds the same one skips the check.
import { readRawFlags } from "../foundry/flags.js";
import { computeStableId, idOf } from "../foundry/ids.js";
import { MODULE_ID } from "../foundry/module.js";
import { readRulings, readSetting } from "../foundry/settings.js";
import { listLevelIds } from "../foundry/versions.js";
import { isRecord } from "../rules/checked/input.js";
import { listTokensNear } from "../state/nearby.js";
import { readStoredPreparation } from "../state/preparation/preparation.js";
import { readSceneJournal } from "../state/scene-journal.js";
import { seesScene } from "../state/seen/scenes.js";
import { findInPlay } from "../state/sitrep/in-play.js";
import { listSitreps } from "../state/sitrep/sitreps.js";
import { isGrounded } from "../state/works/presence.js";
import type { Work } from "../state/works/work.js";
import { listWorks } from "../state/works/works.js";
import type { Journal } from "../storage/journal.js";
import { readPath } from "../systems/untyped.js";

/** A scene has this in place of a fingerprint while its upkeep may be unfinished. */
const UNCHECKED = "";

const readLastChecks = (): Record<string, string> => game.settings.get(MODULE_ID, "lastChecks");

function storeLastCheck(scene: Scene, fingerprint: string): void {
  const checks = readLastChecks();
  if (checks[idOf(scene)] !== fingerprint)
    void game.settings.set(MODULE_ID, "lastChecks", { ...checks, [idOf(scene)]: fingerprint });
}

/** A journal is only ever added to, or has an entry withdrawn, so these two numbers tell its versions apart. */
const describeJournal = (journal: Journal<unknown> | null | undefined): unknown => [
  journal?.seq,
  journal?.entries.length,
];

const describeWorld = (): unknown[] => [
  [game.modules.get(MODULE_ID)?.version, game.version, game.system.version, game.i18n.lang],
  [readRulings(), ...(["dice", "dc", "counting", "furtherShifts"] as const).map(readSetting)],
];

const describeWork = (work: Work): unknown[] => [
  [work.id, describeJournal(work.journal), work.regions.map(listLevelIds), readRawFlags(work.region).places],
  listTokensNear(work).map((token) => [
    token._source.x,
    token._source.y,
    token._source.elevation,
    readRawFlags(token).entered,
    isGrounded(token),
  ]),
];

const describeMap = (scene: Scene): unknown[] => [
  [scene.grid.type, scene.grid.size, scene.dimensions.sceneX, scene.dimensions.sceneY],
  scene.regions.map(({ _source, behaviors }) => [
    _source._id,
    _source.name,
    _source.shapes,
    _source.elevation,
    behaviors.size,
  ]),
  listWorks(scene).map(describeWork),
  scene.tiles.map(({ _source }) => [_source._id, _source.x, _source.y, _source.sort]),
  scene.walls.map(({ _source }) => [_source._id, _source.c, _source.door, _source.ds, _source.sight, _source.move]),
];

/** The flags are not validated here, because a world can have thousands of cards. */
const listCardDigests = ({ id }: Scene): unknown[] =>
  game.messages.contents.flatMap((message) => {
    const { card } = readRawFlags(message);
    return isRecord(card) && card.scene === id ? card.digest : [];
  });

/** A card names tokens, and its audience depends on who owns them and who can view the scene. */
const describeCards = (scene: Scene): unknown[] => [
  [
    ...listSitreps(scene).map(({ journal }) => journal),
    readSceneJournal(scene),
    readStoredPreparation(scene)?.journal,
  ].map(describeJournal),
  [findInPlay(scene)?.round, !!findInPlay(scene)?.combat, scene.active],
  game.users.map((user) => [user.id, user.isGM, seesScene(scene, user)]),
  scene.tokens.map(({ _source }) => [
    _source._id,
    _source.name,
    _source.hidden,
    _source.actorId,
    readPath(_source, "delta.ownership"),
  ]),
  [...new Set(scene.tokens.map(({ actorId }) => actorId))].map((id) => game.actors.get(id ?? "")?.ownership),
  listCardDigests(scene),
];

const computeFingerprint = (scene: Scene): string =>
  computeStableId(JSON.stringify([describeWorld(), describeMap(scene), describeCards(scene)]));

export function isUnchangedSinceLastCheck(scene: Scene): boolean {
  const fingerprint = readLastChecks()[idOf(scene)];
  return !!fingerprint && fingerprint === computeFingerprint(scene);
}

/** A check is recorded once its scene has had no upkeep for this long, so that a burst of changes is recorded once. */
const QUIET_MS = 5000;
/**
 * A scene is in this map while its timer runs, and the value says whether it has had upkeep since the timer was set.
 * Setting the timer afresh each time would slow every move into a work.
 */
const hasHadUpkeep = new WeakMap<Scene, boolean>();

/** Marks a scene as unchecked now, and records its fingerprint once it is quiet, provided that its upkeep is done. */
export function recordCheckWhenQuiet(scene: Scene, isUpkeepDone: () => boolean): void {
  function recordIfQuiet(): void {
    if (hasHadUpkeep.get(scene)) {
      hasHadUpkeep.set(scene, false);
      setTimeout(recordIfQuiet, QUIET_MS);
      return;
    }
    hasHadUpkeep.delete(scene);
    if (isUpkeepDone()) storeLastCheck(scene, computeFingerprint(scene));
  }
  const isWaiting = hasHadUpkeep.has(scene);
  hasHadUpkeep.set(scene, isWaiting);
  if (isWaiting) return;
  storeLastCheck(scene, UNCHECKED);
  setTimeout(recordIfQuiet, QUIET_MS);
}

/** Lists the scenes whose upkeep this browser may have left unfinished when it closed. */
export const listUncheckedSceneIds = (): string[] =>
  Object.entries(readLastChecks()).flatMap(([id, fingerprint]) => (fingerprint === UNCHECKED ? id : []));

export function forgetLastCheck(scene: Scene): void {
  const others = Object.entries(readLastChecks()).filter(([id]) => id !== scene.id);
  void game.settings.set(MODULE_ID, "lastChecks", Object.fromEntries(others));
}
