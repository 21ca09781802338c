// What each sender was told, held against what was stored and what the module counts.
import assert from "node:assert/strict";
import { computeStableId } from "./stable-id.js";
import { COMBAT, entriesOf, flagsOf, HOUSE } from "../../steps/stored-world.js";

// prettier-ignore
const REACTIONS = [
  "trap", "cancel", "attach", "undo", "kept", "set-out", "fall", "reveal-hits", "receipt", "used-combats", "notice-wire",
  "sheets", "gate",
];

/** Entries that the GM's client writes by itself. */
const isReaction = ({ type, event, corrects, switches, changes, trap, charge, isAutomatic }) =>
  !!(trap ?? charge ?? isAutomatic) ||
  (type === "brief" && Object.keys(changes).join() === "presetNumbers") ||
  // Hidden wire is revealed when a token runs into it.
  (type === "edit" && JSON.stringify(switches) === JSON.stringify({ hidden: false })) ||
  REACTIONS.includes(type) ||
  ["remove", "release", "retreat"].includes(event?.type) ||
  (type === "presence" && !corrects);

/** The command behind an entry that nobody sent, for those that only the GM's client sends. */
export const reactionIn = ({ type, event }) =>
  ({ presence: "noteRoundEnd", fall: "noteFall" })[type] ??
  { remove: "noteLoss", release: "noteLostHold", end: "noteOutcome", "waves-defeated": "noteOutcome" }[event?.type];

const hitsOf = (id, { caught }) => caught.map((_, at) => computeStableId(id, at));

const blowsOf = (id, { seq, blows = [] }) => blows.map((_, at) => computeStableId(id, seq, at));

function derivedFrom(id, entry) {
  if (entry.type === "propose") return computeStableId("proposal", id);
  if (entry.type === "test") return [1, 2].map((at) => computeStableId("further-entry", id, at));
  if (entry.type === "open") return computeStableId("layout", id, 1);
  if (entry.source?.seq) return [id, computeStableId("undo", id)];
  if (entry.type !== "blast") return [];
  const hits = hitsOf(id, entry);
  return [
    ...hits,
    ...[id, ...hits].map((one) => computeStableId("undo", one)),
    ...hits.map((hit) => computeStableId("undo-victim", hit)),
    computeStableId("rearm", id),
  ];
}

export function createLedger() {
  /** By entry id. `told` is "acknowledged", "refused", or "unanswered" when the sender cannot know. */
  const commands = new Map();
  /** Every entry that was ever stored, by id, with the journals that it went to. */
  const stored = new Map();
  /** By entry id, the places at which the entry is stored and not withdrawn. */
  const liveCopies = new Map();
  const withdrawnIds = new Set();

  function note(where, journal) {
    for (const [id, writings] of Object.entries(journal?.log ?? {})) {
      const live = liveCopies.get(id) ?? new Set();
      for (const [seq, { withdrawn }] of Object.entries(writings)) live[withdrawn ? "delete" : "add"](where + seq);
      liveCopies.set(id, live);
      if (live.size === 0) stored.delete(id);
      if (Object.values(writings).some(({ withdrawn }) => withdrawn)) withdrawnIds.add(id);
    }
    for (const entry of entriesOf(journal)) {
      const seen = stored.get(entry.id) ?? { entry, journals: new Set() };
      // These go with another entry of the same command.
      if (entry.type !== "receipt" && entry.type !== "archive") seen.journals.add(where);
      stored.set(entry.id, seen);
    }
  }

  function onWrite({ data }) {
    for (const document of data) {
      const { work, journal, preparation, sitreps = {} } = flagsOf(document);
      note(document._id, work ?? journal);
      note("preparation", preparation);
      for (const [id, sitrep] of Object.entries(sitreps)) note(id, sitrep);
    }
  }

  /** A defence's commands write to several journals, under ids of their own, so only their senders are checked. */
  function check({ isClosing }) {
    // The entries that are made under an id which follows from a command's.
    const derived = new Set([...stored].flatMap(([id, { entry }]) => derivedFrom(id, entry)));
    for (const [id, { name, told }] of commands) {
      if (told === "acknowledged") assert(stored.has(id), `${name} ${id} was acknowledged, but is not stored.`);
      if (told === "refused") assert(!stored.has(id), `${name} ${id} was refused, but is stored.`);
    }
    for (const [id, { entry, journals }] of isClosing ? [] : stored) {
      assert(
        commands.has(id) || isReaction(entry) || derived.has(id),
        `Nobody sent the ${entry.type} that is stored as ${id}.`,
      );
      assert(journals.size <= 1, `The ${entry.type} ${id} is stored in ${journals.size} journals.`);
    }
  }

  return { commands, stored, withdrawnIds, onWrite, check };
}

