// Ruling: a hit on a hidden token wears a work only for hidden tokens, until that token is revealed. Otherwise the wear
// would show the players where the token is.
import type { Who } from "../../storage/requests.js";
import { type Damage, sumDamage } from "../../storage/works/cover-damage.js";
import { memoized } from "../derived.js";
import type { Work } from "./work.js";

/** Returns the `unseen` field for the entry of a hit. */
export const buildUnseenField = ({ hidden }: Who): { unseen?: true } => (hidden ? { unseen: true } : {});

/** Returns the damage from all the hits since the last repair, including the unseen ones. */
const getWholeDamage = memoized(({ unrepaired }: Work): Damage => sumDamage(unrepaired));

/** Returns the damage that counts for a token. */
export const getDamageFor = (work: Work, { hidden }: { hidden: boolean }): Damage =>
  hidden ? getWholeDamage(work) : work;

/** Lists the ids of the tokens that have unseen hits in a work. */
export const listUnseenVictims = memoized(({ unrepaired }: Work): string[] => [
  ...new Set(unrepaired.flatMap(({ unseen, who }) => (unseen && who.token) || [])),
]);
