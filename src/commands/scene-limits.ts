// These functions say why a scene has no room for more works, objectives or zones.
import { isObjective } from "../foundry/tokens.js";
import { LIMITS } from "../rules/limits.js";
import { listZones } from "../state/sitrep/zones.js";
import { listWorks } from "../state/works/works.js";
import { Refusal, type RefusalCode } from "./refusal.js";

/** A scene can be over a limit already, because the GM can copy documents. Adding nothing to it is still allowed. */
const whyNoRoom = (code: RefusalCode, limit: number, existing: number, added: number): Refusal | null =>
  added > 0 && existing + added > limit ? new Refusal(code, { limit }) : null;

export const whyNoRoomForWorks = (scene: Scene, added: number): Refusal | null =>
  whyNoRoom("too-many-works", LIMITS.worksPerScene, listWorks(scene).length, added);

export const whyNoRoomForObjectives = (scene: Scene, added: number): Refusal | null =>
  whyNoRoom("too-many-objectives", LIMITS.objectives, scene.tokens.filter(isObjective).length, added);

export const whyNoRoomForZones = (scene: Scene, added: number): Refusal | null =>
  whyNoRoom("too-many-zones", LIMITS.zones, listZones(scene).length, added);
