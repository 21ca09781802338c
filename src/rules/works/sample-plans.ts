import type { Plan } from "./plan.js";

/** These are the plans of the works on the sample scene, both finished and unfinished. */
export const SAMPLE_PLANS: Record<"finished" | "site" | "wall" | "wire", Plan> = {
  finished: { blueprint: "trench", addons: { sandbags: true, "firing-step": true, "grenade-sumps": true } },
  site: { blueprint: "foxhole", addons: { concealment: true } },
  wall: { blueprint: "sandbag-wall" },
  wire: { blueprint: "wire-belt" },
};
