// What the people at the table do. Each chooses from what their own tab shows, which may be out of date.
// A move returns a command as `[name, args]`, or changes a document itself, or finds nothing to do.
import { crowdMoves } from "./crowd-moves.js";
import { siegeMoves } from "./siege-moves.js";
import { entriesOf, flagsOf, HOUSE, STAIR, UPSTAIRS } from "../../steps/stored-world.js";
import { sitrepMoves } from "./sitrep-moves.js";

const ADDONS = {
  foxhole: { "extra-capacity": true, ablative: true, concealment: true },
  trench: { "firing-step": true, "grenade-sumps": true, wire: { opening: 2 }, sandbags: true },
  // prettier-ignore
  house: { "firing-holes": true, barricades: true, "stairs-removed": true, "observation-post": true, "grenade-traps": 2, wire: { door: 2 } },
};
const MOST_WORKS = 6;
const OTHERS = ["sandbag-wall", "sandbag-wall", "bunker", "minefield", "wire-belt", "tank-traps"];

const SIEGE_WORKS = ["palisade", "gate", "stone-wall", "watchtower", "stakes", "pit-trap"];

const POST = {
  name: "Post",
  works: ["foxhole", "sandbag-wall"].map((blueprint, y) => ({
    ...{ name: blueprint, plan: { blueprint }, direction: 0, side: "pc", hidden: false, finished: true },
    ...{ offset: { x: 0, y }, hazards: [] },
  })),
};

const isUnpaid = (finish) => finish?.outright || finish?.settled;