const ofType = (entries, ...types) => entries.filter(({ type }) => types.includes(type));
const after = (entries, type) => entries.slice(entries.findLastIndex((entry) => entry.type === type) + 1);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const idsOf = (list) => list.map(({ id }) => id);

const listNotUndone = (entries) => entries.filter(({ id }) => entries.every(({ action }) => action !== id));

/** Each of `expected` is shown once and nothing else is, but for those that lost a race, which are added to `lost`. */
function shownOnce(what, shown, expected, hasRival, lost) {
  const beaten = expected.filter((entry) => !idsOf(shown).includes(entry.id) && hasRival(entry));
  for (const { id } of beaten) lost.add(id);
  const counted = expected.filter((entry) => !beaten.includes(entry));
  assert.deepEqual(idsOf(shown).sort(), idsOf(counted).sort(), `The ${what} that count are not those stored.`);
}

/** Each work that still stands has just the wear of a volley's hits on it, or none if the volley was undone. */
function checkVolleyWear({ id, targets }, entries, scene, works) {
  const isUndone = ofType(entries, "undo-volley").some(({ volley }) => volley === id);
  for (const region of scene.regions.filter(({ _id }) => idsOf(works).includes(_id))) {
    const journal = entriesOf(flagsOf(region).work);
    const opened = ofType(journal, "open").at(-1).id;
    const dealt = targets.flatMap(({ shots }) => shots).filter(({ slot, damage }) => slot?.opened === opened && damage);
    const copies = ofType(after(journal, "open"), "hit").filter(
      (copy) => copy.source?.id === id && journal.every(({ hit }) => hit !== copy.id),
    );
    assert.equal(
      sum(copies.map(({ result }) => result.wear)),
      isUndone ? 0 : sum(dealt.map(({ damage }) => damage.result.wear)),
      "A volley is half applied, or half undone.",
    );
  }
}

/** Every hit and blow of every blast is in its work's journal, and is struck there if the blast was undone. */
export function checkBlasts(scene, works) {
  const entries = entriesOf(flagsOf(scene).journal);
  const sources = entries.map(({ id, seq }) => id + seq);
  for (const region of scene.regions.filter(({ _id }) => idsOf(works).includes(_id))) {
    const journal = listNotUndone(after(entriesOf(flagsOf(region).work), "open"));
    for (const { source } of ofType(journal, "blow", "find"))
      assert(
        !source || sources.includes(source.id + source.seq),
        "A work has the effect of something that never happened.",
      );
  }
  for (const volley of ofType(entries, "volley")) checkVolleyWear(volley, entries, scene, works);
  for (const blast of ofType(entries, "blast")) {
    const undone = ofType(entries, "undo-blast").some((undo) => undo.blast === blast.id);
    const targets = [...blast.caught.map(({ slot }) => slot), ...(blast.blows ?? [])];
    for (const [at, id] of [...hitsOf(blast.id, blast), ...blowsOf(blast.id, blast)].entries()) {
      const { work, opened } = targets[at] ?? {};
      const journal = entriesOf(flagsOf(scene.regions.find(({ _id }) => _id === work) ?? {}).work);
      if (!idsOf(works).includes(work) || ofType(journal, "open").at(-1).id !== opened) continue;
      const found = [idsOf(journal).includes(id), idsOf(journal).includes(computeStableId("undo", id))];
      assert.deepEqual(found, [true, undone], "A blast is half applied, or half undone.");
    }
  }
}

