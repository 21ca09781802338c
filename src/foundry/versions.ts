// This file holds everything that differs between Foundry v13 and v14.
import * as v from "valibot";
import { findNearest, type Point } from "../geometry/plane.js";
import { Finite, Id, StoredSpot } from "../storage/values.js";

export const isV14 = (): boolean => game.release.generation >= 14;

export const Spot = StoredSpot;
export type Spot = v.InferOutput<typeof Spot>;

/** Returns the part of an update that removes these keys. */
export const buildKeyDeletion = (...keys: string[]): object =>
  Object.fromEntries(keys.map((key) => (isV14() ? [key, _del] : [`-=${key}`, null])));

/** Returns the name of the chat mode that this user has chosen, such as "blindroll" on v13 and "blind" on v14. */
export function readChatMode(): string {
  const settings: { get(scope: string, key: string): unknown } = game.settings;
  return String(settings.get("core", isV14() ? "messageMode" : "rollMode"));
}

/** Converts a Tile's centre to its `x` and `y`, which are its top left corner on v13 and its centre on v14. */
export function computeTileOrigin({ x, y }: Point, width: number, height: number): Point {
  return isV14() ? { x, y } : { x: x - width / 2, y: y - height / 2 };
}

const ViewedLevel = v.object({ level: v.object({ id: Id, elevation: v.object({ bottom: v.unknown() }) }) });

/** Converts a point of the viewed scene to a spot on the level that is being viewed. */
export function toViewedSpot({ x, y }: Point): Spot {
  if (!isV14() || !v.is(ViewedLevel, canvas)) return { x, y, elevation: 0 };
  const { id, elevation } = canvas.level;
  return { x, y, level: id, elevation: v.is(Finite, elevation.bottom) ? elevation.bottom : 0 };
}

/** Returns the data that puts a new Region or Tile on these levels. */
export const buildLevelsData = (levels: string[]): object => (isV14() && levels.length > 0 ? { levels } : {});

export const listLevelIds = (document: RegionDocument | WallDocument): string[] =>
  isV14() ? [...((Reflect.get(document, "levels") as Iterable<string> | null) ?? [])] : [];

/**
 * Returns true if the Region is on this level. A Region that names no level is on all of them, as everything is on v13.
 */
export function isOnLevel(region: RegionDocument, level: unknown): boolean {
  const levels = listLevelIds(region);
  return levels.length === 0 || levels.some((id) => id === level);
}

export function findLevelBottom(scene: Scene | null, level: string | undefined): number | undefined {
  if (!scene || !level) return undefined;
  const levels = Reflect.get(scene, "levels") as Map<string, { elevation: { bottom: unknown } }>;
  const bottom = levels.get(level)?.elevation.bottom;
  return v.is(Finite, bottom) ? bottom : undefined;
}

/** Returns the lowest of the levels that the Region names, with its bottom elevation. */
export function findLowestLevel(region: RegionDocument): { id: string; bottom: number } | undefined {
  const named = listLevelIds(region).flatMap((id) => {
    const bottom = findLevelBottom(region.parent, id);
    return bottom === undefined ? [] : { id, bottom };
  });
  return findNearest(named, ({ bottom }) => bottom);
}

/** Returns the bottom elevation of the lowest level that the Region names, or 0 if it names none. */
export const getGroundElevation = (region: RegionDocument): number => findLowestLevel(region)?.bottom ?? 0;

/** Returns the token's level once its move has ended. The token's own `level` lags behind during a move. */
export const findTokenLevel = (token: TokenDocument): string | undefined =>
  isV14() ? (Reflect.get(token._source, "level") as string) : undefined;

/** Returns true if this user is viewing a level that the Region is on. */
export const isOnViewedLevel = (region: RegionDocument): boolean =>
  isOnLevel(region, toViewedSpot({ x: 0, y: 0 }).level);

/**
 * Returns the data that gives a new Scene a ground level. On v14, a Scene created by code may otherwise have no level.
 */
export const buildGroundLevelData = (name: string): object =>
  isV14() ? { levels: [{ _id: "defaultLevel0000", name }] } : {};

/** Returns the data that puts a new token on a level, and makes it as tall as it is wide. */
export const buildTokenVolumeData = (level: string | undefined, size: number): object =>
  isV14() ? { depth: size, ...(level && { level }) } : {};

const WithOwnership = v.object({ ownership: v.record(v.string(), v.number()) });

/** Returns true if a player owns the Region. On v14, players can draw Regions and write anything into their flags. */
export function isRegionPlayerOwned(region: RegionDocument): boolean {
  if (!isV14() || !v.is(WithOwnership, region)) return false;
  const { OWNER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
  return game.users.some((user) => !user.isGM && (region.ownership[user.id] ?? region.ownership.default) === OWNER);
}

/**
 * This value is a wall's "none" for sight, light and movement. The names of Foundry's constants differ between v13 and
 * v14, but the value does not.
 */
export const UNRESTRICTED = 0;

/** Lists the documents that can be a spell's area: the scene's MeasuredTemplates on v13, and its Regions on v14. */
export const listAreas = (scene: Scene): (RegionDocument | MeasuredTemplateDocument)[] =>
  isV14() ? scene.regions.contents : scene.templates.contents;
