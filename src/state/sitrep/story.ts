// This file counts what happened in a sitrep, for its debrief. It counts only what every player may know.
import { idOf } from "../../foundry/ids.js";
import { sum } from "../../rules/arithmetic.js";
import { groupBy } from "../../rules/group-by.js";
import type { Side } from "../../rules/sitrep/sides.js";
import type { Story } from "../../storage/card-values.js";
import type { SceneAtStart } from "../../storage/sitrep/entries.js";
import type { Shot } from "../../storage/volleys.js";
import { isCoverArmour } from "../../systems/system.js";
import { isDown, isOnField } from "../characters/in-fight.js";
import { isEnemyFighter } from "../characters/sides.js";
import { listVolleys } from "../fighting/volleys.js";
import { isPublicWork, isSecretHit } from "../seen/works.js";
import { listBreakables } from "../siege/breakables.js";
import type { Work } from "../works/work.js";
import { listWorks } from "../works/works.js";
import { listWaveEnemyIds } from "./automatic-events.js";
import type { Sitrep, SitrepInPlay } from "./sitrep.js";

const listEnemies = (scene: Scene): TokenDocument[] => scene.tokens.filter(isEnemyFighter);

const listFallenKeys = (work: Work): string[] => listBreakables(work).flatMap(({ key, hp }) => (hp === 0 ? key : []));

export function recordSceneAtStart(scene: Scene): SceneAtStart {
  const enemies = listEnemies(scene);
  return {
    enemies: enemies.filter(isOnField).map(idOf),
    fallenEnemies: enemies.filter(isDown).map(idOf),
    works: listWorks(scene)
      .filter(({ hits, actions, breaches }) => hits.length + actions.length + breaches.length > 0)
      .map((work) => ({ opened: work.opened, seq: work.journal.seq, fallen: listFallenKeys(work) })),
  };
}

/** Ruling: an enemy's token that was deleted during the fight counts as down, because many GMs delete the dead. */
function countEnemiesDown({ scene, waves }: Sitrep, { enemies, fallenEnemies }: SceneAtStart): number {
  const alreadyDown = new Set(fallenEnemies);
  const deleted = new Set([...enemies, ...listWaveEnemyIds(waves)].filter((id) => !scene.tokens.has(id)));
  return (
    deleted.size +
    listEnemies(scene).filter((token) => !token.hidden && isDown(token) && !alreadyDown.has(idOf(token))).length
  );
}

type WorkAtStart = SceneAtStart["works"][number];

/** A section that fell counts once, even if it has been mended since. */
function countSectionsFallen(work: Work, { seq, fallen }: WorkAtStart): number {
  const struckDown = new Set(
    work.actions.flatMap((action) =>
      action.seq > seq && action.type !== "mend" && action.hpLeft === 0 && "target" in action ? action.target : [],
    ),
  );
  return listBreakables(work).filter(
    ({ key, hp, isSecret }) => !isSecret && (struckDown.has(key) || (hp === 0 && !fallen.includes(key))),
  ).length;
}

/** A volley's hits are counted from the volley, because only some of them are copied to the work. */
function sumWorkMerits(work: Work, { seq }: WorkAtStart, shots: Shot[]): Story["works"][number] {
  const hits = work.hits.filter((hit) => hit.seq > seq && !hit.source && !isSecretHit(hit.who, work));
  const stopped = sum([...hits, ...shots.flatMap(({ damage }) => damage ?? [])].map(({ result }) => result.stopped));
  return {
    name: work.name,
    stopped: isCoverArmour() ? stopped : 0,
    turned: shots.filter(({ isTurned }) => isTurned).length,
  };
}

/** Returns undefined for a run that an earlier release started, which has no record of how the scene then was. */
export function buildStory({ sitrep, run }: SitrepInPlay): Story | undefined {
  const { scene, waves } = sitrep;
  const { atStart } = run;
  if (!atStart) return undefined;

  const publicShots = listVolleys(scene)
    .filter(({ during }) => during?.run === run.id)
    .flatMap(({ targets }) => targets.flatMap(({ seenBy, shots }) => (seenBy === "all" ? shots : [])));
  const shotsByWork = groupBy(publicShots, ({ slot }) => slot?.opened);
  const findStart = ({ opened }: Work): WorkAtStart =>
    atStart.works.find((work) => work.opened === opened) ?? { opened, seq: 0, fallen: [] };
  const countFallen = (side: Side): number =>
    sum(listWorks(scene).map((work) => (work.side === side ? countSectionsFallen(work, findStart(work)) : 0)));
  return {
    waves: waves.filter((wave) => listWaveEnemyIds([wave]).length > 0).length,
    enemiesDown: countEnemiesDown(sitrep, atStart),
    sectionsLost: countFallen("pc"),
    sectionsBroken: countFallen("npc"),
    works: listWorks(scene)
      .filter(isPublicWork)
      .map((work) => sumWorkMerits(work, findStart(work), shotsByWork.get(work.opened) ?? []))
      .filter(({ stopped, turned }) => stopped + turned > 0),
  };
}
