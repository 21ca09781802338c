// This file takes and reads the snapshot of how a scene was prepared.
import * as v from "valibot";
import { readFlag } from "../../foundry/flags.js";
import type { Defence } from "../../storage/defences/defence.js";
import { type SetUp, Snapshot } from "../../storage/defences/snapshot.js";
import { LATEST_FORMAT } from "../../storage/migrations/formats.js";
import { derived } from "../derived.js";
import { getSceneRecord } from "../scene-journal.js";
import type { Sitrep } from "../sitrep/sitrep.js";
import { findCurrentSitrep, listSitreps } from "../sitrep/sitreps.js";
import { readDefence } from "./read-defence.js";
import { readSetUp } from "./set-up.js";

function describeSceneShape({ dimensions, grid }: Scene): string {
  const { sceneX, sceneY, sceneWidth, sceneHeight } = dimensions;
  return [sceneX, sceneY, sceneWidth, sceneHeight, grid.size, grid.type].join();
}

/** Returns the value of the flag `snapshot` for a sitrep that is about to start. */
export function takeSnapshot({ id, scene }: Sitrep): string {
  const snapshot: Snapshot = {
    format: LATEST_FORMAT,
    sitrep: id,
    setUpCount: getSceneRecord(scene).setUpCount,
    sceneShape: describeSceneShape(scene),
    setUp: readSetUp(scene),
    defence: readDefence(scene),
  };
  return JSON.stringify(snapshot);
}

const parseSnapshot = derived(
  (scene: Scene) => [readFlag(scene, "snapshot")],
  (scene): Snapshot | undefined => {
    const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), Snapshot), readFlag(scene, "snapshot"));
    return parsed.success ? parsed.output : undefined;
  },
);

/**
 * A snapshot stops counting when the GM is preparing again: its sitrep has been restarted, a defence has been laid, or
 * the scene has been put back.
 */
function findSnapshot(scene: Scene): Snapshot | undefined {
  const snapshot = parseSnapshot(scene);
  const isCurrent = snapshot?.setUpCount === getSceneRecord(scene).setUpCount;
  return isCurrent && listSitreps(scene).some(({ id, run }) => id === snapshot.sitrep && run) ? snapshot : undefined;
}

/** Returns the defence that is being prepared on the scene or, once its sitrep has started, as it was prepared. */
export function getSceneDefence(scene: Scene): Defence {
  const snapshot = findSnapshot(scene);
  return snapshot && snapshot.sitrep === findCurrentSitrep(scene)?.id
    ? structuredClone(snapshot.defence)
    : readDefence(scene);
}

/** Returns the set-up from when the last sitrep started, unless the scene's size or grid has changed since. */
export function findSetUpAtStart(scene: Scene): SetUp | undefined {
  const snapshot = findSnapshot(scene);
  return snapshot?.sceneShape === describeSceneShape(scene) ? snapshot.setUp : undefined;
}