/**
 * Returns the number of the job that is open after these entries. An entry that lost a race names a job too, so each
 * one counts only if it fits the job that was then the latest.
 */
function findOpenJob(opening, entries) {
  let latest = { job: 0, isOpen: !opening.finished, outright: false };
  const hits = new Set();
  for (const { id, type, job, outright, settled, hit } of listNotUndone(entries)) {
    if (["hit", "blow", "cut", "mend", "charge", "climb", "clear"].includes(type)) hits.add(id);
    if (type === "strike") hits.delete(hit);
    if (type === "plan" && !latest.isOpen) latest = { job: latest.job + 1, isOpen: true };
    if (job !== latest.job) continue;
    if (latest.isOpen && (type === "finish" || (type === "abandon" && job > 0)))
      latest = { job, isOpen: false, outright: outright || settled };
    if (type === "reopen" && latest.outright && (job > 0 || hits.size === 0)) latest = { job, isOpen: true };
  }
  return latest.job;
}

/** In an obstacle or a bunker, which no wear brings down, the hit points follow from the actions alone. */
function checkHitPoints({ plan, sections }, entries, rules) {
  const { form, hp: maxHp } = rules.BLUEPRINTS[plan.blueprint];
  if (!maxHp || form === "wall" || form === "building") return;
  for (const [number, { hp }] of sections.entries()) {
    const changes = ofType(entries, "blow", "cut", "mend")
      .filter(({ target }) => target === String(number))
      .map(({ type, lost = 0, mended = 0, check }) =>
        type === "cut" && rules.succeeds(check) ? -maxHp : mended - lost,
      );
    const wanted = changes.reduce((left, change) => Math.min(maxHp, Math.max(0, left + change)), maxHp);
    assert.equal(hp, wanted, "A section's hit points are not those that its blows and repairs leave.");
  }
}

export function checkWork(work, region, rules, lost) {
  const journal = entriesOf(flagsOf(region).work);
  const entries = after(journal, "open");
  const isMended = ({ place, seq }) =>
    rules.BLUEPRINTS[work.plan.blueprint].form === "wall" &&
    ofType(listNotUndone(entries), "mend").some(
      (mend) => mend.mended > 0 && mend.target === String(place) && mend.seq > seq,
    );
  const hits = ofType(after(entries, "repair"), "hit").filter(
    (one) => entries.every(({ hit }) => hit !== one.id) && !isMended(one),
  );
  // The most hit points of a work that was settled for less change as it is completed.
  if (!entries.some(({ settled }) => settled)) checkHitPoints(work, listNotUndone(after(entries, "repair")), rules);
  assert.equal(sum(work.wear), sum(hits.map(({ result }) => result.wear)), "The wear is not that of the hits.");
  const lifted = ofType(entries, "lift", "hazard").map(({ hazard, replaces }) => hazard ?? replaces);
  const { hazards: scattered = [] } = ofType(journal, "open").at(-1);
  const laid = [...scattered, ...ofType(entries, "hazard")].filter(({ id }) => !lifted.includes(id));
  const isPartialMinefield = work.plan.budget !== undefined && !!rules.BLUEPRINTS[work.plan.blueprint].mines;
  shownOnce("hazards", work.hazards, laid, () => isPartialMinefield, new Set());
  assert(work.occupants.filter(({ position }) => position === "observer").length <= 1, "A post has two observers.");
  if (!work.progress) return;

  const job = findOpenJob(ofType(journal, "open").at(-1), entries);
  const made = ofType(entries, "test").filter((test) => test.job === job);
  const removals = ofType(entries, "strike", "restore");
  const struck = made
    .map(({ id }) => id)
    .filter((id) => removals.findLast(({ test }) => test === id)?.type === "strike");
  const { repeatable } = rules.BLUEPRINTS[work.plan.blueprint];
  const hasRival = (test) => !repeatable && made.some((other) => other !== test && other.builder === test.builder);
  const { tests, pool } = work.progress;
  shownOnce(
    "tests",
    tests,
    made.filter(({ id }) => !struck.includes(id)),
    hasRival,
    lost,
  );
  const checks = tests.map(
    ({ id }) => entries.findLast((entry) => entry.check && (entry.test ?? entry.id) === id).check,
  );
  assert.equal(
    pool,
    sum(checks.map((check) => rules.checkDos(check, "only-war"))),
    "The pool is not that of the dice.",
  );
  if (repeatable || ofType(journal, "open").at(-1).repeats || entries.some(({ switches }) => switches?.repeats)) return;
  assert.equal(new Set(tests.map(({ token }) => token)).size, tests.length, "A builder counts twice in one shift.");
}

