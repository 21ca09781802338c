// This file computes which tokens count in the zones that score.
import { idOf } from "../../foundry/ids.js";
import { isOnScene, ownWeightOf, sideOf, whoIs } from "../../foundry/tokens.js";
import { tidy } from "../../rules/arithmetic.js";
import { hasWeights, weightOf } from "../../rules/sitrep/numbers.js";
import { numbersOf } from "../../rules/sitrep/presets.js";
import type { Headcounts } from "../../rules/sitrep/sides.js";
import { InZone } from "../../storage/sitrep/entries.js";
import { system } from "../../systems/system.js";
import { characterOfToken, countsAsPc } from "../characters.js";
import { isOnField } from "../defeat.js";
import { derived } from "../derived.js";
import type { SeenRun, Zone } from "./sitrep.js";
import { currentSitrep } from "./sitreps.js";
import { isInZone, zoneById, zonesOf } from "./zones.js";

/** This records the zones that a token stands in, the key of its character, and the weight that it has in each zone. */
interface Standing {
  zones: string[];
  character: string;
  entries: InZone[];
}

const scoringZones = (scene: Scene, { setup }: SeenRun): Zone[] =>
  zonesOf(scene).filter(({ id }) => setup.objectives.includes(id));

const zonesUnder = (scene: Scene, zones: Zone[], token: TokenDocument): string[] =>
  zones.filter((zone) => isInZone(scene, zone, token)).map(idOf);

function entriesFor(scene: Scene, run: SeenRun, token: TokenDocument, zones: string[]): InZone[] {
  const side = zones.length > 0 && sideOf(token);
  if (!side || !isOnField(token) || (side === "pc" && !run.allies && !countsAsPc(scene, token))) return [];
  const numbers = numbersOf(run.setup);
  const weight = weightOf(numbers, hasWeights(numbers) ? system.templatesOf(token.actor) : [], ownWeightOf(token));
  return weight > 0 ? zones.map((zone) => ({ zone, who: whoIs(token), side, weight })) : [];
}

/** Lists who counts in each scoring zone. The list is recomputed from the map, without the cache. */
export function whoStandsWhere(scene: Scene, run: SeenRun): InZone[] {
  const zones = scoringZones(scene, run);
  return scene.tokens.contents.flatMap((token) => entriesFor(scene, run, token, zonesUnder(scene, zones, token)));
}

export function headcountsOf({ setup }: SeenRun, present: InZone[]): Headcounts {
  const headcounts = Object.fromEntries(setup.objectives.map((zone) => [zone, { pc: 0, npc: 0 }]));
  for (const { zone, side, weight } of present) {
    const headcount = headcounts[zone];
    if (headcount) headcount[side] = tidy(headcount[side] + weight);
  }
  return headcounts;
}

const standingOf = (scene: Scene, run: SeenRun, token: TokenDocument, zones: string[]): Standing => ({
  zones,
  character: characterOfToken(token).key,
  entries: entriesFor(scene, run, token, zones),
});

function findTokensInZones(scene: Scene, run: SeenRun): Map<TokenDocument, Standing> {
  const scoring = scoringZones(scene, run);
  return new Map(
    scene.tokens.contents.flatMap((token) => {
      const zones = zonesUnder(scene, scoring, token);
      return zones.length > 0 ? [[token, standingOf(scene, run, token, zones)] as const] : [];
    }),
  );
}

/** Returns the tokens in the scoring zones. `noteTokenInZones` updates the cached map one token at a time. */
const tokensInZones = derived((scene, run) => [zonesOf(scene), run], findTokensInZones);

/** Counts each side in each zone, as the tokens stand now. */
export function liveHeadcounts(scene: Scene, run: SeenRun): Headcounts {
  const present = [...tokensInZones(scene, run).values()].flatMap(({ entries }) => entries);
  return headcountsOf(run, present);
}

/** Handles a token's move, change or deletion, and returns the ids of the zones whose headcount it may have changed. */
export function noteTokenInZones(scene: Scene, token: TokenDocument, onlyMoved: boolean): string[] {
  const run = currentSitrep(scene)?.run;
  const inZones = run && tokensInZones.peek(scene, run);
  // There is no cached map to update, so the headcounts are computed when they are first asked for.
  if (!inZones) return [];
  const before = inZones.get(token);
  const zones = isOnScene(token) ? zonesUnder(scene, scoringZones(scene, run), token) : [];
  const hasStayed = onlyMoved && before?.zones.join() === zones.join();
  if (zones.length === 0) inZones.delete(token);
  else if (!hasStayed) inZones.set(token, standingOf(scene, run, token, zones));

  // A pilot counts or not depending on where their mech is, so all of a character's tokens are recomputed together.
  const character = (before ?? inZones.get(token))?.character;
  const characterTokens = [...inZones].filter(([, standing]) => standing.character === character);
  if (characterTokens.every(([other]) => other === token)) return hasStayed ? [] : [...(before?.zones ?? []), ...zones];
  for (const [other, standing] of characterTokens) inZones.set(other, standingOf(scene, run, other, standing.zones));
  return [...(before?.zones ?? []), ...characterTokens.flatMap(([, standing]) => standing.zones)];
}

/**
 * Returns whether every scoring zone still has its Region or was removed by the GM. A zone whose Region is gone is not
 * treated as empty unless the GM says so.
 */
export function hasEveryZone(scene: Scene, run: SeenRun): boolean {
  const removed = run.events.flatMap((event) => (event.type === "remove" ? event.objective : []));
  return run.setup.objectives.every((id) => removed.includes(id) || zoneById(scene, id));
}
