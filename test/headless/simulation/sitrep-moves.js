// The moves of a sitrep, in every mode. Each is `[weight, whether it can be made, the move]`.
import { COMBAT, entriesOf, flagsOf, HOUSE } from "../../steps/stored-world.js";

const OWN = { name: "Brief Control", mode: "core-control", numbers: { pieces: 2, rounds: 3, points: 2 } };

export function sitrepMoves({ api, scene, game }, { pick, between, odds }, { token, objectives, walk, beside, field }) {
  const gm = game.user.isGM;
  const sitrep = api.sitrepOf(scene);
  const mode = sitrep?.setup.mode;
  const live = sitrep && !sitrep.outcome;
  const combat = game.combats.get(COMBAT);
  const zones = api.zonesOf(scene);
  const zone = pick(zones);
  const scoring = pick(zones.filter(({ role }) => role === "control"));
  const exit = zones.find(({ role }) => role === "extraction");
  const isHaul = live && /transport|escort|extraction/.test(mode);
  const hasZones = sitrep && /core-(control|gauntlet|holdout|recon)|assault/.test(mode);
  const wave = pick(sitrep?.waves ?? []);
  const later = () => (gm ? pick(["keep", "drop"]) : undefined);

  // These two come more often than their share, because they alone have the commands `survey` and `noteOutcome`.
  const pickMode = () => (odds(0.25) ? pick(["core-recon", "last-stand", "last-stand"]) : pick(api.rules.MODES));

  function middleOf({ id }) {
    const { points } = scene.regions.get(id).polygons[0];
    const mean = (axis) =>
      (2 * points.reduce((sum, value, at) => sum + (at % 2 === axis ? value : 0), 0)) / points.length;
    return { x: Math.round(mean(0)), y: Math.round(mean(1)) };
  }

  function setUp() {
    const briefings = Object.values(flagsOf(scene).sitreps ?? {});
    if (briefings.length === 0 || odds(0.12)) {
      const hasOwn = api.library().presets.length > 0;
      return ["briefSitrep", { changes: hasOwn && odds(0.2) ? { preset: OWN.name } : { mode: pickMode() } }];
    }
    if (odds(0.05)) return ["placeObjective", { name: "Relay", spot: field() }];
    if (odds(0.05)) return ["clearObjectives", { tokens: objectives.map(({ id }) => id) }];
    if (odds(0.03)) return ["markObjectives", { tokens: enemies().slice(0, 1) }];
    if (odds(0.4)) return ["layOutSitrep", { pcs: 2 }];
    return ["startSitrep", { pcs: 6, combat: odds(0.8) ? COMBAT : undefined }];
  }

  function runSitrep() {
    if (!sitrep) return setUp();
    if (live && odds(0.93)) return undefined;
    return odds(0.2) ? ["resetSitrep", {}] : ["newSitrep", { briefing: { duration: "long", mode: pickMode() } }];
  }

  function gmCorrection() {
    const objective = pick(sitrep.setup.objectives);
    const adjust = { type: "adjust", points: between(-3, 2) };
    const own = {
      fortify: { type: "set-control", objective, held: odds(0.5) },
      holdout: { type: "set-rate", rate: between(0, 6) },
      "seize-control": { ...adjust, side: "npc" },
    }[mode];
    const usual = isHaul ? { type: "damage", objective, points: between(-2, 3) } : pick([own ?? adjust, adjust]);
    const event = odds(0.03) ? pick([{ type: "retreat" }, { type: "end", outcome: "draw" }]) : usual;
    return ["recordEvent", { event, later: later() }];
  }

  /** Walks there, and then gives the command. */
  const at = (place, name, more) => async () => {
    await walk(token, place());
    return [name, { token: token.id, later: later(), ...more }];
  };
  const objective = pick(objectives);
  const isHandler = sitrep?.handlers.some((handler) => handler.token === token.id);
  const headcounts = () => ({ [pick(sitrep.setup.objectives)]: { pc: between(0, 2), npc: between(0, 8) / 4 } });
  const enemies = () => scene.tokens.filter(({ name }) => name.startsWith("Raider") && odds(0.5)).map(({ id }) => id);

  const journals = Object.entries(flagsOf(scene).sitreps ?? {}).map(([id, journal]) => [id, entriesOf(journal)]);
  const isArchived = ([, entries]) => entries.some(({ type }) => type === "archive");
  const [archived] = pick(journals.filter(isArchived)) ?? [];
  const [, log = []] = journals.findLast((journal) => !isArchived(journal)) ?? [];
  const run = log.findLast(({ type }) => type === "start")?.id;
  const isFallAsked = log.findLast(({ type }) => type === "fall")?.state === "asked";
  const friends = scene.tokens.filter(({ actor, disposition }) => actor && disposition === 1);
  const isAnyFriendDown = friends.some((friend) => friend.hasStatusEffect("dead"));
  const setFriendsDown = (active) =>
    void Promise.all(friends.map(({ actor }) => actor.toggleStatusEffect("dead", { active }))).catch(() => {});
  const extracted = scene.tokens.find((other) => flagsOf(other).extracted && !flagsOf(other).objective);
  const waiting = game.users.find((user) => !user.isGM && extracted?.actor?.testUserPermission(user, "OWNER"));

  // prettier-ignore
  const anyone = [
    [gm ? 8 : 4, live && objective && !hasZones, at(() => beside(objective), "interact", { objective: objective?.id })],
    [5, live && hasZones && scoring, mode === "core-recon" ? at(() => middleOf(scoring), "survey", { zone: scoring?.id }) : () => walk(token, middleOf(scoring))],
    [5, isHaul && objective, at(() => beside(objective), "handle")],
    [12, isHaul && isHandler, () => ["release", { token: token.id, later: later() }]],
    [isHandler ? 10 : 2, isHaul && exit, at(() => middleOf(exit), "extract")],
  ];
  // prettier-ignore
  const gmOnly = [
    [sitrep ? 10 : 25, true, runSitrep],
    [4, live, gmCorrection],
    [8, live && !sitrep.combat, () => (odds(0.5) ? ["attachCombat", { combat: COMBAT }] : ["pauseSitrep", { round: sitrep.round + 1 }])],
    [1, live && odds(0.3), () => ["correctPcs", { pcs: between(5, 7) }]],
    [1, live && objective && flagsOf(objective).made && odds(0.3), () => void objective.delete().catch(() => {})],
    [2, sitrep?.events.length, () => ["contestInteract", { event: sitrep.events.at(-1).id, opponents: [token.id] }]],
    [1, sitrep?.events.length, () => ["undoEvent", { event: pick(sitrep.events).id }]],
    [5, sitrep, () => combat[pick(["nextTurn", "nextTurn", "nextRound", "nextRound", "previousRound"])]()],
    [1, hasZones, () => combat.update({ round: combat.round + 2 })],
    [12, sitrep?.unrecorded, () => ["recordPresence", { round: sitrep.unrecorded, through: sitrep.round - 1 }]],
    [2, hasZones && sitrep.rounds.length, () => ["recordPresence", { round: pick(sitrep.rounds).round, zones: headcounts() }]],
    [1, hasZones, () => ["dropPresence", { round: sitrep.round }]],
    [1, odds(0.3), () => ["saveToLibrary", { presets: [OWN] }]],
    [1, zones.length < 12, () => (odds(0.7) ? ["placeZone", { role: "ingress", spot: field() }] : ["markZone", { region: HOUSE, role: "enemy" }])],
    [1, zone, () => (odds(0.7) ? ["moveZone", { zone: zone.id, spot: field(), rows: between(1, 4) }] : ["clearZones", { zones: [zone.id] }])],
    [2, live && sitrep.waves.length < 3, () => ["setWave", { round: sitrep.round + between(0, 1), zone: zone?.id, tokens: enemies() }]],
    [3, live && wave, () => [wave.arrived ? "recallWave" : "sendWave", { wave: wave.id }]],
    [1, archived, () => ["deleteSitrep", { sitrep: archived }]],
    [1, live && odds(0.4), () => setFriendsDown(true)],
    [30, isAnyFriendDown, () => setFriendsDown(false)],
    [30, live && isFallAsked, () => ["playOn", { run }]],
    [6, live && waiting, () => ["shareSight", { user: waiting.id }]],
  ];
  return [...anyone, ...(gm ? gmOnly : [])];
}
