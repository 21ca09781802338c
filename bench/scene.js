// The crowded scene: works of every kind with soldiers in them, a sitrep, and every token in its combat.
import { writeOf } from "../test/steps/stored-world.js";
import { complete } from "../test/table/store/schema.js";
import { idFor } from "../test/table/store/seed.js";

/** `log` is the entries in each of three journals: the first trench's, the first site's and the sitrep's. */
export const BASE = { tokens: 200, works: 50, log: 200 };
export const SMALL = { tokens: 20, works: 5, log: 10 };

/** Where the Sergeant walks, in spaces: in the open, and in the first trench, which has a place free. */
export const OPEN = [
  { i: 3, j: 1 },
  { i: 3, j: 2 },
];
export const TRENCH = { i: 1, j: 4 };

/** Two spaces along the last wall, where a scene has walls. */
export const BY_WALL = [
  { i: 10, j: 66 },
  { i: 10, j: 67 },
];

const COLUMNS = 20;
const SPACE = 100;
const id = (kind, number) => `${kind}${String(number).padStart(16 - kind.length, "0")}`;
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

export const SITE = id("work", 1);
export const OBJECTIVES = times(3, (at) => id("objective", at));

const HOUSE = {
  blueprint: "house",
  building: { cover: 12, capacity: 6 },
  addons: { "grenade-traps": 2, wire: { door: 1 } },
};
const hazard = (kind, u) => ({ type: "hazard", kind, u, v: 0.75, storey: null });
const KINDS = [
  { size: [5, 1], plan: { blueprint: "trench", addons: { "grenade-sumps": true } } },
  { size: [1, 1], plan: { blueprint: "foxhole" }, finished: false },
  { size: [2, 1], plan: { blueprint: "foxhole", addons: { "extra-capacity": true, concealment: true } } },
  { size: [3, 2], plan: HOUSE, side: "npc", more: [hazard("trap", 0.5), hazard("trap", 0.8), hazard("wire", 0.2)] },
  { size: [5, 1], plan: { blueprint: "trench", addons: { sandbags: true, "firing-step": true } } },
];

function journal(name, entries) {
  const additions = entries.map((entry, seq) => writeOf(seq, id(name, seq), entry));
  return { ...additions[0], log: Object.assign({}, ...additions.map(({ log }) => log)) };
}

const who = (at) => ({ token: id("soldier", at % 20), name: `Soldier ${at % 20}`, hidden: false });

const test = (at) => ({
  ...{ type: "test", job: 0, builder: who(at).token, actor: null, who: who(at), skill: "athletics" },
  ...{ comrade: false, other: 0, check: { dice: "d100", roll: 1 + (at % 100), target: 40, bonus: 0 } },
});

const hit = (at) => ({
  ...{ type: "hit", who: who(at), place: 0, hit: { kind: "ranged", damage: 5, penetration: 0, location: "body" } },
  result: { stopped: 5, damage: 0, penetration: 0, wear: 0, ablated: false },
});

/** One objective is taken and retaken, each time in a turn of its own. */
const interact = (at) => ({
  ...{ type: "interact", round: 1, drops: [], who: who(at), side: at % 2 ? "pc" : "npc", objective: OBJECTIVES[0] },
  ...{ turn: String(at), opponents: [], overruled: false, counting: "only-war" },
});

const cornerOf = (work) => ({ x: (1 + 7 * (work % COLUMNS)) * SPACE, y: (1 + 4 * Math.floor(work / COLUMNS)) * SPACE });

const WALL = { size: [5, 1], plan: { blueprint: "sandbag-wall", length: 5 } };

function regionOf(at, log, isWall) {
  const { size, plan, side = "pc", finished = true, more = [] } = isWall ? WALL : KINDS[at % KINDS.length];
  const name = `Work ${at}`;
  const history = at < 2 ? times(log - 1, [hit, test][at]) : [];
  const work = journal(`w${at}x`, [{ type: "open", name, plan, side, hidden: false, finished }, ...more, ...history]);
  const shapes = [{ type: "rectangle", ...cornerOf(at), width: size[0] * SPACE, height: size[1] * SPACE }];
  return { _id: id("work", at), name, shapes, flags: { "dig-in": { work } } };
}

/** Two soldiers stand at each of the first fifty works, and the rest in the lanes between the rows. */
function soldierAt(at, isWall) {
  if (at >= 2 * BASE.works) return { x: (8 + (at % 120)) * SPACE, y: (3 + 4 * Math.floor(at / 120)) * SPACE };
  const work = Math.floor(at / 2);
  const { x, y } = cornerOf(work);
  return { x: x + (at % 2) * SPACE, y: isWall(work) ? y + SPACE : y };
}

/** 4 × 4 each. The first has the Sergeant's walk in the open within it, and ends short of the trench. */
const ZONES = [0, 8, 16, 24].map((column, at) => ({
  _id: id("zone", at),
  name: `Zone ${at}`,
  shapes: [
    { type: "rectangle", x: column * SPACE, y: (at === 0 ? 3 : 0) * SPACE, width: 4 * SPACE, height: 4 * SPACE },
  ],
  flags: { "dig-in": { role: "control" } },
}));
/** In the open, just outside the first zone. */
export const BY_ZONE = { i: 2, j: 1 };

