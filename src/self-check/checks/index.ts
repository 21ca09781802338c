import type { Checks } from "../bench.js";
import { canvasChecks } from "./canvas.js";
import { documents } from "./documents.js";
import { grids } from "./grids.js";
import { interfaceChecks } from "./interface.js";
import { levelChecks } from "./levels.js";
import { platform } from "./platform.js";
import { sceneChanges } from "./scene-changes.js";
import { scenery } from "./scenery.js";
import { sitreps } from "./sitreps.js";
import { systemChecks } from "./system.js";
import { tokens } from "./tokens.js";
import { worksChecks } from "./works.js";
import { zoneChecks } from "./zones.js";

/**
 * Checks of Foundry's own behaviour run first, so that the first failure in a report is likely to be the cause of the
 * rest.
 */
export const CHECKS: Checks = {
  ...platform,
  ...documents,

  ...scenery,
  ...levelChecks,
  ...tokens,
  ...grids,
  ...canvasChecks,
  ...interfaceChecks,
  ...worksChecks,
  ...sceneChanges,
  ...sitreps,
  ...zoneChecks,
  ...systemChecks,
};
