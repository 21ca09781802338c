// All that a release of format 1 can read. It is a record of that release, so it names no table of today's and never changes.
import * as v from "valibot";
import { wholeBetween } from "../values.js";
import type { JournalName, RawEntry } from "./migration.js";

const oneOf = (names: string): v.GenericSchema<string> => v.picklist(names.split(" "));
const entry = (type: string, fields: v.ObjectEntries = {}): v.GenericSchema =>
  v.strictObject({ type: v.literal(type), ...fields });

const text = v.string();
const flag = v.boolean();
const number = v.number();
const name = v.pipe(text, v.maxLength(80));
const ids = v.pipe(v.array(text), v.maxLength(1000));
const figure = wholeBetween(-999, 999);
const count = wholeBetween(0, 1000);
const round = wholeBetween(1, 1000);
const pcs = wholeBetween(1, 100);
const side = oneOf("pc npc");
const who = v.object({ token: v.nullable(text), name: text, hidden: flag });
const bonus = wholeBetween(0, 20);

const check = v.union([
  v.strictObject({ dice: v.literal("d100"), roll: number, target: figure, bonus }),
  v.strictObject({ dice: v.literal("lancer"), total: figure, bonus }),
]);

function planOf(blueprint: string, addons: string): v.GenericSchema {
  const taken = v.union([flag, count, v.record(oneOf("door window opening"), count)]);
  const isOffered = ([addon, value]: [string, unknown]): boolean => !value || addons.split(" ").includes(addon);
  return v.strictObject({
    blueprint: v.literal(blueprint),
    addons: v.optional(
      v.pipe(
        v.record(text, taken),
        v.check((all) => Object.entries(all).every(isOffered)),
      ),
    ),
    building: v.optional(v.strictObject({ cover: count, capacity: count, attic: v.optional(flag) })),
  });
}

const plan = v.union([
  planOf("foxhole", "extra-capacity ablative concealment half-time"),
  planOf("trench", "extra-capacity concealment half-time sandbags wire firing-step grenade-sumps"),
  planOf(
    "house",
    "half-time sandbags wire grenade-sumps grenade-traps firing-holes barricades stairs-removed observation-post",
  ),
]);

const requests = [entry("answer", { request: text, who, skill: text, check }), entry("cancel", { request: text })];

const work = v.union([
  entry("open", { plan, name, side, hidden: flag, finished: flag }),
  entry("edit", {
    switches: v.partial(v.strictObject({ name, side, hidden: flag, tools: flag, repeats: flag, art: flag })),
  }),
  entry("plan", { plan }),
  entry("test", {
    job: number,
    builder: text,
    actor: v.nullable(text),
    who,
    skill: oneOf("athletics lore-tactica lore-war technomat awareness dodge parry demolition"),
    trigger: v.optional(v.strictObject({ id: name, label: name })),
    comrade: flag,
    other: figure,
    check,
  }),
  entry("amend", { test: text, check }),
  entry("strike", { test: text }),
  entry("strike", { hit: text }),
  entry("finish", { job: number, plan }),
  entry("abandon", { job: number }),
  entry("demolish"),
  entry("repair"),
  entry("position", { token: text, position: oneOf("standing ducked observer") }),
  entry("hit", {
    who,
    place: wholeBetween(0, 999),
    hit: v.strictObject({
      kind: oneOf("ranged melee inside sumped-grenade"),
      damage: figure,
      penetration: figure,
      location: oneOf("head body arms legs"),
    }),
    result: v.strictObject({ stopped: figure, damage: figure, penetration: figure, wear: figure, ablated: flag }),
  }),
  entry("link", { home: text, link: oneOf("storey stair hole escape"), target: text, on: flag }),
  entry("ladder", { up: flag }),
  entry("breach", { who, wall: v.nullable(text), skill: oneOf("athletics demolition"), check }),
  entry("hazard", { kind: oneOf("trap wire"), u: number, v: number, storey: v.nullable(text) }),
  entry("lift", { hazard: text }),
  entry("call", { builders: v.array(v.strictObject({ token: text, builder: text })) }),
  entry("grenade", { tokens: ids, at: v.optional(v.strictObject({ x: number, y: number })) }),
  entry("decline", { request: text, tokens: ids }),
  entry("trap", { hazard: text, token: text }),
  ...requests,
]);

const kindOfSitrep = { mode: oneOf("fortify holdout"), duration: oneOf("short medium long") };
const briefing = v.strictObject({ ...kindOfSitrep, stakes: v.pipe(text, v.maxLength(1000)) });
const clock = v.strictObject({ combat: text, scene: text, offset: number });
const timing = { round, drops: v.array(text) };
const objectives = v.pipe(v.array(v.strictObject({ id: text, name: text, hidden: flag })), v.maxLength(50));

const gmEvent = v.union([
  entry("remove", { objective: text }),
  entry("adjust", { points: figure }),
  entry("retreat"),
  entry("set-control", { objective: text, held: flag }),
  entry("set-rate", { rate: wholeBetween(0, 100) }),
]);

const sitrep = v.union([
  entry("open", { number, briefing }),
  entry("brief", { changes: v.partial(briefing) }),
  entry("start", { ...kindOfSitrep, pcs, firstRound: round, objectives, clock: v.nullable(clock) }),
  entry("attach", { clock, round }),
  entry("pause", { round }),
  entry("event", { ...timing, event: gmEvent }),
  entry("interact", {
    ...timing,
    who,
    side,
    objective: text,
    turn: v.nullable(text),
    opponents: ids,
    overruled: flag,
    counting: oneOf("only-war dark-heresy rogue-trader"),
  }),
  entry("opponents", { request: text, opponents: ids }),
  entry("undo", { event: text }),
  entry("pcs", { pcs }),
  entry("reset"),
  entry("archive", { round }),
  ...requests,
]);

const scene = v.union([
  entry("receipt"),
  entry("clock", { shifts: v.array(text) }),
  entry("scale", { metres: number }),
]);

const JOURNALS: Record<JournalName, v.GenericSchema> = { work, sitrep, scene, preparation: v.never() };

export const fitsFormat1 = (journal: JournalName, given: RawEntry): boolean => v.is(JOURNALS[journal], given);

export const DICE_OF_FORMAT_1: readonly string[] = ["d100", "lancer"];
