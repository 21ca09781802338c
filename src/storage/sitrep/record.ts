// What a sitrep's journal adds up to.
import type { SitrepEvent } from "../../rules/sitrep/events.js";
import type { Setup } from "../../rules/sitrep/setup.js";
import type { Stamped } from "../journal.js";
import type { Answer, Request, Who } from "../requests.js";
import { type Attachment, type Briefing, InZone, type Look, type SitrepEntry } from "./entries.js";

export type SitrepEntryOf<Type> = Stamped<Extract<SitrepEntry, { type: Type }>>;

export type LoggedEvent = Exclude<SitrepEvent, { type: "presence" }> & { id: string; who?: Who; turn?: string | null };

export type Contest = Request & SitrepEntryOf<"interact"> & { success: boolean | null };

/** A sitrep from its start. */
export interface Run {
  id: string;
  setup: Setup;
  names: Map<string, string>;
  /** By objective: how it looked at the start, or when it was last removed. Its token may be gone. */
  looks: Map<string, Look>;
  /** The combat whose rounds it follows. */
  attachment: Attachment | null;
  /** The entry that last attached a combat or let go of one, and the round that it left the sitrep in. */
  mark: { id: string; round: number };
  /** No combat has been attached yet, so the next one to begin on the scene is its own. */
  awaitingCombat: boolean;
  events: LoggedEvent[];
  contests: Map<string, Contest>;
  /** Who stood where as each round ended, by round. */
  records: Map<number, PresenceRecord>;
  /** How often records were dropped. */
  unrecordings: number;
  /** Whether allied NPCs count in zones. */
  allies: boolean;
}

export type PresenceRecord = Extract<SitrepEvent, { type: "presence" }> & { id: string; present: InZone[] };

/** All that its score is worked out from. Its own events come first, so that their indexes stay the same. */
export const scoredEvents = ({ events, records }: Pick<Run, "events" | "records">): SitrepEvent[] => [
  ...events,
  ...records.values(),
];

export interface Wave {
  id: string;
  round: number;
  zone: string | null;
  tokens: string[];
  /** Where its tokens stood before it came on. Null until it has. */
  from: SitrepEntryOf<"arrive">["from"] | null;
}

export interface SitrepRecord extends Briefing {
  number: number;
  archived: boolean;
  run: Run | null;
  /** In order of their rounds. */
  waves: Wave[];
}

export function rollsOf({ answers, who }: Contest): { actor?: Answer; opponent?: Answer } {
  return {
    actor: answers.find((answer) => answer.who.token === who.token),
    opponent: answers.find((answer) => answer.who.token !== who.token),
  };
}
