// This file computes which tokens count in the zones that score.
import { idOf } from "../../foundry/ids.js";
import { getTokenPlacement, isOnScene, readOwnWeight } from "../../foundry/tokens.js";
import { roundOffError } from "../../rules/arithmetic.js";
import { uniqueBy } from "../../rules/group-by.js";
import { computeCharacterWeight, hasWeights } from "../../rules/sitrep/numbers.js";
import { getPresetNumbers } from "../../rules/sitrep/presets.js";
import type { Headcounts } from "../../rules/sitrep/sides.js";
import type { ZonePresence } from "../../storage/sitrep/entries.js";
import { system } from "../../systems/system.js";
import { countsAsPc, getBodyKey, getTokenCharacter, toWho } from "../characters/identity.js";
import { isOnField } from "../characters/in-fight.js";
import { findTokenSide } from "../characters/sides.js";
import { derived } from "../derived.js";
import { getUntrackedRevision } from "../tracked-scenes.js";
import { findPresence } from "../works/presence.js";
import { findWork, listWorks } from "../works/works.js";
import type { SeenRun, Zone } from "./sitrep.js";
import { findCurrentSitrep } from "./sitreps.js";
import { canBeHeld } from "./work-objectives.js";
import { findZone, isInZone, listZones } from "./zones.js";

/** This records the zones that a token stands in, the key of its character, and the weight that it has in each zone. */
interface TokenInZones {
  zones: string[];
  character: string;
  /** Tokens with the same body are copies of one PC. */
  body: string;
  entries: ZonePresence[];
}

const listScoringZones = (scene: Scene, { setup }: SeenRun): Zone[] =>
  listZones(scene).filter(({ id }) => setup.objectives.includes(id));

/** A token is in a work if it has, or waits for, a slot there. Nobody can hold a wall or an obstacle. */
function isInScoringZone(scene: Scene, { works }: SeenRun, zone: Zone, token: TokenDocument): boolean {
  const work = works.has(zone.id) && findWork(scene, zone.id);
  return work ? canBeHeld(work) && !!findPresence(work, token, getTokenPlacement(token)) : isInZone(scene, zone, token);
}

const listZoneIdsUnder = (scene: Scene, run: SeenRun, zones: Zone[], token: TokenDocument): string[] =>
  zones.filter((zone) => isInScoringZone(scene, run, zone, token)).map(idOf);

function buildZoneEntries(scene: Scene, run: SeenRun, token: TokenDocument, zones: string[]): ZonePresence[] {
  const side = zones.length > 0 && findTokenSide(token);
  if (!side || !isOnField(token) || (side === "pc" && !run.allies && !countsAsPc(scene, token))) return [];
  const numbers = getPresetNumbers(run.setup);
  const weight = computeCharacterWeight(
    numbers,
    hasWeights(numbers) ? system.templatesOf(token.actor) : [],
    readOwnWeight(token),
  );
  return weight > 0 ? zones.map((zone) => ({ zone, who: toWho(token), side, weight })) : [];
}

/** Lists the tokens' entries. A PC who has several tokens in a zone counts there once. */
function listCountedEntries(standing: TokenInZones[]): ZonePresence[] {
  const keyed = standing.flatMap(({ entries, body }) =>
    entries.map((entry) => ({ entry, key: [entry.zone, entry.side, body].join() })),
  );
  return uniqueBy(keyed, ({ key }) => key).map(({ entry }) => entry);
}

/** Lists who counts in each scoring zone. The list is recomputed from the map, without the cache. */
export const computeZonePresence = (scene: Scene, run: SeenRun): ZonePresence[] =>
  listCountedEntries([...findTokensInZones(scene, run).values()]);

export function sumHeadcounts({ setup }: SeenRun, present: ZonePresence[]): Headcounts {
  const headcounts = Object.fromEntries(setup.objectives.map((zone) => [zone, { pc: 0, npc: 0 }]));
  for (const { zone, side, weight } of present) {
    const headcount = headcounts[zone];
    if (headcount) headcount[side] = roundOffError(headcount[side] + weight);
  }
  return headcounts;
}

const buildTokenInZones = (scene: Scene, run: SeenRun, token: TokenDocument, zones: string[]): TokenInZones => ({
  zones,
  character: getTokenCharacter(token).key,
  body: getBodyKey(token),
  entries: buildZoneEntries(scene, run, token, zones),
});

function findTokensInZones(scene: Scene, run: SeenRun): Map<TokenDocument, TokenInZones> {
  const scoring = listScoringZones(scene, run);
  return new Map(
    scene.tokens.contents.flatMap((token) => {
      const zones = listZoneIdsUnder(scene, run, scoring, token);
      return zones.length > 0 ? [[token, buildTokenInZones(scene, run, token, zones)] as const] : [];
    }),
  );
}

/** Returns the tokens in the scoring zones. `updateTokenInZones` updates the cached map one token at a time. */
const getTokensInZones = derived(
  (scene, run) => [listZones(scene), run, run.works.size > 0 && listWorks(scene), getUntrackedRevision(scene)],
  findTokensInZones,
);

/** Counts each side in each zone, as the tokens stand now. */
export function computeLiveHeadcounts(scene: Scene, run: SeenRun): Headcounts {
  return sumHeadcounts(run, listCountedEntries([...getTokensInZones(scene, run).values()]));
}

/** Handles a token's move, change or deletion, and returns the ids of the zones whose headcount it may have changed. */
export function updateTokenInZones(scene: Scene, token: TokenDocument, onlyMoved: boolean): string[] {
  const run = findCurrentSitrep(scene)?.run;
  const inZones = run && getTokensInZones.peek(scene, run);
  // There is no cached map to update, so the headcounts are computed when they are first asked for.
  if (!inZones) return [];
  const before = inZones.get(token);
  const zones = isOnScene(token) ? listZoneIdsUnder(scene, run, listScoringZones(scene, run), token) : [];
  const hasStayed = onlyMoved && before?.zones.join() === zones.join();
  if (zones.length === 0) inZones.delete(token);
  else if (!hasStayed) inZones.set(token, buildTokenInZones(scene, run, token, zones));

  // A pilot counts or not depending on where their mech is, so all of a character's tokens are recomputed together.
  const character = (before ?? inZones.get(token))?.character;
  const characterTokens = [...inZones].filter(([, standing]) => standing.character === character);
  if (characterTokens.every(([other]) => other === token)) return hasStayed ? [] : [...(before?.zones ?? []), ...zones];
  for (const [other, standing] of characterTokens)
    inZones.set(other, buildTokenInZones(scene, run, other, standing.zones));
  return [...(before?.zones ?? []), ...characterTokens.flatMap(([, standing]) => standing.zones)];
}

/**
 * Returns whether every scoring zone still has its Region or was removed by the GM. A zone whose Region is gone is not
 * treated as empty unless the GM says so.
 */
export function hasEveryZone(scene: Scene, run: SeenRun): boolean {
  const removed = run.events.flatMap((event) => (event.type === "remove" ? event.objective : []));
  return run.setup.objectives.every((id) => removed.includes(id) || findZone(scene, id));
}
