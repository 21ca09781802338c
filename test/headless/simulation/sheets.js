// Holds the health on every sheet against the blasts, volleys and hits that were applied, worked out without the
// module's help.
import assert from "node:assert/strict";
import { entriesOf, flagsOf } from "../../steps/stored-world.js";

const ofType = (entries, ...types) => entries.filter(({ type }) => types.includes(type));

const passes = (check) => !!check && (check.roll === 1 || check.roll <= Math.min(99, check.target));

/** Returns what a blast does to a token after its cover and its save, or undefined while the save is due. */
function damageOf(blast, token, entries) {
  const { result, save } = blast.caught.find(({ who }) => who.token === token);
  if (!blast.weapon.save || result.damage === 0) return result.damage;
  const late = ofType(entries, "saves").filter((entry) => entry.blast === blast.id && entry.tokens.includes(token));
  const made = save ?? (late.findLast(({ isReroll }) => isReroll) ?? late[0])?.save;
  if (!made) return undefined;
  return passes(made.check) ? Math.floor(result.damage / 2) : result.damage;
}

/** Lists the damage of each hit that a volley leaves on a token after its cover and its dodge. */
function listVolleyDamage(volley, token, entries) {
  const { shots } = volley.targets.find(({ who }) => who.token === token);
  const hits = shots.flatMap(({ damage }) => damage?.result.damage || []);
  const dodges = ofType(entries, "dodge").filter((dodge) => dodge.volley === volley.id && dodge.who.token === token);
  const { check } = dodges.findLast(({ isReroll }) => isReroll) ?? dodges[0] ?? {};
  return passes(check) ? hits.toSpliced(hits.indexOf(Math.max(...hits)), 1) : hits;
}

/** Returns the damage that a step should have done. One that was interrupted has done only its first hits. */
function getExpectedDamage({ source, token, hitsLeft = 0 }, entries, commands) {
  const entry = ofType(entries, "blast", "volley").find(({ id }) => id === source);
  if (!entry)
    return [...commands.values()].find(({ name, args }) => name === "applyHit" && args.source === source).args.damage;
  if (entry.type === "blast") return damageOf(entry, token, entries);
  const hits = listVolleyDamage(entry, token, entries);
  return hits.slice(0, hits.length - hitsLeft).reduce((sum, damage) => sum + damage, 0);
}

/**
 * Lists the steps that stand. Each token's steps for one source must be numbered in turn, and apply and undo in turn.
 */
function listStandingSteps(entries) {
  const latest = new Map();
  for (const { source, steps } of ofType(entries, "sheets")) {
    for (const step of steps) {
      const earlier = latest.get(source + step.token);
      // An Apply that was interrupted between two hits of a volley is taken up again, or undone.
      const kind = earlier?.hitsLeft ? step.kind : earlier?.kind === "apply" ? "undo" : "apply";
      assert.deepEqual([step.number, step.kind], [(earlier?.number ?? -1) + 1, kind], "A step is taken twice.");
      latest.set(source + step.token, { ...step, source });
    }
  }
  return [...latest.values()].filter(({ kind }) => kind === "apply");
}

/** An Apply that was acknowledged has reached every token that it was for, unless that had nothing to take yet. */
function checkNothingIsLost(entries, commands, tokens) {
  const sheets = ofType(entries, "sheets");
  for (const [id, { name, args, told }] of commands) {
    if (name !== "applyDamage" || told !== "acknowledged") continue;
    const before = entries.slice(0, entries.findIndex((entry) => entry.id === id) + 1);
    const blast = entries.find((entry) => entry.id === args.source);
    const hasDamage = (token) =>
      blast.caught ? damageOf(blast, token, before) : listVolleyDamage(blast, token, entries).length;
    for (const { who, slot } of (blast.caught ?? blast.targets).filter(
      ({ who }) => args.tokens?.includes(who.token) ?? true,
    )) {
      // A hit on cover may have been undone on its work's page, which takes it off the blast.
      if (slot || !hasDamage(who.token) || !tokens.some(({ _id }) => _id === who.token)) continue;
      const isReached = sheets.some(
        ({ source, steps }) => source === blast.id && steps.some(({ token }) => token === who.token),
      );
      assert(isReached, "An Apply was acknowledged, but left a sheet out.");
    }
  }
}

/** Returns the number of steps that stand. */
export function checkSheets(world, pristine, commands) {
  const [scene] = world.scenes;
  const entries = entriesOf(flagsOf(scene).journal);
  assert.deepEqual(flagsOf(scene).damageLock ?? {}, {}, "The damage lock is left taken.");
  const standing = listStandingSteps(entries);
  const undone = ofType(entries, "undo-blast", "undo-volley").map(({ blast, volley }) => blast ?? volley);
  for (const step of standing) {
    assert(!undone.includes(step.source), "An undone blast or volley is on a sheet.");
    assert.equal(-step.changes.health, getExpectedDamage(step, entries, commands), "A sheet took other damage.");
  }
  for (const { _id, actorId, actorLink, delta } of scene.tokens) {
    const original = pristine.actors.find((actor) => actor._id === actorId);
    if (!original) continue;
    const stored = (actorLink ? undefined : delta.system) ?? world.actors.find((actor) => actor._id === actorId).system;
    const lost = standing.filter(({ token }) => token === _id).reduce((sum, { changes }) => sum - changes.health, 0);
    assert.equal(stored.health, original.system.health - lost, "Damage is applied twice, or is lost.");
  }
  checkNothingIsLost(entries, commands, scene.tokens);
  return standing.length;
}
