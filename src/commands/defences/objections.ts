// This file says why a defence cannot be laid on a scene, for the command and for its preview.
import { isObjective } from "../../foundry/tokens.js";
import { LIMITS } from "../../rules/limits.js";
import { findInPlay } from "../../state/sitrep/in-play.js";
import { listZones } from "../../state/sitrep/zones.js";
import { listWorks } from "../../state/works/works.js";
import { type Defence, isDefenceEmpty, listDefenceZones } from "../../storage/defences/defence.js";
import { Refusal } from "../refusal.js";

export function whyNotLayDefence(scene: Scene, defence: Defence): Refusal | null {
  const inPlay = findInPlay(scene);
  const { works, objectives } = defence;
  if (isDefenceEmpty(defence)) return new Refusal("empty-defence");
  // A sitrep that is over is archived to make room, which only a defence with a sitrep or waves does.
  if (inPlay && (!inPlay.state.outcome || !(defence.sitrep ?? defence.waves[0]))) return new Refusal("already-started");
  if (listWorks(scene).length + works.length > LIMITS.worksPerScene)
    return new Refusal("too-many-works", { limit: LIMITS.worksPerScene });
  if (scene.tokens.filter(isObjective).length + objectives.length > LIMITS.objectives)
    return new Refusal("too-many-objectives", { limit: LIMITS.objectives });
  if (listZones(scene).length + listDefenceZones(defence).length > LIMITS.zones)
    return new Refusal("too-many-zones", { limit: LIMITS.zones });
  return null;
}