/**
 * Holds the hours and stores that are shown as spent against every test and finish that was ever stored, on works that
 * are gone too. A test that lost a race spends nothing, so those with a rival may count or not. None may count twice.
 */
export function checkSpending(preparation, scene, stored, rules) {
  const settings = ofType(entriesOf(flagsOf(scene).preparation), "set");
  const isSince = (setting, { prepared }) => idsOf(settings).indexOf(prepared) >= settings.indexOf(setting);
  const all = [...stored].map(([id, { entry, journals }]) => ({ ...entry, id, work: [...journals][0] }));
  const inWork = ({ work }) => all.filter((entry) => entry.work === work).sort((a, b) => a.seq - b.seq);

  const shifts = [
    ...ofType(all, "test"),
    ...ofType(all, "mend").flatMap((mend) => (mend.shift ? { ...mend, ...mend.shift } : [])),
  ];
  const tests = shifts.filter((test) =>
    isSince(
      settings.findLast(({ begins }) => begins),
      test,
    ),
  );
  const hoursOf = (test) =>
    test.hours ??
    ofType(inWork(test), "open")
      .map(({ plan }) => rules.quote(plan).hours)
      .at(-1);
  const isSure = (test) =>
    inWork(test).every(
      (other) =>
        other.test !== test.id && other.action !== test.id && (other.id === test.id || other.builder !== test.builder),
    ) && ofType(inWork(test), "demolish", "finish", "abandon").every(({ seq }) => seq !== test.seq);
  for (const { key, spent } of preparation.builders) {
    const theirs = tests.filter(({ builder }) => builder === key);
    assert(spent <= sum(theirs.map(hoursOf)), "An hour is spent twice.");
    assert(spent >= sum(theirs.filter(isSure).map(hoursOf)), "A test has spent no hours.");
  }

  for (const [material, { left }] of Object.entries(preparation.stores)) {
    const counted = settings.findLast(({ stores }) => stores?.[material] !== undefined);
    const finishes = ofType(all, "finish").filter((finish) => !finish.outright && isSince(counted, finish));
    // A job can be finished again after it was reopened, and then only one of its finishes counts.
    const mostByJob = new Map();
    for (const finish of finishes) {
      const job = [finish.work, finish.job, finish.work === HOUSE && finish.id].join();
      mostByJob.set(job, Math.max(mostByJob.get(job) ?? 0, rules.quote(finish.plan).materials[material] ?? 0));
    }
    const most = sum([...mostByJob.values(), ...ofType(all, "mend").map(({ materials }) => materials[material] ?? 0)]);
    assert(counted.stores[material] - left <= most, "A store is spent twice.");
  }
}

