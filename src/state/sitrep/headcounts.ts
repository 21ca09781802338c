// Who counts in the zones that score.
import { idOf } from "../../foundry/ids.js";
import { isOnScene, ownWeightOf, sideOf, whoIs } from "../../foundry/tokens.js";
import { sum, tidy } from "../../rules/arithmetic.js";
import { hasWeights, weightOf } from "../../rules/sitrep/numbers.js";
import { numbersOf } from "../../rules/sitrep/presets.js";
import type { Headcounts, Side } from "../../rules/sitrep/sides.js";
import { InZone } from "../../storage/sitrep/entries.js";
import type { Run } from "../../storage/sitrep/record.js";
import { system } from "../../systems/system.js";
import { cacheOf } from "../cache.js";
import { isPc } from "../characters.js";
import { isOnField } from "../defeat.js";
import type { Zone } from "./sitrep.js";
import { currentSitrep } from "./sitreps.js";
import { isInZone, zoneById, zonesOf } from "./zones.js";

const scoringZones = (scene: Scene, { setup }: Run): Zone[] =>
  zonesOf(scene).filter(({ id }) => setup.objectives.includes(id));

const zonesUnder = (scene: Scene, zones: Zone[], token: TokenDocument): string[] =>
  zones.filter((zone) => isInZone(scene, zone, token)).map(idOf);

function entriesFor(run: Run, token: TokenDocument, zones: string[]): InZone[] {
  const side = zones.length > 0 && sideOf(token);
  if (!side || !isOnField(token) || (side === "pc" && !run.allies && !isPc(token))) return [];
  const numbers = numbersOf(run.setup);
  const weight = weightOf(numbers, hasWeights(numbers) ? system.templatesOf(token.actor) : [], ownWeightOf(token));
  return weight > 0 ? zones.map((zone) => ({ zone, who: whoIs(token), side, weight })) : [];
}

/** Read afresh from the map. */
export function whoStandsWhere(scene: Scene, run: Run): InZone[] {
  const zones = scoringZones(scene, run);
  return scene.tokens.contents.flatMap((token) => entriesFor(run, token, zonesUnder(scene, zones, token)));
}

export function headcountsOf({ setup }: Run, present: InZone[]): Headcounts {
  const weightIn = (zone: string, side: Side): number =>
    tidy(sum(present.filter((one) => one.zone === zone && one.side === side).map(({ weight }) => weight)));
  return Object.fromEntries(
    setup.objectives.map((zone) => [zone, { pc: weightIn(zone, "pc"), npc: weightIn(zone, "npc") }]),
  );
}

/** As the tokens stand now. It is kept until one of them comes, goes or changes. */
export function liveHeadcounts(scene: Scene, run: Run): Headcounts {
  const cache = cacheOf(scene);
  cache.inZones ??= new Map(
    scene.tokens.contents.flatMap((token) => {
      const zones = zonesUnder(scene, scoringZones(scene, run), token);
      return zones.length > 0 ? [[token, { zones, entries: entriesFor(run, token, zones) }] as const] : [];
    }),
  );
  return headcountsOf(
    run,
    [...cache.inZones.values()].flatMap(({ entries }) => entries),
  );
}

/** Takes in a token's move, change or deletion, and says whether a headcount may have changed. */
export function noteTokenInZones(scene: Scene, token: TokenDocument, onlyMoved: boolean): boolean {
  const { inZones } = cacheOf(scene);
  const run = inZones && currentSitrep(scene)?.run;
  // Zones that nobody has looked at yet are read afresh when someone does.
  if (!run) return false;
  const before = inZones.get(token)?.zones ?? [];
  const zones = isOnScene(token) ? zonesUnder(scene, scoringZones(scene, run), token) : [];
  if (before.join() === zones.join() && (onlyMoved || zones.length === 0)) return false;
  if (zones.length > 0) inZones.set(token, { zones, entries: entriesFor(run, token, zones) });
  else inZones.delete(token);
  return true;
}

/** A zone whose Region is gone is not taken for empty unless the GM says so. */
export function hasEveryZone(scene: Scene, run: Run): boolean {
  const removed = run.events.flatMap((event) => (event.type === "remove" ? event.objective : []));
  return run.setup.objectives.every((id) => removed.includes(id) || zoneById(scene, id));
}
