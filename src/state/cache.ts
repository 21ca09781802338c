// All that is worked out from a scene's documents and kept. Nothing else holds on to it, so nothing else can go stale.
import { idOf } from "../foundry/ids.js";
import type { Course } from "../geometry/course.js";
import type { Box } from "../geometry/plane.js";
import type { Journal, Problem } from "../storage/journal.js";
import type { PreparationEntry, Spending } from "../storage/preparation/entries.js";
import type { PreparationRecord } from "../storage/preparation/fold.js";
import type { SceneEntry } from "../storage/scene-entries.js";
import type { SceneRecord } from "../storage/scene-record.js";
import type { Sitrep, SitrepInPlay, Standing, Zone } from "./sitrep/sitrep.js";
import type {
  ArmedTrap,
  Departure,
  Occupant,
  PlacedHazard,
  Presence,
  Reading,
  Section,
  Shift,
  Work,
} from "./works/work.js";

/** The data of the documents that a work puts on the map. */
export interface Parts {
  Tile: (Box & { _id: string })[];
  Region: { _id: string }[];
}

interface WorkCache {
  /** The tokens that stand in it, by id. */
  inside?: Map<string, Presence>;
  occupants?: Occupant[];
  armedTraps?: PlacedHazard[];
  parts?: Parts;
  course?: Course;
  sections?: Section[];
  finishedShifts?: Shift[];
}

/** What has changed. */
type Stale =
  | { in: "region"; region: RegionDocument }
  | { in: "occupants"; work: Work }
  /** Entries were added to its journal, and this is what it now is. */
  | { in: "entries"; work: Work }
  | { in: "shape" | "flags" | "journal" | "preparation" | "sitreps" | "combatants" };

class SceneCache {
  readonly readings = new Map<RegionDocument, Reading>();
  works?: Work[];
  /** Those that have ever asked for a roll. */
  asking?: Work[];
  armedTraps?: ArmedTrap[];
  /** Where each token was when this client last heard of it. */
  tokenBoxes?: Map<TokenDocument, Box>;
  sitreps?: Sitrep[];
  journal?: Journal<SceneEntry> | Problem;
  record?: SceneRecord;
  preparation?: { journal: Journal<PreparationEntry>; record: PreparationRecord | null } | Problem;
  spending?: Spending;
  markedDefeated?: Set<string | null>;
  /** The score of the run that was last asked for, in the round that it was asked for. */
  scored?: Pick<SitrepInPlay, "run" | "round" | "state" | "unrecorded">;
  zones?: Zone[];
  /** The tokens in the zones that score. */
  inZones?: Map<TokenDocument, Standing>;
  /** The tokens that were deleted since this client loaded, by id. */
  readonly deleted = new Map<string, TokenDocument>();
  /** By work and token: what each had when it last left. */
  readonly departures = new Map<string, Departure>();
  /** A work is replaced whenever its Region changes, and takes these with it. */
  readonly #byWork = new WeakMap<Work, WorkCache>();

  of(work: Work): WorkCache {
    const kept = this.#byWork.get(work) ?? {};
    this.#byWork.set(work, kept);
    return kept;
  }

  #forgetAcrossWorks(): void {
    this.asking = undefined;
    this.armedTraps = undefined;
    this.spending = undefined;
  }

  #forgetRegions(): void {
    this.#forgetAcrossWorks();
    this.works = undefined;
    this.zones = undefined;
    this.inZones = undefined;
  }

  invalidate(stale: Stale): void {
    switch (stale.in) {
      case "region":
        for (const [region, reading] of this.readings) {
          const hasAsStorey = typeof reading === "object" && reading.work?.links.storey.has(idOf(stale.region));
          if (region === stale.region || hasAsStorey) this.readings.delete(region);
        }
        this.#forgetRegions();
        break;
      case "entries":
        this.readings.set(stale.work.region, { journal: stale.work.journal, work: stale.work });
        this.works = this.works?.map((work) => (work.id === stale.work.id ? stale.work : work));
        this.#forgetAcrossWorks();
        break;
      case "shape":
        this.readings.clear();
        this.tokenBoxes = undefined;
        this.#forgetRegions();
        break;
      case "occupants":
        this.of(stale.work).occupants = undefined;
        break;
      case "flags":
        for (const flag of ["journal", "preparation", "sitreps"] as const) this.invalidate({ in: flag });
        break;
      case "journal":
        this.journal = undefined;
        this.record = undefined;
        break;
      case "preparation":
        this.preparation = undefined;
        this.spending = undefined;
        break;
      case "sitreps":
        this.sitreps = undefined;
        this.inZones = undefined;
        break;
      case "combatants":
        this.markedDefeated = undefined;
    }
  }
}

const caches = new WeakMap<Scene, SceneCache>();

export function cacheOf(scene: Scene): SceneCache {
  let cache = caches.get(scene);
  if (!cache) {
    cache = new SceneCache();
    caches.set(scene, cache);
  }
  return cache;
}

/** A token as it is, or as this client last saw it before it was deleted. */
export const lastKnownToken = (scene: Scene, id: string): TokenDocument | undefined =>
  scene.tokens.get(id) ?? cacheOf(scene).deleted.get(id);
