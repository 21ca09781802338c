// These checks build and use works, through the commands that the windows send.
import { send } from "../../commands/transport/send.js";
import { buildFlagData, readRawFlags } from "../../foundry/flags.js";
import { idOf } from "../../foundry/ids.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { WIRE_MOVEMENT_COST } from "../../rules/works/addons.js";
import { findCover } from "../../state/works/cover.js";
import type { Work } from "../../state/works/work.js";
import { findWork } from "../../state/works/works.js";
import { getJobProgress } from "../../storage/works/progress.js";
import { hasOwnTerrainCost, listSystemMovementActions } from "../../sync/works/wire.js";
import { getWorldCounting, system } from "../../systems/system.js";
import { getTotalsFlagName } from "../../systems/typed-totals.js";
import { readPath } from "../../systems/untyped.js";
import { expect, expectSoon, requireValue } from "../expect.js";
import type { Checks } from "../fixture.js";
import {
  addRegion,
  addToken,
  addWall,
  addWork,
  buildRectangleData,
  getCellCentre,
  getCellCorner,
  getCellSpot,
  queryCards,
  walkToken,
} from "../pieces.js";

const BUILDING = { cover: 10, capacity: 4 };

/** This roll is enough to finish a foxhole, however Degrees of Success are counted. */
const GOOD_ROLL = { dice: "d100", roll: 11, target: 61, bonus: 0 } as const;

