import type { Plan } from "./plan.js";

/** What stands on the sample scene, and what is being built there. */
export const SAMPLE_PLANS: Record<"finished" | "site" | "wall" | "wire", Plan> = {
  finished: { blueprint: "trench", addons: { sandbags: true, "firing-step": true, "grenade-sumps": true } },
  site: { blueprint: "foxhole", addons: { concealment: true } },
  wall: { blueprint: "sandbag-wall" },
  wire: { blueprint: "wire-belt" },
};
