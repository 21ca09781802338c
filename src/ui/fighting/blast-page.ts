import { refuse } from "../../commands/refusal.js";
import {
  computeSpaceOutline,
  getBodyAtPoint,
  isWithinRadius,
  listSpacesInBox,
  snapToSpace,
} from "../../foundry/grid.js";
import { formatNumber, t } from "../../foundry/i18n.js";
import { template } from "../../foundry/module.js";
import type { Spot } from "../../foundry/versions.js";
import { buildBoxAround, offsetPoint, type Ring } from "../../geometry/plane.js";
import { listOneTo, roundOffError } from "../../rules/arithmetic.js";
import { LIMITS, MAX_FIGURE } from "../../rules/limits.js";
import type { Blast } from "../../state/fighting/blasts.js";
import { findLastBlastId, previewBlast } from "../../state/seen/blasts.js";
import { isCoverArmour, system } from "../../systems/system.js";
import type { ChipView } from "../framework/chips.js";
import { createIcon, createRingsSvg } from "../framework/element.js";
import { Page } from "../framework/main-window.js";
import { listOpenPanels } from "../framework/panel-window.js";
import type { Actions, Fields } from "../framework/panel.js";
import { panIfCovered } from "../framework/panning.js";
import { FieldError, parseNumber, parseWhole, parseWholeOrZero } from "../framework/parse-fields.js";
import { submitCommand } from "../framework/submit-command.js";
import { buildNextStepView, type NextStepView } from "../next-step/next-step.js";
import { createPin } from "../overlay/pins.js";
import { setSketch } from "../overlay/sketches.js";
import { formatShelter } from "./cover-text.js";
import { markGrenade } from "./grenade.js";
import { describeCaughtToken } from "./hit-text.js";

interface BlastView {
  radius: number;
  radiusLabel: string;
  /** If the radius is typed in spaces, this text shows it as a distance. */
  reach: string | false;
  hint: string;
  /** This is true if cover acts as armour, so that penetration matters. */
  isArmour: boolean;
  damage: number | undefined;
  penetration: number;
  chip: ChipView;
  placed: boolean;
  caught: { name: string; text: string }[];
  reaction: string | false;
  offer: boolean;
  undo: boolean;
  next: NextStepView | false;
}

const CIRCLE_POINTS = 48;

/** Returns the outlines of the spaces that a blast reaches, or its circle on a gridless scene. */
function computeBlastArea(scene: Scene, spot: Spot, radius: number): Ring[] {
  const { size, isGridless } = scene.grid;
  if (isGridless)
    return [listOneTo(CIRCLE_POINTS).map((index) => offsetPoint(spot, (360 * index) / CIRCLE_POINTS, radius * size))];
  return listSpacesInBox(scene, buildBoxAround(snapToSpace(scene, spot), (radius + 1) * size))
    .filter((space) => isWithinRadius(scene, getBodyAtPoint(scene, spot), getBodyAtPoint(scene, space), radius))
    .map((space) => computeSpaceOutline(scene, space));
}

function parseRadius(text: string, step: number): number {
  if (step === 1) return parseWhole(text, 0, LIMITS.radius);
  const spaces = roundOffError(parseNumber(text, 0, LIMITS.radius * step) / step);
  if (!Number.isInteger(spaces)) throw new FieldError("notMultiple", { text: text.trim(), step: formatNumber(step) });
  return spaces;
}

/**
 * This page is the GM's tool for a grenade, a mine or a shell. It shows who is caught in the blast, and how their
 * cover affects the damage.
 */
export class BlastPage extends Page<BlastView> {
  #spot: Spot | undefined;
  #radius = 1;
  #damage: number | undefined;
  #penetration = 0;

  constructor(readonly scene: Scene) {
    super({
      key: "blast",
      template: template("blast"),
      scene,
      isTabPage: true,
      keepsInput: true,
      dependsOn: ["viewedScene", "occupants", "sheets", "moves"],
    });
  }