export function checkSitrep(sitrep, world, rules, lost) {
  const journals = Object.values(flagsOf(world.scenes[0]).sitreps).map(entriesOf);
  const open = journals.filter((entries) => ofType(entries, "archive").length === 0);
  const [current] = open.sort(([a], [b]) => b.number - a.number || (a.id < b.id ? 1 : -1));
  const run = after(current, "reset");
  const entries = run.slice(run.findIndex(({ type }) => type === "start"));
  const { setup, score, enemyScore, outcome } = sitrep;
  const events = sitrep.events.filter(({ type }) => type !== "presence");

  // A contest is an event only once it is settled.
  const plain = ofType(entries, "event", "interact", "deed").filter(({ opponents }) => !opponents?.length);
  const undone = ofType(entries, "undo").map(({ event }) => event);
  const dropped = entries.flatMap(({ drops = [] }) => drops);
  const isRival = (a, b) =>
    a !== b && a.who?.token === b.who?.token && a.turn && a.turn === b.turn && a.round === b.round;
  const misfits = ({ type, round, event, objective, side }) => {
    try {
      return !rules.sitrepState(setup, [{ type, objective, side, success: true, ...event, round }], round);
    } catch {
      return true;
    }
  };
  const hasRival = (entry) => misfits(entry) || entries.some((other) => isRival(entry, other));
  const kept = (list) => list.filter(({ id }) => !dropped.includes(id));
  const contests = idsOf(entries.filter(({ opponents }) => opponents?.length));
  const shown = kept(events).filter(({ id }) => !contests.includes(id));
  shownOnce(
    "events",
    shown,
    kept(plain).filter(({ id }) => !undone.includes(id)),
    hasRival,
    lost,
  );
  assert.equal(new Set(idsOf(events)).size, events.length, "An event counts twice.");
  const turns = entries.filter(({ id, type }) => type === "interact" && idsOf(events).includes(id));
  assert(!turns.some((a) => turns.some((b) => isRival(a, b))), "A token Interacts twice in a turn.");

  const { clock, round: pausedIn = 0 } = [entries[0], ...ofType(entries, "attach", "pause")].at(-1);
  const combatRound = Math.max(1, world.combats.find(({ _id }) => _id === COMBAT).round);
  const round = Math.max(setup.firstRound, clock ? combatRound + clock.offset : pausedIn);
  const records = recordsIn(entries, misfits);
  assert.deepEqual(
    new Map(ofType(sitrep.events, "presence").map((record) => [record.round, record.zones])),
    records,
    "A past round's record has changed.",
  );
  const isOverZones = !misfits({ type: "presence", round, event: { zones: {} } });
  let reached = setup.firstRound;
  while (reached < round && (!isOverZones || records.has(reached))) reached++;
  const wanted = rules.sitrepState(setup, sitrep.events, reached);
  // A victory waits while the GM has not said what the fall of the last PC means.
  if (ofType(entries, "fall").at(-1)?.state === "asked" && /victory/.test(wanted.outcome) && !outcome) return;
  assert.deepEqual(
    [score, enemyScore, outcome],
    [wanted.score, wanted.enemyScore, wanted.outcome],
    "The score is not the one that the rules give.",
  );

  const gone = wanted.applied.map((at) => sitrep.events[at]).filter(({ type }) => type === "extract");
  assert.deepEqual(
    world.scenes[0].tokens
      .filter((token) => flagsOf(token).extracted && !flagsOf(token).objective)
      .map(({ _id }) => _id)
      .sort(),
    [...new Set(gone.map(({ token }) => token))].sort(),
    "Those who are off the map are not those who extracted.",
  );
}

/** By round: the first record that was stored, unless the GM has corrected or dropped it. */
function recordsIn(entries, misfits) {
  const records = new Map();
  for (const { type, round: from, through, zones, corrects } of ofType(entries, "presence", "unrecord")) {
    if (type === "unrecord") records.delete(from);
    for (let round = from; round <= through; round++) {
      if ((corrects || !records.has(round)) && !misfits({ type, round, event: { zones } })) records.set(round, zones);
    }
  }
  return records;
}
