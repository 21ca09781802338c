// This file describes sections, barricades and wire in words, for both cards and pages.
import {
  ADJACENT_DISTANCE,
  getBodyAtPoint,
  getTokenBody,
  getTokenCentre,
  measureSpacesBetween,
} from "../../foundry/grid.js";
import { t, tn } from "../../foundry/i18n.js";
import { isSamePoint, measureBearing, type Point } from "../../geometry/plane.js";
import type { SeenBlow } from "../../state/seen/siege-report.js";
import type { BreakableTarget, SeenBreakable } from "../../state/seen/siege.js";
import { toRulebookDistance } from "../fighting/distances.js";

const COMPASS = ["east", "southEast", "south", "southWest", "west", "northWest", "north", "northEast"] as const;

export const formatDirection = (degrees: number): string =>
  t(`Siege.direction.${COMPASS[Math.round(degrees / 45) % 8] ?? "east"}`);

/** Says where a point lies from a token, with its distance unless it is next to the token. */
export function describePlaceFrom(scene: Scene, token: TokenDocument, point: Point): string {
  const centre = getTokenCentre(scene, token);
  if (isSamePoint(centre, point)) return t("Siege.here");
  const direction = formatDirection(measureBearing(centre, point));
  const spaces = measureSpacesBetween(scene, getTokenBody(scene, token), getBodyAtPoint(scene, point));
  return spaces <= ADJACENT_DISTANCE
    ? direction
    : tn("Siege.away", toRulebookDistance(Math.round(spaces)), { direction });
}

export function describeSoundness({ known, soundness }: SeenBreakable): string {
  if (!known || soundness === "fallen") return t(`Siege.soundness.${soundness}`);
  return t("Siege.hp", { hp: known.hp, maxHp: known.maxHp });
}

/** A section is given its work's name if the user knows the work. */
const getTargetName = ({ kind, known }: SeenBreakable): string =>
  kind === "section" && known ? known.workName : t(`Siege.kind.${kind}`);

export const describeTarget = (scene: Scene, token: TokenDocument, target: BreakableTarget): string =>
  t("Siege.target", {
    name: getTargetName(target),
    place: describePlaceFrom(scene, token, target.at),
    soundness: describeSoundness(target),
  });

/** Describes a breakable by its place in its work's own list. */
export const describeNumberedTarget = (target: BreakableTarget): string =>
  t("Siege.numbered", {
    kind: t(`Siege.kind.${target.kind}`),
    number: target.number,
    soundness: describeSoundness(target),
  });

type BlowFigures = Pick<SeenBlow, "outcome" | "lost"> & { target: Omit<SeenBreakable, "soundness"> };

/** Says what a blow did, to each of `count` targets. Only a viewer who knows the work is given its figures. */
export function describeBlow({ target: { kind, known }, outcome, lost }: BlowFigures, count = 1): string {
  const sentence = tn(`Siege.outcome.${kind}.${outcome}`, count);
  return known ? tn("Siege.withFigures", count, { ...known, outcome: sentence, lost }) : sentence;
}
