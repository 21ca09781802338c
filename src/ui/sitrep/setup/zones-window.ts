import { refuse } from "../../../commands/refusal.js";
import { write } from "../../../foundry/flags.js";
import { snap } from "../../../foundry/grid.js";
import { t } from "../../../foundry/i18n.js";
import { idOf } from "../../../foundry/ids.js";
import { template } from "../../../foundry/module.js";
import { playersOwn } from "../../../foundry/versions.js";
import { boundsOf, type Box, centreOf, type Point } from "../../../geometry/plane.js";
import { LIMITS } from "../../../rules/limits.js";
import type { MapSize } from "../../../rules/sitrep/layout.js";
import { hasZones, isHaul } from "../../../rules/sitrep/mechanics.js";
import { ZONE_ROLES, type ZoneRole } from "../../../rules/sitrep/presets.js";
import { seenInPlay } from "../../../state/seen/sitrep.js";
import { isPublicRole, seenZones } from "../../../state/seen/zones.js";
import { blockOfZone, outlineOfBlock, type SpaceBlock, spaceFrom } from "../../../state/sitrep/blocks.js";
import type { Zone } from "../../../state/sitrep/sitrep.js";
import { presetOn } from "../../../state/sitrep/sitreps.js";
import { isMadeZone } from "../../../state/sitrep/zones.js";
import { isBuildable } from "../../../state/works/works.js";
import { type Arrow, arrowsFor, type Choice, choices } from "../../framework/choices.js";
import { order } from "../../framework/order.js";
import { type Actions, type Fields, Panel } from "../../framework/panel.js";
import { keepInSight, showOnMap, spotInSight } from "../../framework/sight.js";
import { parseText, parseWhole } from "../../framework/typed.js";
import { freeSpot, selectedTokens } from "../../framework/viewport.js";

interface ZonesView {
  zones: Choice[];
  chosen: { name: string; role: string; size: MapSize | false; steps: Arrow[] } | false;
  roles: Choice[];
  regions: Choice[];
}

/** This table maps an arrow's bearing (east, south, west, north) to a step in columns and rows. */
const STEPS: Record<string, [number, number] | undefined> = { 0: [1, 0], 90: [0, 1], 180: [-1, 0], 270: [0, -1] };

/**
 * Returns whether players can see a zone that should be secret. This can happen because Dig In does not change the
 * settings of the GM's own Region.
 */
const isGivenAway = ({ role, region }: Zone): boolean =>
  !isPublicRole(role) && region.visibility === CONST.REGION_VISIBILITY.ALWAYS;

/** This window adds, names, moves and resizes the zones of a scene. */
export class ZonesWindow extends Panel<ZonesView> {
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
      icon: "vector-square",
      position: { width: 380, top: 40 },
      scene,
      clearOf: () => seenZones(scene).map(({ bounds }) => bounds),
      dependsOn: ["viewedScene", "sheets"],
    });
    const chosen = presetOn(scene);
    this.#role =
      role ?? (hasZones(chosen) && !seenInPlay(scene) ? "control" : isHaul(chosen) ? "extraction" : "ingress");
  }

  override get title(): string {
    return t("Zone.title");
  }

  get #zone(): Zone | undefined {
    const zones = seenZones(this.scene);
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
    const zones = seenZones(this.scene);
    return this.scene.regions.filter(
      (region) => isBuildable(region) && !playersOwn(region) && zones.every((zone) => zone.region !== region),
    );
  }

  async #reshape(change: (block: SpaceBlock) => Partial<SpaceBlock>): Promise<void> {
    const zone = this.#requireZone();
    const before = blockOfZone(this.scene, zone);
    const { start: spot, columns, rows } = { ...before, ...change(before) };
    await order(this.scene, "moveZone", { zone: zone.id, spot, columns, rows });
    await keepInSight(this.scene, this.#requireZone().bounds);
  }

  protected override readonly fields: Fields = {
    zone: (id) => (this.#chosenZoneId = id),
    name: (text) => write(this.#requireZone().region, { name: parseText(text, LIMITS.name) }),
    side: (text, side) => this.#reshape(() => ({ [side]: parseWhole(text, 1, LIMITS.zoneSide) })),
    role: (role) => (this.#role = role as ZoneRole),
    region: (id) => (this.#region = id),
  };

  protected override readonly actions: Actions = {
    step: (degrees) =>
      this.#reshape(({ start }) => ({ start: spaceFrom(this.scene, start, ...(STEPS[degrees] ?? [0, 0])) })),
    pan: () => showOnMap(this.scene, centreOf(this.#requireZone().bounds)),
    remove: () => order(this.scene, "clearZones", { zones: [this.#requireZone().id] }),
    add: async () => {
      const { scene } = this;
      const side = 4;
      const computeBoxAt = (point: Point): Box =>
        boundsOf(outlineOfBlock(scene, { start: snap(scene, point), columns: side, rows: side }));
      const spot = freeSpot(
        scene,
        spotInSight(scene, selectedTokens(scene)[0]),
        computeBoxAt,
        seenZones(scene).map(({ bounds }) => bounds),
      );
      this.#chosenZoneId = await order(scene, "placeZone", { role: this.#role, spot, columns: side, rows: side });
      await keepInSight(scene, computeBoxAt(spot));
    },
    mark: async () => {
      const regions = this.#regions.map(idOf);
      const region = regions.find((id) => id === this.#region) ?? regions[0] ?? refuse("no-region");
      await order(this.scene, "markZone", { region, role: this.#role });
      this.#chosenZoneId = region;
    },
  };

  protected override view(): ZonesView | null {
    if (!game.user.isGM) return null;
    const zone = this.#zone;
    return {
      zones: seenZones(this.scene).map(({ id, region }) => ({
        value: id,
        label: region.name,
        chosen: id === zone?.id,
      })),
      chosen: !!zone && {
        name: zone.region.name,
        role: isGivenAway(zone) ? t("Zone.givenAway") : t(`Zone.role.${zone.role}`),
        size: isMadeZone(zone) && blockOfZone(this.scene, zone),
        steps: arrowsFor(Object.keys(STEPS).map(Number), "Move.step"),
      },
      roles: choices(ZONE_ROLES, this.#role, (role) => t(`Zone.kind.${role}`)),
      regions: this.#regions.map((region) => ({
        value: idOf(region),
        label: region.name,
        chosen: region.id === this.#region,
      })),
    };
  }
}
