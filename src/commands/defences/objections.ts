// This file says why a defence cannot be laid on a scene, for the command and for its preview.
import { findInPlay } from "../../state/sitrep/in-play.js";
import { type Defence, isDefenceEmpty, listDefenceZones } from "../../storage/defences/defence.js";
import { Refusal } from "../refusal.js";
import { whyNoRoomForObjectives, whyNoRoomForWorks, whyNoRoomForZones } from "../scene-limits.js";

export function whyNotLayDefence(scene: Scene, defence: Defence): Refusal | null {
  const inPlay = findInPlay(scene);
  const { works, objectives } = defence;
  if (isDefenceEmpty(defence)) return new Refusal("empty-defence");
  // A sitrep that is over is archived to make room, which only a defence with a sitrep or waves does.
  if (inPlay && (!inPlay.state.outcome || !(defence.sitrep ?? defence.waves[0]))) return new Refusal("already-started");
  return (
    whyNoRoomForWorks(scene, works.length) ??
    whyNoRoomForObjectives(scene, objectives.length) ??
    whyNoRoomForZones(scene, listDefenceZones(defence).length)
  );
}