  /**
   * Returns the number that is typed for one space of radius. That number is the scene's grid distance if the game
   * system states distances in units, and 1 if it states them in spaces.
   */
  get #unitsPerSpace(): number {
    return system.wording().space ? this.scene.grid.distance : 1;
  }

  async aimAt(spot: Spot): Promise<void> {
    this.#setSpot(spot);
    // The window grows to list the tokens that are caught, so it is redrawn before the map is panned.
    await this.host?.redraw();
    panIfCovered(this.scene, [buildBoxAround(spot, (this.#radius + 0.5) * this.scene.grid.size)]);
  }

  #setSpot(spot: Spot | undefined): void {
    const { scene } = this;
    this.#spot = spot;
    const marks = spot && [
      createRingsSvg("dig-in-area", computeBlastArea(scene, spot, this.#radius)),
      createPin(
        snapToSpace(scene, spot),
        "dig-in-hazard dig-in-blast dig-in-noticed",
        t("Navigation.page.blast"),
        createIcon("explosion"),
      ),
    ];
    setSketch(this.id, ...(marks ?? []));

    this.refresh();
  }

  protected override readonly fields: Fields = {
    radius: (text) => {
      this.#radius = parseRadius(text, this.#unitsPerSpace);
      this.#setSpot(this.#spot);
    },
    damage: (text) => (this.#damage = parseWhole(text, 0, MAX_FIGURE)),
    penetration: (text) => (this.#penetration = parseWholeOrZero(text, 0, MAX_FIGURE)),
  };

  protected override readonly actions: Actions = {
    offer: () => markGrenade(this.scene, this.#spot ?? refuse("needs-spot")),
    apply: async () => {
      const spot = this.#spot ?? refuse("needs-spot");
      await submitCommand(this.scene, "landBlast", this.#buildBlast(spot, this.#damage ?? refuse("needs-damage")));
      // The GM may have aimed the next blast in the meantime, and that aim must not be cleared.
      if (this.#spot === spot) this.#setSpot(undefined);
    },
    undo: () => submitCommand(this.scene, "undoBlast", { blast: findLastBlastId(this.scene) ?? refuse("no-blast") }),
  };

  #buildBlast(spot: Spot, damage: number): Blast {
    return { spot, radius: this.#radius, damage, penetration: this.#penetration };
  }

  override onClosed(): void {
    this.#setSpot(undefined);
  }

  protected override view(): BlastView | null {
    if (!game.user.isGM) return null;
    const { scene } = this;
    const damage = this.#damage;
    const { caught = [], reaction = null } = this.#spot
      ? previewBlast(scene, this.#buildBlast(this.#spot, damage ?? 0))
      : {};

    return {
      radius: roundOffError(this.#radius * this.#unitsPerSpace),
      radiusLabel: t("Blast.radius", { units: scene.grid.units }),
      hint: t("Blast.hint"),
      isArmour: isCoverArmour(),
      reach:
        this.#unitsPerSpace === 1 &&
        t("Blast.reach", { distance: formatNumber(this.#radius * scene.grid.distance), units: scene.grid.units }),
      damage,
      penetration: this.#penetration,
      chip: { kind: "blast", icon: "explosion", label: t("Blast.chip") },
      placed: !!this.#spot,
      caught: caught.map((victim) => ({
        name: victim.name,
        text: damage === undefined ? formatShelter(victim.shelter) : describeCaughtToken(victim),
      })),
      reaction: !!reaction && t(`Blast.reaction.${reaction}`),
      offer: reaction === "unasked",
      undo: !!findLastBlastId(scene),
      next: !this.#spot && buildNextStepView(scene, "blast"),
    };
  }
}

export const findOpenBlastPage = (): BlastPage | undefined =>
  listOpenPanels().find((panel) => panel instanceof BlastPage);