function controlOf(log, clock) {
  const briefing = { mode: "core-control", duration: "long" };
  const objectives = ZONES.map(({ _id, name }) => ({ id: _id, name, hidden: false }));
  const start = { type: "start", ...briefing, pcs: 4, firstRound: 1, objectives, clock };
  const adjust = (at) => ({ type: "event", round: 1, drops: [], event: { type: "adjust", points: at % 2 ? -1 : 1 } });
  return journal("sitrep", [
    { type: "open", number: 1, briefing: { ...briefing, stakes: "" } },
    start,
    ...times(log - 2, adjust),
  ]);
}

/** The Sergeant has hold of the one objective, which lies in the row above his walk. */
function escortOf(_log, clock, carrier) {
  const briefing = { mode: "core-escort", duration: "long" };
  const [objective] = OBJECTIVES;
  const objectives = [{ id: objective, name: "Objective", hidden: false }];
  const event = { type: "handle", objective, token: carrier, side: "pc" };
  return journal("sitrep", [
    { type: "open", number: 1, briefing: { ...briefing, stakes: "" } },
    { type: "start", ...briefing, pcs: 4, firstRound: 1, objectives, clock },
    { type: "deed", round: 1, drops: [], who: { token: carrier, name: "Sergeant", hidden: false }, event },
  ]);
}

function sitrepOf(log, clock) {
  const briefing = { mode: "fortify", duration: "long", stakes: "" };
  const objectives = OBJECTIVES.map((one) => ({ id: one, name: "Objective", hidden: false }));
  const start = {
    type: "start",
    mode: briefing.mode,
    duration: briefing.duration,
    pcs: 4,
    firstRound: 1,
    objectives,
    clock,
  };
  return journal("sitrep", [{ type: "open", number: 1, briefing }, start, ...times(log - 2, interact)]);
}

/** A long campaign's own journal: receipts, and now and then hours put on the clock. */
const sceneJournalOf = (entries) =>
  journal(
    "scene",
    times(entries, (at) => (at % 10 ? { type: "receipt" } : { type: "clock", shifts: [`gone:${at}:0:1`] })),
  );

/** For `openTable`'s `edit`. */
export const crowded =
  ({ tokens: count, works, log, journal: entries = 0, walls = 0, zones = false, carried = false }) =>
  (world) => {
    const isWall = (work) => work >= works - walls && work < works;
    const [farm] = world.scenes;
    const [pc, ally] = [farm.tokens[0], farm.tokens.find(({ actorLink }) => !actorLink)];
    const flags = { "dig-in": { objective: true } };
    const tokens = [
      { ...pc, x: OPEN[0].j * SPACE, y: OPEN[0].i * SPACE },
      ...OBJECTIVES.map((_id, at) => ({ _id, name: "Objective", x: (3 + at) * SPACE, y: 0, disposition: 0, flags })),
      ...times(count - 4, (at) => ({
        ...ally,
        _id: id("soldier", at),
        name: `Soldier ${at}`,
        ...soldierAt(at, isWall),
      })),
    ];
    if (carried) Object.assign(tokens[1], { x: OPEN[0].j * SPACE, y: (OPEN[0].i - 1) * SPACE });
    const journalOfSitrep = (zones && controlOf) || (carried && escortOf) || sitrepOf;
    const clock = { combat: idFor("combat"), scene: farm._id, offset: 0 };
    const scene = {
      ...{ ...farm, width: 7 * COLUMNS * SPACE, height: 102 * SPACE, tokens },
      regions: [...times(works, (at) => regionOf(at, log, isWall(at))), ...(zones ? ZONES : [])],
      flags: {
        "dig-in": {
          sitreps: { [id("sitrep", 0)]: journalOfSitrep(log, clock, pc._id) },
          ...(entries > 0 && { journal: sceneJournalOf(entries) }),
        },
      },
    };
    const combatants = tokens.map(({ _id, actorId = null }) => ({ _id, tokenId: _id, sceneId: farm._id, actorId }));
    const combat = { _id: clock.combat, scene: farm._id, active: true, round: 1, turn: 0, combatants };
    world.scenes = [complete("Scene", structuredClone(scene), world.generation)];
    world.combats = [complete("Combat", combat, world.generation)];
  };

/**
 * For `openTable`'s `edit`: a campaign of so many scenes, each with works, a sitrep and the Sergeant. Only the first is
 * active and has a combat.
 */
export const campaignOf = (count) => (world) => {
  crowded(SMALL)(world);
  const [first] = world.scenes;
  const copyAt = (at) => ({ ...structuredClone(first), _id: id("scene", at), name: `Scene ${at}`, active: false });
  world.scenes.push(...times(count - 1, copyAt));
};

/** For `openTable`'s `edit`: as many PCs as there are to be works. */
export const squadOf = (builders) => (world) => {
  const [farm] = world.scenes;
  const [token, actor] = [farm.tokens[0], world.actors[0]];
  const actors = times(builders, (at) => ({
    ...structuredClone(actor),
    _id: id("actor", at),
    flags: { "dig-in": { skills: { athletics: 30 + 3 * (at % 12) } } },
  }));
  world.actors.push(...actors);
  farm.tokens = actors.map(({ _id }, at) => ({
    ...structuredClone(token),
    _id: id("builder", at),
    actorId: _id,
    x: at * SPACE,
    y: 0,
  }));
};
