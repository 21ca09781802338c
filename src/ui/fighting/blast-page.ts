import * as v from "valibot";
import { rollScatter } from "../../commands/fighting/landing.js";
import { refuse } from "../../commands/refusal.js";
import { t, tn } from "../../foundry/i18n.js";
import { MODULE_ID, template } from "../../foundry/module.js";
import type { Spot } from "../../foundry/versions.js";
import { buildBoxAround } from "../../geometry/plane.js";
import type { Weapon } from "../../rules/fighting/weapon.js";
import { findWeapon, getDefaultWeapon, listWeapons } from "../../state/library/weapons.js";
import { findBlastReport } from "../../state/seen/blast-report.js";
import { findGrenadeId, findLastBlastId, previewBlast, toSpotAtTokenHeight } from "../../state/seen/blasts.js";
import { listRemindedWeapons } from "../../state/seen/reminders.js";
import { isSameWeapon, StoredWeapon } from "../../storage/weapon.js";
import { canReadWeapons } from "../../systems/item-weapons.js";
import { canApplyDamage } from "../../systems/sheet-damage.js";
import type { ChipView } from "../framework/chips.js";
import type { Checkbox } from "../framework/choices.js";
import { Page } from "../framework/main-window.js";
import { listOpenPanels } from "../framework/panel-window.js";
import type { Actions, Fields } from "../framework/panel.js";
import { panIfCovered } from "../framework/panning.js";
import { submitCommand } from "../framework/submit-command.js";
import { saveLibraryEntry } from "../library/saving.js";
import { buildNextStepView, type NextStepView } from "../next-step/next-step.js";
import { setSketch } from "../overlay/sketches.js";
import { startAiming } from "./aiming.js";
import { createBlastMarks } from "./blast-sketch.js";
import { formatShelter } from "./cover-text.js";
import { describeScatter, findBlastApplyLabel } from "./damage-text.js";
import { markGrenade } from "./grenade.js";
import { acceptItemDrops } from "./item-drop.js";
import { WeaponForm, type WeaponView } from "./weapon-form.js";
interface BlastView {
  weapons: { name: string; isChosen: boolean }[];
  hint: string;
  weapon: WeaponView;
  isReminded: boolean;
  /** This is true if the weapon's figures are those of no weapon that is shipped or in the library. */
  isUnsaved: boolean;
  isAiming: boolean;
  chip: ChipView;
  landed:
    | { scatter: string | false; caught: (Checkbox & { cover: string })[]; works: string[]; reaction: string | false }
    | false;
  offer: boolean;
  canApply: boolean;
  last: { apply: string | false } | false;
  next: NextStepView | false;
}

const LastWeapon = v.pipe(v.string(), v.parseJson(), StoredWeapon);

/** Returns the weapon that this GM last had on the page, so that its figures outlast a reload or a change of scene. */
function readLastWeapon(): Weapon {
  const stored = v.safeParse(LastWeapon, game.settings.get(MODULE_ID, "lastWeapon"));
  return stored.success ? stored.output : getDefaultWeapon();
}

/**
 * This page is the GM's tool for a shell, a grenade or a spell. The GM picks a weapon, clicks its spot on the map, sees
 * who is caught, and applies the damage.
 */
export class BlastPage extends Page<BlastView> {
  readonly #form: WeaponForm;
  /**
   * `aim` is the spot that the GM chose, `spot` is where the weapon landed, and `grenade` is the one that lies there.
   */
  #landing: { aim: Spot; spot: Spot; scattered?: number; grenade?: string } | undefined;
  readonly #unticked = new Set<string>();
  #stopAiming: (() => void) | undefined;

  constructor(readonly scene: Scene) {
    super({
      key: "blast",
      template: template("blast"),
      scene,
      isTabPage: true,
      keepsInput: true,
      dependsOn: ["viewedScene", "occupants", "sheets", "moves", "walls"],
    });
    this.#form = new WeaponForm(scene, readLastWeapon());
  }

  /** Puts a weapon on the page, and lets the GM's next click on the map aim it. */
  async choose(weapon: Weapon): Promise<void> {
    this.#form.weapon = weapon;
    this.clearFieldErrors();
    this.#startAiming();
    await this.#rememberWeapon();
  }

  async #rememberWeapon(): Promise<void> {
    await game.settings.set(MODULE_ID, "lastWeapon", JSON.stringify(this.#form.weapon));
  }

  #startAiming(): void {
    this.#clear();
    this.#stopAiming = startAiming(this.scene, {
      onHover: (spot) => {
        if (this.isShown) setSketch(this.id, ...createBlastMarks(this.scene, { spot, weapon: this.#form.weapon }));
      },
      onChoose: (spot) => this.aimAt(spot),
      onCancel: () => {
        this.#clear();
      },
    });
  }

  /** Stops aiming, and takes the blast off the map. */
  #clear(): void {
    this.#stopAiming?.();
    this.#stopAiming = undefined;
    this.#landing = undefined;
    this.#unticked.clear();
    setSketch(this.id);
    this.refresh();
  }

