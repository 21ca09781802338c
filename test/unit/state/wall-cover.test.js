import { afterEach, describe, expect, test, vi } from "vitest";
import { getTokenBody, snapToSpace } from "../../../src/foundry/grid.js";
import * as plane from "../../../src/geometry/plane.js";
import { findWallCover } from "../../../src/state/fighting/flanking.js";
import { isNextToSection, listSections, standsOnSection } from "../../../src/state/fighting/sections.js";
import { computeFootprint } from "../../../src/state/works/footprint.js";
import { LineDraft } from "../../../src/ui/works/planning/line-draft.js";
import { createChance } from "../../steps/chance.js";
import { createClient } from "../../table/client/client.js";
import { cornerAt } from "../../table/client/footprints.js";
import { idFor, seedWorld } from "../../table/store/seed.js";
import { createStore, directTransport } from "../../table/store/store.js";
import system from "../../table/systems/generic.js";

const { computeBounds, crosses, interpolatePoint, measureBearing, measureDistanceToSegment, offsetPoint } = plane;
const WALLS = 12;
const SHOTS_PER_LEG = 25;

afterEach(() => vi.unstubAllGlobals());

async function openScene(grid) {
  const store = createStore(seedWorld(system, { grid }), { channels: [] });
  const client = await createClient({ system, transport: directTransport(store, idFor("gm")) });
  await client.start();
  for (const name of ["game", "CONFIG", "CONST", "TokenDocument"]) vi.stubGlobal(name, client.globals[name]);
  return client.globals.game.scenes.active;
}

function makeToken(scene, point) {
  const corner = cornerAt(scene.grid, snapToSpace(scene, point), { width: 1, height: 1 });
  return new TokenDocument({ name: "Token", ...corner }, { parent: scene });
}

/** Makes a finished wall from what the drawing tool would store, which has no record of the corners. */
function buildWall(scene, draft) {
  const plan = { blueprint: "sandbag-wall", length: draft.spaces.length, addons: {} };
  const { data, laid, ring } = computeFootprint(scene, plan, { ...draft.siting, exact: true });
  const source = { name: "Wall", ...data, flags: { "dig-in": { laid } } };
  const region = new CONFIG.Region.documentClass(source, { parent: scene });
  const bounds = computeBounds(ring);
  const undamaged = { wear: [], breached: new Set(), hpLost: new Map() };
  return { id: "wall", scene, region, plan, built: plan, ...undamaged, outline: [ring], bounds, extent: bounds };
}

/** Draws a wall with legs at random angles. Each leg has its line, and the numbers of its first and last space. */
function drawWall(scene, { between }, legCount) {
  let draft = new LineDraft(scene, { x: 5000 + between(0, 200), y: 5000 + between(0, 200), elevation: 0 });
  let bearing = between(0, 359);
  const legs = [];
  while (legs.length < legCount) {
    const next = draft.extendTo(offsetPoint(draft.end, bearing, between(300, 1500)));
    legs.push({ line: [draft.end, next.end], first: draft.spaces.length - 1, last: next.spaces.length - 1 });
    draft = next;
    bearing += between(-110, 110);
  }
  return draft.fault ? drawWall(scene, { between }, legCount) : { work: buildWall(scene, draft), legs };
}

