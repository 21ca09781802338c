// These types describe the record that a sitrep's journal is folded into.
import type { SitrepEvent } from "../../rules/sitrep/events.js";
import type { Setup } from "../../rules/sitrep/setup.js";
import type { Stamped } from "../journal.js";
import type { Answer, Request, Who } from "../requests.js";
import type { Attachment, Briefing, ObjectiveLook, SceneAtStart, SitrepEntry, ZonePresence } from "./entries.js";
import type { WaveActor, WavePlan } from "./wave-entries.js";

export type SitrepEntryOf<Type> = Stamped<Extract<SitrepEntry, { type: Type }>>;

export type LoggedEvent = Exclude<SitrepEvent, { type: "presence" }> & {
  id: string;
  who?: Who;
  turn?: string | null;
  fallen?: boolean;
};

export type Contest = Request & SitrepEntryOf<"interact"> & { success: boolean | null };

/** A run is a sitrep from its start until it is reset. */
export interface Run {
  id: string;
  setup: Setup;
  names: Map<string, string>;
  /** This set holds the ids of the objectives that are works. */
  works: Set<string>;
  /** This records the scene as the run started. It is missing from a run that was started before format 3. */
  atStart: SceneAtStart | undefined;
  /**
   * This map records how each objective looked at the start, or when it was last removed, because its token may be
   * gone. The keys are objective ids.
   */
  looks: Map<string, ObjectiveLook>;
  /** The attachment names the combat whose rounds the run follows. */
  attachment: Attachment | null;
  /**
   * The mark holds the id of the entry that last attached or detached a combat, and the round that the entry left the
   * sitrep in.
   */
  mark: { id: string; round: number };
  /** This is true until a combat is attached. Until then, the run takes the next combat to begin on the scene. */
  awaitingCombat: boolean;
  events: LoggedEvent[];
  contests: Map<string, Contest>;
  /** The records say who stood where as each round ended. They are keyed by round. */
  records: Map<number, PresenceRecord>;
  /** This number counts how often a record of presence was dropped. */
  droppedRecordCount: number;
  /** If this is true, allied NPCs count in zones. */
  allies: boolean;
  /** This is the latest entry about the fall of the last PC, if there is one. */
  fall: SitrepEntryOf<"fall"> | null;
}

type PresenceRecord = Extract<SitrepEvent, { type: "presence" }> & { id: string; present: ZonePresence[] };

/**
 * Lists everything that the run's score is computed from. The run's own events come before its records of presence, so
 * that their indexes stay the same.
 */
export const listScoredEvents = ({ events, records }: Pick<Run, "events" | "records">): SitrepEvent[] => [
  ...events,
  ...records.values(),
];

export interface Wave extends WavePlan {
  id: string;
  actors: WaveActor[];
  /** A wave that comes again does so as a new wave. `of` is the wave before it, and `number` counts from 2. */
  repeat?: { of: string; number: number };
  /** A wave with `afterLoss` follows the wave with this id or, without one, the enemies who were there at the start. */
  follows?: string;
  /** This list records where the wave's tokens stood before it arrived. It is null until the wave has arrived. */
  from: SitrepEntryOf<"arrive">["from"] | null;
  /** This list records the same places while the wave is on its way, in case the arrival is interrupted. */
  setOutFrom: SitrepEntryOf<"arrive">["from"];
  /** These tokens were made for the wave, or are being made. */
  made: NonNullable<SitrepEntryOf<"set-out">["made"]>;
  /** These of the wave's tokens were on the PCs' side as they arrived. */
  allies: string[];
}

/** Lists the ids of a wave's placed tokens and, once it has arrived, of those that were made for it. */
export const listWaveTokenIds = ({ tokens, from, made }: Wave): string[] =>
  from ? [...from, ...made].map(({ token }) => token) : tokens;

export interface SitrepRecord extends Briefing {
  number: number;
  archived: boolean;
  run: Run | null;
  /** The waves are sorted by round. */
  waves: Wave[];
}

export function findContestRolls({ answers, who }: Contest): { actor?: Answer; opponent?: Answer } {
  return {
    actor: answers.find((answer) => answer.who.token === who.token),
    opponent: answers.find((answer) => answer.who.token !== who.token),
  };
}