  async aimAt(chosen: Spot): Promise<void> {
    const { scene } = this;
    const aim = toSpotAtTokenHeight(scene, chosen);
    const { weapon } = this.#form;
    this.#clear();
    const landing = { aim, ...(await rollScatter(scene, { spot: aim, weapon })) };
    this.#landing = landing;
    // The window grows to list the tokens that are caught, so it is redrawn before the map is panned.
    await this.host?.redraw();
    panIfCovered(scene, [buildBoxAround(landing.spot, (weapon.radius + 0.5) * scene.grid.size)]);
  }

  /** The preview on the map is redrawn with the page, because a door may have opened or the radius changed. */
  override draw(html: string): void {
    super.draw(html);
    const landing = this.#landing;
    if (!landing) return;
    const blast = { ...landing, weapon: this.#form.weapon };
    setSketch(this.id, ...createBlastMarks(this.scene, blast, landing.aim));
    // The page remembers a grenade that lies at the spot, so that the aim is cleared if its card sets the grenade off.
    const grenade = findGrenadeId(this.scene, blast);
    if (landing.grenade && !grenade) this.#clear();
    else landing.grenade = grenade;
  }

  #findReminder(): Weapon | undefined {
    return listRemindedWeapons(this.scene).find(({ name }) => name === this.#form.weapon.name);
  }

  protected override readonly fields: Fields = {
    weapon: async (text, part) => {
      this.#form.edit(part, text);
      await this.#rememberWeapon();
      if (part === "scatter" && this.#landing) await this.aimAt(this.#landing.aim);
    },
    caught: (text, token) => (text ? this.#unticked.delete(token) : this.#unticked.add(token)),
    remind: (text) => submitCommand(this.scene, "setBlastReminder", { weapon: this.#form.weapon, on: !!text }),
  };

  /** Lands the blast as the preview shows it, and returns its id. */
  async #land(): Promise<string> {
    const { scene } = this;
    const { weapon } = this.#form;
    const landing = this.#landing ?? refuse("needs-spot");
    const { spot, scattered, grenade } = landing;
    const except = [...this.#unticked];
    const id = await submitCommand(scene, "landBlast", { spot, scattered, grenade, weapon, except });
    // The GM may have aimed the next blast in the meantime, and that aim must not be cleared.
    if (this.#landing === landing) this.#clear();
    const reminder = this.#findReminder();
    if (reminder && !isSameWeapon(reminder, weapon)) await submitCommand(scene, "setBlastReminder", { weapon });
    return id;
  }

  #requireLastBlastId(): string {
    return findLastBlastId(this.scene) ?? refuse("no-blast");
  }

  protected override readonly actions: Actions = {
    chooseWeapon: (name) => this.choose(findWeapon(name) ?? refuse("no-entry", { name })),
    aim: () => {
      if (this.#stopAiming) this.#clear();
      else this.#startAiming();
    },
    keep: () => saveLibraryEntry(this.scene, "weapons", this.#form.weapon),
    offer: () => markGrenade(this.scene, (this.#landing ?? refuse("needs-spot")).spot, this.#form.weapon),
    land: () => this.#land(),
    apply: async () => submitCommand(this.scene, "applyDamage", { source: await this.#land() }),
    applyLast: () => submitCommand(this.scene, "applyDamage", { source: this.#requireLastBlastId() }),
    undo: () => submitCommand(this.scene, "undoBlast", { blast: this.#requireLastBlastId() }),
  };

  protected override listen(content: HTMLElement): void {
    super.listen(content);
    acceptItemDrops(content, this.scene, (weapon) => this.choose(weapon));
  }

  override onClosed(): void {
    this.#clear();
  }

  protected override view(): BlastView | null {
    if (!game.user.isGM) return null;
    const { scene } = this;
    const { weapon } = this.#form;
    const landing = this.#landing;
    const { caught = [], works = [], reaction = null } = landing ? previewBlast(scene, { ...landing, weapon }) : {};
    const weapons = listWeapons().map((other) => ({ name: other.name, isChosen: isSameWeapon(other, weapon) }));
    const lastReport = !landing && findBlastReport(scene, findLastBlastId(scene) ?? "");
    const idleHint = canReadWeapons() ? "Blast.hintWithItems" : "Blast.hint";
    return {
      weapons,
      hint: t(this.#stopAiming ? "Blast.aiming" : idleHint),
      weapon: this.#form.view(false),
      isReminded: !!this.#findReminder(),
      isUnsaved: !weapons.some(({ isChosen }) => isChosen),
      isAiming: !!this.#stopAiming,
      chip: { kind: "blast", icon: "explosion", label: t("Blast.chip") },
      landed: !!landing && {
        scatter: landing.scattered !== undefined && describeScatter(landing.scattered),
        caught: caught.map(({ token, name, isHidden, shelter }) => ({
          id: token,
          label: isHidden ? t("Request.hidden", { name }) : name,
          on: !this.#unticked.has(token),
          cover: formatShelter(shelter),
        })),
        works: works.map(({ name, count }) => tn("Blast.hitsWork", count, { name })),
        reaction: !!reaction && t(`Blast.reaction.${reaction}`),
      },
      offer: reaction === "unasked",
      canApply: canApplyDamage() && caught.length > 0,
      last: !!lastReport && { apply: findBlastApplyLabel(lastReport) && t("Blast.applyLast") },
      next: !landing && !this.#stopAiming && buildNextStepView(scene, "blast"),
    };
  }
}

export const findOpenBlastPage = (): BlastPage | undefined =>
  listOpenPanels().find((panel) => panel instanceof BlastPage);
