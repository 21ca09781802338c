// The simulation runs in plain Node, which cannot import TypeScript.
import { bundle } from "../../table/bundle.js";

/** For telling which entry a player's refused command would have written. */
export const { computeStableId } = new Function(`${await bundle("src/foundry/ids.ts")}; return exported`)();