/** Lists random attacks on tokens next to each leg of random walls. Nobody stands on a wall. */
function listShots(scene, seed, legCount) {
  const chance = createChance(seed);
  const { between, pick } = chance;
  const walls = Array.from({ length: WALLS / legCount }, () => drawWall(scene, chance, legCount));
  return walls.flatMap(({ work, legs }) =>
    legs.flatMap(({ line: leg, first, last }) => {
      const sections = listSections(work);
      return Array.from({ length: SHOTS_PER_LEG }).flatMap(() => {
        const section = pick(sections.slice(first, last + 1));
        const target = makeToken(scene, offsetPoint(section, between(0, 359), between(90, 140)));
        const body = getTokenBody(scene, target);
        // Half of the attacks are aimed through the leg, so that distant parts of it are tried too.
        const through = measureBearing(body.points[0], interpolatePoint(...leg, chance.random()));
        const bearing = chance.odds(0.5) ? through : between(0, 359);
        const attacker = makeToken(scene, offsetPoint(body.points[0], bearing, between(200, 2000)));
        const attackerBody = getTokenBody(scene, attacker);
        const isOnWall = sections.some((one) => standsOnSection(body, one) || standsOnSection(attackerBody, one));
        if (isOnWall || !isNextToSection(body, section)) return [];
        const line = [attackerBody.points[0], body.points[0]];
        const isHard = !!findWallCover(scene, target, attacker, [work])?.hard;
        return { leg, line, isHard, gap: Math.min(...sections.map((one) => measureDistanceToSegment(one, line))) };
      });
    }),
  );
}

/** Without a grid, Lancer's flanker is beyond the wall's face, on the side of a target that stands alongside it. */
function isOnTargetSide({ leg, line: [attacker, target] }) {
  const along = plane.measureFractionAlong(target, leg);
  const wholeLine = [interpolatePoint(...leg, -20), interpolatePoint(...leg, 20)];
  const isBeyondFace = measureDistanceToSegment(attacker, wholeLine) > 10;
  return along > 0 && along < 1 && isBeyondFace && !crosses(wholeLine, [attacker, target]);
}

describe.each(["square", "hex-rows", "hex-columns", "gridless"])("on a %s scene", (grid) => {
  test.each([
    ["a straight wall", 1],
    ["a leg of a bent wall", 3],
  ])("a token next to %s has hard cover against every attack that crosses it", async (_, legCount) => {
    const crossing = listShots(await openScene(grid), 1, legCount).filter(({ leg, line }) => crosses(leg, line));
    expect(crossing.length).toBeGreaterThan(50);
    expect(crossing.filter(({ isHard }) => !isHard)).toEqual([]);
  });

  test("an attacker who flanks a straight wall meets no hard cover", async () => {
    const isFlanking = grid === "gridless" ? isOnTargetSide : ({ gap }) => gap > 72;
    const flanking = listShots(await openScene(grid), 2, 1).filter(isFlanking);
    expect(flanking.length).toBeGreaterThan(25);
    expect(flanking.filter(({ isHard }) => isHard)).toEqual([]);
  });
});

test.each([
  { grid: "hex-rows", corners: [12, 12, 12, 8, 4, 8], target: [8, 9], attacker: [4, 6] },
  { grid: "square", corners: [6, 4, 9, 13], target: [9, 8], attacker: [3, 6] },
])("on a $grid scene a zigzag is one stretch", async ({ grid, corners, target, attacker }) => {
  const scene = await openScene(grid);
  const centreOf = ([i, j]) => scene.grid.getCenterPoint({ i, j });
  const [start, ...others] = plane.toRing(corners).map(({ x, y }) => centreOf([x, y]));
  const draft = others.reduce(
    (line, corner) => line.extendTo(corner),
    new LineDraft(scene, { ...start, elevation: 0 }),
  );
  const tokens = [target, attacker].map((place) => makeToken(scene, centreOf(place)));
  expect(findWallCover(scene, ...tokens, [buildWall(scene, draft)]).hard).toBe(true);
});

test("without a grid, a token inside a gentle corner has hard cover from both legs", async () => {
  const scene = await openScene("gridless");
  const draft = new LineDraft(scene, { x: 1000, y: 1000, elevation: 0 }, [Array(5).fill(0), Array(5).fill(40)]);
  const tokens = [1400, 3000].map((x) => makeToken(scene, { x, y: 1100 }));
  expect(findWallCover(scene, ...tokens, [buildWall(scene, draft)]).hard).toBe(true);
});