export const worksChecks: Checks = {
  async building(fixture) {
    const scene = await fixture.createScene();
    const token = idOf(await addToken(scene, 1, 1));
    const work = await addWork(scene, { blueprint: "foxhole" }, 4, 4, { finished: false });
    const requireFoxhole = (): Work => requireValue("work", findWork(scene, work));
    const read = (): Record<string, unknown> => ({
      tiles: scene.tiles.map(({ texture }) => /foxhole-(\w+)/.exec(texture.src ?? "")?.[1]),
      cards: queryCards(scene, ".dig-in-work-card").length,
      builders: queryCards(scene, ".dig-in-builder").length,
    });
    await expectSoon(read, { tiles: ["site"], cards: 1, builders: 0 });

    const commandId = foundry.utils.randomID();
    const contribute = (): Promise<string> =>
      send(scene, "contribute", { work, token, skill: "athletics", check: GOOD_ROLL }, commandId);
    await Promise.all([contribute(), contribute()]);
    const { tests, canFinish } = getJobProgress(requireValue("job", requireFoxhole().jobs[0]), getWorldCounting());
    expect({ tests: tests.length, canFinish }, { tests: 1, canFinish: true });
    await expectSoon(read, { tiles: ["site"], cards: 1, builders: 1 });

    await send(scene, "finishWork", { work });
    await expectSoon(read, { tiles: ["finished"], cards: 1, builders: 1 });
    await send(scene, "demolishWork", { work });
    await expectSoon(() => ({ tiles: scene.tiles.size, regions: scene.regions.size }), { tiles: 0, regions: 0 });
  },

  async cover(fixture) {
    const scene = await fixture.viewSharedScene();
    const work = await addWork(scene, { blueprint: "foxhole", addons: { concealment: true } }, 4, 4);
    const first = await addToken(scene, 3, 4);
    const second = await addToken(scene, 5, 4);
    const read = (): Record<string, unknown> => ({
      cover: [first, second].map((token) => findCover(token)?.cover ?? 0),
      badges: [first, second].map(
        (token) => !!document.querySelector(`[data-token="${idOf(token)}"] .dig-in-badge:not(.dig-in-queued)`),
      ),
      stored: (readRawFlags(scene.regions.get(work) ?? {}).places as unknown[] | undefined)?.length ?? 0,
    });
    await expectSoon(read, { cover: [0, 0], badges: [false, false], stored: 0 });
    await walkToken(first, 4, 4);
    await expectSoon(read, { cover: [8, 0], badges: [true, false], stored: 1 });
    await walkToken(first, 3, 4);
    await walkToken(second, 4, 4);
    await expectSoon(read, { cover: [0, 8], badges: [false, true], stored: 1 });
  },

  async house(fixture) {
    const scene = await fixture.createScene();
    const floor = await addRegion(scene, buildRectangleData(4, 4, 3, 3));
    const stair = await addRegion(scene, { ...buildRectangleData(5, 5), behaviors: [{ type: "modifyMovementCost" }] });
    const door = await addWall(scene, getCellCorner(4, 4), getCellCorner(5, 4), { door: CONST.WALL_DOOR_TYPES.DOOR });
    const wall = await addWall(scene, getCellCorner(4, 7), getCellCorner(7, 7));
    const read = (): Record<string, unknown> => ({
      ds: door.ds,
      sight: wall.sight,
      stairs: stair.behaviors.map(({ disabled }) => !disabled),
      regions: scene.regions.size,
    });
    const before = read();

    const work = idOf(floor);
    const addons = { barricades: true, "firing-holes": true, "stairs-removed": true, wire: { door: 1 } };
    const plan = { blueprint: "house", building: BUILDING, addons } as const;
    await send(scene, "applyWork", { region: work, name: scene.name, plan, finished: true });
    await send(scene, "linkHouse", { work, link: "hole", target: idOf(wall), on: true });
    await send(scene, "linkHouse", { work, link: "stair", target: idOf(stair), on: true });
    await send(scene, "moveLadder", { work, up: true });
    await send(scene, "placeHazard", { work, kind: "wire", at: getCellCentre(4, 3) });
    await expectSoon(read, { ds: CONST.WALL_DOOR_STATES.LOCKED, sight: 0, stairs: [false], regions: 3 });

    await send(scene, "demolishWork", { work });
    await expectSoon(() => ({ ...read(), tiles: scene.tiles.size }), { ...before, tiles: 0 });
  },

  async wire(fixture) {
    const scene = await fixture.createScene();
    const work = await addWork(scene, { blueprint: "trench", addons: { wire: { opening: 1 } } }, 4, 4);
    await send(scene, "placeHazard", { work, kind: "wire", at: getCellCentre(3, 4) });
    const behavior = (): object | undefined => scene.regions.contents.flatMap(({ behaviors }) => behaviors.contents)[0];
    const actionsWithCost = listSystemMovementActions().filter(hasOwnTerrainCost);
    const buildCosts = (getCost: (action: string) => unknown): Record<string, unknown> =>
      Object.fromEntries(["walk", ...actionsWithCost].map((action) => [action, getCost(action)]));
    await expectSoon(
      () => buildCosts((action) => readPath(behavior(), `system.difficulties.${action}`)),
      buildCosts(() => WIRE_MOVEMENT_COST),
    );
  },

  async obstacles(fixture) {
    const scene = await fixture.createScene();
    await addWork(scene, { blueprint: "wire-belt" }, 1, 1, { steps: [0, 0, 90, 90] });
    const isSlowed = (column: number, row: number): boolean =>
      scene.regions.some((region) => region.behaviors.size > 0 && region.testPoint(getCellSpot(column, row)));
    await expectSoon(() => ({ slowed: [isSlowed(2, 1), isSlowed(3, 3), isSlowed(2, 2)] }), {
      slowed: [true, true, false],
    });
    await addWork(scene, { blueprint: "tank-traps" }, 10, 5, { direction: 90 });
    const tank = await addToken(scene, 5, 5, { width: 2, height: 2, flags: system.objectiveFlags() });
    await walkToken(tank, 13, 5);
    await expectSoon(() => ({ x: getTokenPlacement(tank).x }), { x: getCellCorner(8, 5).x });
  },

  async trap(fixture) {
    const scene = await fixture.createScene();
    const work = await addWork(scene, { blueprint: "house", building: BUILDING, addons: { "grenade-traps": 1 } }, 4, 4);
    await send(scene, "placeHazard", { work, kind: "trap", at: getCellCentre(4, 3) });
    const raider = {
      disposition: CONST.TOKEN_DISPOSITIONS.HOSTILE,
      ...buildFlagData({ [getTotalsFlagName()]: { awareness: 5 } }),
    };
    const token = await addToken(scene, 2, 3, raider);
    await walkToken(token, 7, 3);
    const listTrapsTested = (): boolean[] =>
      [...(findWork(scene, work)?.hazards.values() ?? [])].map(({ state }) => state !== "set");
    await expectSoon(() => ({ tested: listTrapsTested(), x: getTokenPlacement(token).x }), {
      tested: [true],
      x: getCellCorner(4, 3).x,
    });
  },
};