export function movesOf({ api, scene, game }, { pick, between, odds }) {
  const gm = game.user.isGM;
  const works = api.worksOf(scene);
  const objectives = scene.tokens.filter((token) => flagsOf(token).objective);
  const mine = scene.tokens.filter((token) => token.actor?.isOwner && !objectives.includes(token));
  const token = pick(mine);
  const work = pick(works);
  const site = pick(works.filter(({ progress }) => progress));
  const spool = work?.hazards.find(({ kind }) => kind === "wire");
  const house = works.find(({ id }) => id === HOUSE);
  const sheltered = pick(mine.filter((one) => api.protectionOf(one)));
  const request = pick(api.requestsOf(scene).filter(({ tokens }) => gm || tokens.includes(token.id)));

  const check = () => ({ dice: "d100", roll: between(1, 100), target: between(40, 70), bonus: 0 });
  const plan = (blueprint, kept = {}) => ({
    blueprint,
    addons: { ...Object.fromEntries(Object.entries(ADDONS[blueprint] ?? {}).filter(() => odds(0.6))), ...kept },
    ...(blueprint === "house" && { building: { cover: 16, capacity: 4, attic: true } }),
  });
  const spotIn = ({ id }) => {
    const [x, y] = scene.regions.get(id).polygons[0].points;
    return { x: x + 50 + 100 * between(0, 1), y: y + 50 };
  };
  const walk = (one, { x, y }) => one.update({ x: x - 50, y: y - 50 }, { constrainOptions: { ignoreWalls: true } });
  const beside = ({ x, y }) => ({ x: x + 50 + pick([-100, 100]), y: y + 50 });
  const field = () => ({ x: 50 + 100 * between(1, 8), y: 50 + 100 * between(1, 10), elevation: 0 });

  function answer() {
    const args = { token: gm ? pick(request.tokens) : token.id, check: check() };
    if (request.kind !== "call") return ["answerRequest", { ...args, request: request.id }];
    return ["contribute", { ...args, work: request.work, skill: "athletics" }];
  }

  async function breach() {
    await walk(
      token,
      pick([
        { x: 1150, y: 550 },
        { x: 950, y: 350 },
        { x: 1150, y: 150 },
      ]),
    );
    return ["breach", { work: HOUSE, token: token.id, skill: "athletics", check: check() }];
  }

  const entriesAt = ({ id }) => entriesOf(flagsOf(scene.regions.get(id)).work);
  const test = site && pick(site.progress.tests.filter((one) => gm || one.token === token.id));
  const struck = site && entriesAt(site).findLast(({ type }) => type === "strike");
  const lastRoll = pick(
    [...works.map(entriesAt), ...Object.values(flagsOf(scene).sitreps ?? {}).map(entriesOf)].flatMap(
      (entries) => entries.findLast(({ type }) => type === "answer" || type === "breach") ?? [],
    ),
  );
  const ready = pick(works.filter(({ progress }) => progress?.canFinish));
  const armed = pick(works.filter(({ plan }) => plan.addons?.wire || plan.addons?.["grenade-traps"]));
  const hazard = armed && pick(armed.hazards);
  const sumped = works.find(({ built, occupants }) => built?.addons?.["grenade-sumps"] && occupants.length > 0);
  const hit = () => ({ kind: "ranged", damage: between(1, 30), penetration: between(0, 4), location: "body" });
  const opening = (blueprint) => ({ plan: plan(blueprint), name: blueprint, finished: odds(0.3) });
  const link = (link, target) => ["linkHouse", { work: HOUSE, link, target, on: odds(0.8) }];
  const journal = entriesOf(flagsOf(scene).journal);
  const blast = pick(journal.filter(({ type }) => type === "blast").slice(-2));
  const applied = journal.findLast(({ steps }) => steps?.some((step) => gm || step.token === token.id));
  const lastSave = journal.findLast(({ type, isReroll }) => type === "saves" && !isReroll);
  const grenade = works.flatMap(entriesAt).findLast(({ type }) => type === "grenade");
  const weapon = () => ({
    name: "Shell",
    damage: "3d10",
    radius: 2,
    ...pick([{}, { save: {} }, { scatter: "1d3-1" }]),
  });
  const hitNumber = between(1, 20);
  const hasLayout = api.library().layouts.length > 0;

  const rushed = works.find(
    (one) => !one.progress && isUnpaid(entriesAt(one).findLast(({ type }) => type === "finish")),
  );
  const short = pick(works.filter(({ progress }) => progress?.pool > 0 && !progress.canFinish));
  const palisade = works.find(({ plan, sections }) => plan.blueprint === "palisade" && sections.length > 0);
  const worn = pick(works.filter(({ wear }) => wear.some(Boolean)));
  const trap = armed?.built && armed.hazards.find(({ kind, state }) => kind === "trap" && state === "set");
  const trapTest = armed && entriesAt(armed).findLast(({ type }) => type === "trap");
  const clocked = () =>
    entriesOf(flagsOf(scene).preparation).findLast(({ type, begins }) => begins || type === "clock");

  const preparation = api.preparationOf(scene);
  const planning = preparation && !preparation.attacked;
  const proposal = planning && pick(preparation.proposals);
  const builder = planning && pick(preparation.builders)?.key;

  function prepare() {
    if (preparation?.attacked) return odds(0.5) ? ["undoAttack", {}] : ["setPreparation", {}];
    if (planning && odds(0.2)) return ["beginAttack", {}];
    if (planning && odds(0.1))
      return ["setPreparation", { hours: null, stores: { sandbags: null, wire: null, timber: null } }];
    return [
      "setPreparation",
      pick([{ hours: between(8, 40) }, { stores: { [pick(["sandbags", "wire", "timber"])]: between(0, 8) } }]),
    ];
  }

  // prettier-ignore
  const anyone = [
    [8, site, () => ["contribute", { work: site.id, token: token.id, skill: "athletics", check: check() }]],
    [3, site, () => ["contributeCrew", { work: site.id, tests: [...new Set([token, pick(mine), pick(mine)])].map(({ id }) => ({ token: id, skill: "athletics", check: check() })) }]],
    [3, test, () => ["amendTest", { work: site.id, test: test.id, check: check() }]],
    [2, ready, () => ["finishWork", { work: ready.id }]],
    [1, work, () => ["replan", { work: work.id, plan: plan(work.plan.blueprint, work.built?.addons) }]],
    [1, site?.built && odds(0.3), () => ["abandonUpgrade", { work: site.id }]],
    [6, work, () => walk(token, odds(0.9) ? spotIn(pick(works.filter(({ built }) => built)) ?? work) : field())],
    [3, sheltered, () => ["takeHit", { token: sheltered.id, hit: hit() }]],
    [1, true, () => ["applyHit", { source: `hit${hitNumber}`.padEnd(16, "x"), token: token.id, damage: hitNumber }]],
    [1, applied, () => ["undoDamage", { source: applied.source, token: gm ? applied.steps[0].token : token.id }]],
    [1, lastSave, () => ["amendRoll", { roll: lastSave.id, check: check() }]],
    [2, sheltered, () => ["takePosition", { token: sheltered.id, position: pick(["standing", "ducked", "observer"]) }]],
    [2, armed, () => ["placeHazard", { work: armed.id, kind: pick(["wire", "trap"]), at: spotIn(armed) }]],
    [1, hazard, () => ["liftHazard", { work: armed.id, hazard: hazard.id }]],
    [1, sumped, () => ["landGrenade", { work: sumped.id, at: spotIn(sumped) }]],
    [2, house, () => link(pick(["hole", "escape"]), pick(scene.walls.contents).id)],
    [1, house?.built, () => ["moveLadder", { work: HOUSE, up: odds(0.6), token: token.id }]],
    [1, house?.built, breach],
    [8, request?.tokens.length, answer],
    [3, lastRoll, () => ["amendRoll", { roll: lastRoll.id, check: check() }]],
    [4, request?.kind === "grenade", () => ["keepReaction", { request: request.id, tokens: [token.id] }]],
    [2, builder && site, () => ["assignShifts", { assignments: [{ work: site.id, builder, shifts: between(0, 2) }] }]],
    [1, planning && odds(0.5), () => ["rankWorks", { works: preparation.works.toReversed() }]],
    [1, planning && preparation.proposals.length < 3, () => ["proposeWork", { name: "Wish", plan: plan("trench"), spot: field() }]],
    [1, proposal && odds(0.5), () => ["declineProposal", { proposal: proposal.id }]],
  ];
  // prettier-ignore
  const gmOnly = [
    [4, works.length < MOST_WORKS, () => ["placeWork", { ...opening(pick(["foxhole", "trench"])), spot: field() }]],
    [2, works.length < MOST_WORKS, () => ["placeWork", { ...opening(pick(OTHERS)), spot: field() }]],
    [1, works.length < MOST_WORKS, () => ["placeWork", { ...opening("sandbag-wall"), spot: field(), steps: [0, 0, 60, 60] }]],
    [3, works.length < MOST_WORKS, () => ["placeWork", { ...opening(pick(SIEGE_WORKS)), finished: odds(0.8), spot: field(), direction: pick([0, 0, 45]) }]],
    [2, palisade && works.length <= MOST_WORKS, () => ["placeWork", { ...opening("gate"), finished: odds(0.8), spot: { ...pick(palisade.sections), elevation: 0 } }]],
    [3, true, () => ["landBlast", { spot: { ...beside(token), elevation: 0 }, weapon: weapon() }]],
    [5, blast, () => ["applyDamage", { source: blast.id, ...(odds(0.3) && { tokens: blast.caught.slice(0, 1).map(({ who }) => who.token) }) }]],
    [1, grenade, () => ["setOffGrenade", { grenade: grenade.id }]],
    [1, odds(0.3), () => ["setBlastReminder", { weapon: "mortar-shell", on: odds(0.6) }]],
    [1, armed && odds(0.5), () => ["setTrapWeapon", { work: armed.id, weapon: weapon() }]],
    [2, true, () => ["landBlast", { spot: { ...beside(sheltered ?? token), elevation: 0 }, radius: 2, damage: between(5, 30) }]],
    [1, blast, () => ["undoBlast", { blast: blast.id }]],
    [1, odds(0.5), () => ["saveToLibrary", { layouts: [POST] }]],
    [1, hasLayout && odds(0.3), () => ["removeFromLibrary", { shelf: "layouts", name: POST.name }]],
    [2, hasLayout && works.length < MOST_WORKS, () => ["placeLayout", { layout: POST.name, spot: field() }]],
    [4, !house, () => ["applyWork", { ...opening("house"), region: HOUSE }]],
    [2, work, () => ["demolishWork", { work: work.id }]],
    [2, work, () => ["moveWork", { work: work.id, spot: field(), direction: 45 * between(0, 7) }]],
    [1, work, () => ["repairWork", { work: work.id }]],
    [2, work, () => ["editWork", { work: work.id, switches: pick([{ hidden: odds(0.3) }, { repeats: odds(0.7) }]) }]],
    [1, test, () => ["strikeTest", { work: site.id, test: test.id }]],
    [2, struck, () => ["restoreTest", { work: site.id, test: struck.test }]],
    [1, site && odds(0.5), () => ["finishWork", { work: site.id, outright: true }]],
    [3, short, () => ["settleWork", { work: short.id }]],
    [3, rushed, () => ["reopenWork", { work: rushed.id }]],
    [1, site, () => ["callForTests", { work: site.id, tokens: mine.slice(0, 8).map(({ id }) => id) }]],
    [1, house, () => (odds(0.7) ? link("stair", STAIR) : link("storey", UPSTAIRS))],
    [1, request, () => ["cancelRequest", { request: request.id }]],
    [4, request?.kind === "contest", () => ["setOpponents", { request: request.id, opponents: [token.id] }]],
    [1, worn, () => ["undoHit", { work: worn.id }]],
    [2, trap, () => ["meetTrap", { work: armed.id, hazard: trap.id, token: token.id }]],
    [1, spool, () => ["noticeWire", { work: work.id, hazard: spool.id, on: odds(0.7) }]],
    [1, trapTest, () => ["undoTrapTest", { work: armed.id, request: trapTest.id }]],
    [6, test && !preparation, () => ["clockShifts", { tests: [`${site.id}:${test.id}`] }]],
    [1, odds(0.2), () => ["setScale", { metres: between(1, 3) }]],
    [8, preparation?.attacked, () => ["clockPreparation", { from: clocked().begins ? 0 : clocked().hours, hours: 1 }]],
    [preparation?.attacked ? 12 : 4, true, prepare],
    [4, proposal && works.length <= MOST_WORKS, () => ["acceptProposal", { proposal: proposal.id }]],
    [1, builder, () => ["setBuilderHours", { builder, hours: pick([null, 6, 30]) }]],
    [10, preparation?.attacked, () => ["beginLull", { hours: between(2, 12) }]],
    [1, planning, () => ["groupBuilders", { tokens: [token.id, pick(mine).id], on: odds(0.7) }]],
    [1, planning, () => ["enlistBuilders", { tokens: [token.id], on: odds(0.7) }]],
    [1, planning && work && odds(0.3), () => void scene.regions.get(work.id === HOUSE ? "" : work.id)?.delete().catch(() => {})],
  ];
  const ofSitrep = sitrepMoves(
    { api, scene, game },
    { pick, between, odds },
    { token, objectives, walk, beside, field },
  );
  const ofSiege = siegeMoves({ api, scene, game }, { pick, between, odds }, { token, works, walk, check });
  const ofCrowds = crowdMoves({ api, scene, game }, { pick, between, odds }, { token, works, check });
  const possible = [...anyone, ...(gm ? gmOnly : []), ...ofSitrep, ...ofSiege, ...ofCrowds].filter(([, can]) => can);
  return possible.flatMap(([weight, , move]) => Array(weight).fill(move));
}
