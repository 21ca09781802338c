// This file declares what foundry-vtt-types lacks, and what Dig In adds to Foundry's configuration.

import type { Api } from "./api/api.js";
import type { Outcome, Plan } from "./rules/index.js";
import type { Waypoint } from "./state/works/trap-paths.js";
import type { Placement } from "./foundry/tokens.js";

/** Stored data is `unknown` until a schema has validated it. */
type Flags = { "dig-in": Record<string, unknown> };

declare global {
  /** An update deletes any key that has this value. The global exists on v14 only. */
  const _del: object;

  interface SettingConfig {
    "dig-in.dice": string;
    "dig-in.dc": number;
    "dig-in.counting": string;
    "dig-in.comradeBonus": number;
    "dig-in.sandbagCover": number;
    "dig-in.wearPerHit": number;
    "dig-in.ablativeHits": number;
    "dig-in.furtherShifts": boolean;
    "dig-in.systemRolls": boolean;
    "dig-in.adapterFailedIn": string;
    "dig-in.library": string;
    "dig-in.lastWeapon": string;
    "dig-in.lastAttack": string;
    "dig-in.carriedOver": boolean;
    "dig-in.lastChecks": Record<string, string>;
    "dig-in.positions": Record<string, { left: number; top: number }>;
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

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }

  namespace Hooks {
    interface HookConfig {
      moveToken: (token: TokenDocument, movement: Movement, options: object, user: User) => void;
      preUpdateActor: (actor: Actor, update: { flags?: object }) => void;
      "dig-in.preSelfCheck": (id: string) => boolean;
      "dig-in.ready": (api: Api) => void;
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
  origin: Placement;
  passed: { waypoints: Waypoint[] };
}
