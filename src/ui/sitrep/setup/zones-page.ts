import { refuse } from "../../../commands/refusal.js";
import { updateDocument } from "../../../foundry/flags.js";
import { snapToSpace } from "../../../foundry/grid.js";
import { t } from "../../../foundry/i18n.js";
import { idOf } from "../../../foundry/ids.js";
import { template } from "../../../foundry/module.js";
import { isRegionPlayerOwned } from "../../../foundry/versions.js";
import { type Box, computeBounds, getBoxCentre, type Point } from "../../../geometry/plane.js";
import { LIMITS } from "../../../rules/limits.js";
import type { MapSize } from "../../../rules/sitrep/layout.js";
import { hasZones, isHaul } from "../../../rules/sitrep/mechanics.js";
import { ZONE_ROLES, type ZoneRole } from "../../../rules/sitrep/presets.js";
import { findSeenInPlay } from "../../../state/seen/sitrep.js";
import { isPublicRole, listSeenZones } from "../../../state/seen/zones.js";
import {
  computeBlockOutline,
  computeZoneBlock,
  getOffsetSpace,
  type SpaceBlock,
} from "../../../state/sitrep/blocks.js";
import type { Zone } from "../../../state/sitrep/sitrep.js";
import { getScenePreset } from "../../../state/sitrep/sitreps.js";
import { isGeneratedZone } from "../../../state/sitrep/zones.js";
import { isBuildable } from "../../../state/works/works.js";
import { type Arrow, buildArrows, buildChoices, type Choice } from "../../framework/choices.js";
import { findFreeSpot } from "../../framework/free-spot.js";
import { Page } from "../../framework/main-window.js";
import type { Actions, Fields } from "../../framework/panel.js";
import { chooseVisibleSpot, keepInSight, showOnMap } from "../../framework/panning.js";
import { parseText, parseWhole } from "../../framework/parse-fields.js";
import { submitCommand } from "../../framework/submit-command.js";
import { listSelectedTokens } from "../../framework/viewport.js";
import { buildNextStepView, type NextStepView } from "../../next-step/next-step.js";

interface ZonesView {
  zones: Choice[];
  chosen: { name: string; role: string; size: MapSize | false; steps: Arrow[] } | false;
  roles: Choice[];
  regions: Choice[];
  next: NextStepView | false;
}

/** This table maps an arrow's bearing (east, south, west, north) to a step in columns and rows. */
const STEPS_BY_BEARING: Record<string, [number, number] | undefined> = {
  0: [1, 0],
  90: [0, 1],
  180: [-1, 0],
  270: [0, -1],
};

/**
 * Returns whether players can see a zone that should be secret. This can happen because Dig In does not change the
 * settings of the GM's own Region.
 */
const isSecretZoneVisible = ({ role, region }: Zone): boolean =>
  !isPublicRole(role) && region.visibility === CONST.REGION_VISIBILITY.ALWAYS;

/** This page adds, names, moves and resizes the zones of a scene. */
export class ZonesPage extends Page<ZonesView> {
  #chosenZoneId = "";
  #region = "";
  #role: ZoneRole;

  constructor(
    readonly scene: Scene,
    role?: ZoneRole,
  ) {
    super({
      key: "zones",
      mode: "arranging",
      template: template("zones"),
      scene,
      listAreasToAvoid: () => listSeenZones(scene).map(({ bounds }) => bounds),
      isTabPage: true,
      dependsOn: ["viewedScene", "sheets"],
    });
    const chosen = getScenePreset(scene);
    this.#role =
      role ?? (hasZones(chosen) && !findSeenInPlay(scene) ? "control" : isHaul(chosen) ? "extraction" : "ingress");
  }

  get #zone(): Zone | undefined {
    const zones = listSeenZones(this.scene);
    return zones.find(({ id }) => id === this.#chosenZoneId) ?? zones[0];
  }

  #requireZone(): Zone {
    return this.#zone ?? refuse("no-zone");
  }

  /**
   * Lists the GM's own Regions that are not zones yet. The Regions of works are included, because a house can be a
   * zone.
   */
  get #regions(): RegionDocument[] {
    const zones = listSeenZones(this.scene);
    return this.scene.regions.filter(
      (region) => isBuildable(region) && !isRegionPlayerOwned(region) && zones.every((zone) => zone.region !== region),
    );
  }

  async #reshape(change: (block: SpaceBlock) => Partial<SpaceBlock>): Promise<void> {
    const zone = this.#requireZone();
    const before = computeZoneBlock(this.scene, zone);
    const { start: spot, columns, rows } = { ...before, ...change(before) };
    await submitCommand(this.scene, "moveZone", { zone: zone.id, spot, columns, rows });
    await keepInSight(this.scene, this.#requireZone().bounds);
  }

  protected override readonly fields: Fields = {
    zone: (id) => (this.#chosenZoneId = id),
    name: (text) => updateDocument(this.#requireZone().region, { name: parseText(text, LIMITS.name) }),
    side: (text, side) => this.#reshape(() => ({ [side]: parseWhole(text, 1, LIMITS.zoneSide) })),
    role: (role) => (this.#role = role as ZoneRole),
    region: (id) => (this.#region = id),
  };

  protected override readonly actions: Actions = {
    step: (degrees) =>
      this.#reshape(({ start }) => ({
        start: getOffsetSpace(this.scene, start, ...(STEPS_BY_BEARING[degrees] ?? [0, 0])),
      })),
    pan: () => showOnMap(this.scene, getBoxCentre(this.#requireZone().bounds)),
    remove: () => submitCommand(this.scene, "clearZones", { zones: [this.#requireZone().id] }),
    add: async () => {
      const { scene } = this;
      const side = 4;
      const computeBoxAt = (point: Point): Box =>
        computeBounds(computeBlockOutline(scene, { start: snapToSpace(scene, point), columns: side, rows: side }));
      const spot = findFreeSpot(
        scene,
        chooseVisibleSpot(scene, listSelectedTokens(scene)[0]),
        computeBoxAt,
        listSeenZones(scene).map(({ bounds }) => bounds),
      );
      this.#chosenZoneId = await submitCommand(scene, "placeZone", {
        role: this.#role,
        spot,
        columns: side,
        rows: side,
      });
      await keepInSight(scene, computeBoxAt(spot));
    },
    mark: async () => {
      const regions = this.#regions.map(idOf);
      const region = regions.find((id) => id === this.#region) ?? regions[0] ?? refuse("no-region");
      await submitCommand(this.scene, "markZone", { region, role: this.#role });
      this.#chosenZoneId = region;
    },
  };

  protected override view(): ZonesView | null {
    if (!game.user.isGM) return null;
    const zone = this.#zone;
    return {
      zones: listSeenZones(this.scene).map(({ id, region }) => ({
        value: id,
        label: region.name,
        chosen: id === zone?.id,
      })),
      chosen: !!zone && {
        name: zone.region.name,
        role: isSecretZoneVisible(zone) ? t("Zone.givenAway") : t(`Zone.role.${zone.role}`),
        size: isGeneratedZone(zone) && computeZoneBlock(this.scene, zone),
        steps: buildArrows(Object.keys(STEPS_BY_BEARING).map(Number), "Move.step"),
      },
      next: buildNextStepView(this.scene, "zones"),
      roles: buildChoices(ZONE_ROLES, this.#role, (role) => t(`Zone.kind.${role}`)),
      regions: this.#regions.map((region) => ({
        value: idOf(region),
        label: region.name,
        chosen: region.id === this.#region,
      })),
    };
  }
}
