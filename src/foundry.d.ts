// What foundry-vtt-types lacks, and what Dig In adds to Foundry's configuration.

import type { Outcome, Plan } from "./rules/index.js";

/** Stored data is `unknown` until a schema has read it. */
type Flags = { "dig-in": Record<string, unknown> };

declare global {
  /** v14 only: as the value of a key in an update, deletes the key. */
  const _del: object;

  interface SettingConfig {
    "dig-in.counting": string;
    "dig-in.comradeBonus": number;
    "dig-in.sandbagCover": number;
    "dig-in.wearPerHit": number;
    "dig-in.ablativeHits": number;
    "dig-in.systemRolls": boolean;
  }

  interface FlagConfig {
    Actor: Flags;
    ChatMessage: Flags;
    Region: Flags;
    RegionBehavior: Flags;
    Scene: Flags;
    Tile: Flags;
    Token: Flags;
    Wall: Flags;
  }
}

export {};

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      moveToken: (token: TokenDocument, movement: Movement) => void;
      "dig-in.ready": (api: import("./api.js").Api) => void;
      getHeaderControlsActorSheetV2: (sheet: { document: Actor }, controls: object[]) => void;
      "dig-in.workFinished": (scene: Scene, work: { id: string; name: string; plan: Plan; upgrade: boolean }) => void;
      "dig-in.controlChanged": (scene: Scene, change: { objective: string; held: boolean; rate: number }) => void;
      "dig-in.roundScored": (scene: Scene, round: { round: number; points: number; score: number }) => void;
      "dig-in.sitrepEnded": (scene: Scene, end: { outcome: Outcome; score: number }) => void;
    }
  }
}

interface Movement {
  id: string;
  origin: import("./world/tokens.js").Placement;
  passed: { waypoints: import("./world/hazards.js").Waypoint[] };
}
