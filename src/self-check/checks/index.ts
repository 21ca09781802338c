import type { Checks } from "../fixture.js";
import { accessChecks } from "./access.js";
import { canvasChecks } from "./canvas.js";
import { combatChecks } from "./combats.js";
import { damageChecks } from "./damage.js";
import { defenceChecks } from "./defences.js";
import { documentChecks } from "./documents.js";
import { gridChecks } from "./grids.js";
import { interfaceChecks } from "./interface.js";
import { levelChecks } from "./levels.js";
import { movementChecks } from "./movement.js";
import { platformChecks } from "./platform.js";
import { sceneChangeChecks } from "./scene-changes.js";
import { sceneryChecks } from "./scenery.js";
import { siegeChecks } from "./siege.js";
import { sitrepChecks } from "./sitreps.js";
import { tokenChecks } from "./tokens.js";
import { waveChecks } from "./waves.js";
import { worksChecks } from "./works.js";
import { zoneChecks } from "./zones.js";

/**
 * Checks of Foundry's own behaviour run first, so that the first failure in a report is likely to be the cause of the
 * rest.
 */
export const CHECKS: Checks = {
  ...platformChecks,
  ...documentChecks,
  ...accessChecks,
  ...sceneryChecks,
  ...levelChecks,
  ...tokenChecks,
  ...movementChecks,
  ...combatChecks,
  ...gridChecks,
  ...canvasChecks,
  ...interfaceChecks,
  ...worksChecks,
  ...siegeChecks,
  ...sceneChangeChecks,
  ...sitrepChecks,
  ...zoneChecks,
  ...waveChecks,
  ...damageChecks,
  ...defenceChecks,
};
