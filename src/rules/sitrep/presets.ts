// Each sitrep that Dig In ships is one mechanic with its numbers.

export interface Preset {
  mechanic: "claim" | "rate";
  objectives: {
    /** How many it is meant for. */
    usual: number[];
    /** It is played around one, which the GM is offered in the middle of a deployment zone. */
    single: boolean;
    /** The least Size that they are meant to have. */
    size: number;
  };
  /** What an opponent must be next to, to contest an Interact. */
  contestedAround: "objective" | "character";
  /** So many rounds in a row that score nothing end it as a retreat would. */
  scorelessLimit: number | null;
}

export const HOLDOUT_SIZE = 3;
export const SCORELESS_LIMIT = 2;

const SHIPPED = {
  fortify: {
    mechanic: "claim",
    objectives: { usual: [3, 4], single: false, size: 1 },
    contestedAround: "objective",
    scorelessLimit: null,
  },
  holdout: {
    mechanic: "rate",
    objectives: { usual: [1], single: true, size: HOLDOUT_SIZE },
    contestedAround: "character",
    scorelessLimit: SCORELESS_LIMIT,
  },
} satisfies Record<string, Preset>;

export type Mode = keyof typeof SHIPPED;

export const MODES = Object.keys(SHIPPED) as readonly Mode[];

/** The one that the setup opens on. */
export const FIRST_MODE: Mode = "fortify";

export const presetOf = ({ mode }: { mode: Mode }): Preset => SHIPPED[mode];
