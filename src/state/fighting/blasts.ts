// This file computes which tokens a blast catches, how their cover changes the damage, and the wear that the blast
// causes.
import * as v from "valibot";
import { turnOn } from "../../foundry/combats.js";
import { writeFlags } from "../../foundry/flags.js";
import { bodyAt, bodyOf, isWithin, snap } from "../../foundry/grid.js";
import { idOf, stableId } from "../../foundry/ids.js";
import { rulings } from "../../foundry/settings.js";
import { hasSecretDisposition, isObjective, isPlayers, placementOf, whoIs } from "../../foundry/tokens.js";
import type { Spot } from "../../foundry/versions.js";
import { isSamePoint } from "../../geometry/plane.js";
import { type Hit, resolveHit } from "../../rules/works/hits.js";
import { additions } from "../../storage/journal.js";
import type { Caught } from "../../storage/scene-entries.js";
import type { SceneRecord, StoredBlast } from "../../storage/scene-record.js";
import { StoredResult, type WorkEntry } from "../../storage/works/entries.js";
import type { GrenadeRequest } from "../../storage/works/record.js";
import { isDefeated } from "../defeat.js";
import { sceneRecord } from "../scene-journal.js";
import { ablativeLeft, coverOf, coversOf } from "../works/cover.js";
import type { Work } from "../works/work.js";
import { workById } from "../works/works.js";
import { type Grenade, grenadesOn } from "./sumps.js";

export interface Blast {
  spot: Spot;
  /** The radius is measured in spaces. */
  radius: number;
  damage: number;
  penetration: number;
}

export function blastsOn(scene: Scene): StoredBlast[] {
  const { blasts, undoneBlasts } = sceneRecord(scene);
  return blasts.filter(({ id }) => !undoneBlasts.has(id));
}

/** Returns the grenade that landed in this space during this turn, if it has yet to go off. */
export function grenadeFor(scene: Scene, spot: Spot): Grenade | undefined {
  const explodedIds = blastsOn(scene).map(({ grenade }) => grenade);
  const liesThere = ({ at, turn }: GrenadeRequest): boolean =>
    !!at && isSamePoint(at, snap(scene, spot)) && turn === turnOn(scene);
  return grenadesOn(scene).findLast(
    ({ id, parts }) => !explodedIds.includes(id) && parts.some(({ request }) => liesThere(request)),
  );
}

function isCaught(scene: Scene, token: TokenDocument, { spot, radius }: Blast): boolean {
  const { elevation, level } = placementOf(token);
  const isInReach = Math.abs(elevation - spot.elevation) <= (radius + 0.5) * scene.grid.distance;
  if (!isInReach || (spot.level && level !== spot.level) || isObjective(token) || isDefeated(token)) return false;
  return isWithin(scene, bodyAt(scene, spot), bodyOf(scene, token), radius);
}

/**
 * Ruling: a blast is one hit on the body of each token that it catches. It wears a slot once, however many tokens are
 * behind that slot.
 */
export function judgeBlast(scene: Scene, blast: Blast): Caught[] {
  const { spot, damage, penetration } = blast;
  const grenade = grenadeFor(scene, spot);
  const sumps = grenade?.sumped ? grenade.parts.map(({ work }) => work) : [];
  const worn = new Set<string>();
  const ablated: Work[] = [];

  function resolveForToken(token: TokenDocument): Caught {
    const [sumped] = coversOf(token, sumps);
    const cover = sumped ?? coverOf(token, { ...spot, ...snap(scene, spot) });
    const hit: Hit = { kind: sumped ? "sumped-grenade" : "ranged", damage, penetration, location: "body" };
    const shelter = cover && { cover: cover.cover, concealment: cover.concealment };
    const isSecret = token.hidden || hasSecretDisposition(token) || !!cover?.work.hidden;
    const secretSeenBy = isPlayers(token) ? "owners" : "gms";
    const common = { who: whoIs(token), seenBy: isSecret ? secretSeenBy : "all", shelter, hit } as const;
    if (!cover || cover.soft)
      return { ...common, result: { stopped: 0, damage, penetration, wear: 0, ablated: false } };
    const { work, slot: place } = cover;
    const ablative = ablativeLeft(work) > ablated.filter((other) => other === work).length;
    const result = v.parse(StoredResult, resolveHit(hit, { ...cover, ablative }, rulings()));
    if (result.ablated) ablated.push(work);
    if (worn.has(work.id + String(place))) result.wear = 0;
    if (result.wear > 0) worn.add(work.id + String(place));
    return { ...common, slot: { work: work.id, opened: work.opened, place }, result };
  }

  // Visible tokens are resolved first, so that their results do not reveal a hidden token.
  const caught = scene.tokens.filter((token) => isCaught(scene, token, blast));
  return caught.sort((a, b) => Number(a.hidden) - Number(b.hidden)).map(resolveForToken);
}

/** Returns the entries that a work's journal should hold for the scene's blasts, each paired with its id. */
function entriesFor(work: Work, { blasts, undoneBlasts }: SceneRecord): [string, WorkEntry][] {
  return blasts.flatMap(({ id: blast, caught }) =>
    caught.flatMap(({ who, slot, hit, result }, index): [string, WorkEntry][] => {
      if (slot?.work !== work.id || slot.opened !== work.opened) return [];
      const id = stableId(blast, index);
      const undoEntry: [string, WorkEntry] = [stableId("undo", id), { type: "strike", hit: id }];
      return [
        [id, { type: "hit", who, place: slot.place, hit, result, blast }],
        ...(undoneBlasts.has(blast) ? [undoEntry] : []),
      ];
    }),
  );
}

/**
 * Adds any missing blast hits to the works' journals. One blast can wear several works, and each is a separate
 * document, so running this again completes what a GM who disconnected left half done.
 */
export async function wearByBlasts(scene: Scene, only?: string): Promise<void> {
  const record = sceneRecord(scene);
  const hitWorkIds = new Set(record.blasts.flatMap(({ caught }) => caught.flatMap(({ slot }) => slot?.work ?? [])));
  for (const id of hitWorkIds) {
    if (only && id !== only) continue;
    // The work is looked up here, because it may have changed while the previous work was being written.
    const work = workById(scene, id);
    if (!work) continue;
    const { journal, region } = work;
    const stored = new Set(journal.entries.map(idOf));
    const missing = entriesFor(work, record).filter(([entry]) => !stored.has(entry));
    if (missing.length > 0) await writeFlags(region, { work: additions(journal, missing) });
  }
}
