// Everything that differs between Foundry v13 and v14.
import * as v from "valibot";
import type { Point } from "../geometry/plane.js";
import { Finite, Id, StoredSpot } from "../storage/values.js";

const isV14 = (): boolean => game.release.generation >= 14;

export const Spot = StoredSpot;
export type Spot = v.InferOutput<typeof Spot>;

/** The part of an update that removes `key`. */
export const deletion = (key: string): object => (isV14() ? { [key]: _del } : { [`-=${key}`]: null });

/** A Tile's `x` and `y`: its top left corner on v13, its centre on v14. */
export function tileOrigin({ x, y }: Point, width: number, height: number): Point {
  return isV14() ? { x, y } : { x: x - width / 2, y: y - height / 2 };
}

const ViewedLevel = v.object({ level: v.object({ id: Id, elevation: v.object({ bottom: v.unknown() }) }) });

/** A point of the viewed scene, on the level that is being viewed. */
export function viewedSpot({ x, y }: Point): Spot {
  if (!isV14() || !v.is(ViewedLevel, canvas)) return { x, y, elevation: 0 };
  const { id, elevation } = canvas.level;
  return { x, y, level: id, elevation: v.is(Finite, elevation.bottom) ? elevation.bottom : 0 };
}

/** Puts a new Region or Tile on these levels. */
export const onLevels = (levels: string[]): object => (isV14() && levels.length > 0 ? { levels } : {});

export const levelsOf = (placed: RegionDocument | WallDocument): string[] =>
  isV14() ? [...((Reflect.get(placed, "levels") as Iterable<string> | null) ?? [])] : [];

/** Whether a Region is on this level. One that names no level is on all, as everything is on v13. */
export function isOnLevel(region: RegionDocument, level: unknown): boolean {
  const levels = levelsOf(region);
  return levels.length === 0 || levels.some((id) => id === level);
}

/** The height of the lowest level that a Region names, or else 0. */
export function groundOf(region: RegionDocument): number {
  const bottoms = levelsOf(region).flatMap((id) => {
    const levels = Reflect.get(region.parent ?? {}, "levels") as Map<string, { elevation: { bottom: unknown } }>;
    const bottom = levels.get(id)?.elevation.bottom;
    return v.is(Finite, bottom) ? bottom : [];
  });
  return bottoms.length > 0 ? Math.min(...bottoms) : 0;
}

/** Where the token is once it has arrived: its own `level` lags during a move. */
export const levelOf = (token: TokenDocument): string | undefined =>
  isV14() ? (Reflect.get(token._source, "level") as string) : undefined;

/** Whether this user is looking at a level that the Region is on. */
export const isOnViewedLevel = (region: RegionDocument): boolean => isOnLevel(region, viewedSpot({ x: 0, y: 0 }).level);

/** Part of a new Scene's data. On v14 one that is made from code may otherwise have no level. */
export const withGroundLevel = (name: string): object =>
  isV14() ? { levels: [{ _id: "defaultLevel0000", name }] } : {};

/** Puts a new token on a level, as tall as it is wide. */
export const tokenVolume = (level: string | undefined, size: number): object =>
  isV14() ? { depth: size, ...(level && { level }) } : {};

const Owned = v.object({ ownership: v.record(v.string(), v.number()) });

/** On v14 players can draw Regions and put what they like in their flags. */
export function playersOwn(region: RegionDocument): boolean {
  if (!isV14() || !v.is(Owned, region)) return false;
  const { OWNER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
  return game.users.some((user) => !user.isGM && (region.ownership[user.id] ?? region.ownership.default) === OWNER);
}

/** A wall's "none" for sight, light and movement. The constants' names differ between generations; the value does not. */
export const UNRESTRICTED = 0;
