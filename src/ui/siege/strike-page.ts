import { refuse } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { template } from "../../foundry/module.js";
import { isOnScene } from "../../foundry/tokens.js";
import { requireFormula } from "../../rules/fighting/formula.js";
import { MAX_FIGURE } from "../../rules/limits.js";
import { formatTokenName } from "../../state/seen/names.js";
import { findSeenBlow } from "../../state/seen/siege-report.js";
import { type BreakableTarget, listAttackTargets } from "../../state/seen/siege.js";
import { findKnownWork } from "../../state/seen/works.js";
import { listWeaponBlows, type WeaponBlow } from "../../systems/item-weapons.js";
import { system } from "../../systems/system.js";
import type { Choice } from "../framework/choices.js";
import { Page } from "../framework/main-window.js";
import type { Actions, Fields } from "../framework/panel.js";
import { getBoxAroundPoint } from "../framework/panning.js";
import { parseWholeOrZero } from "../framework/parse-fields.js";
import { submitCommand } from "../framework/submit-command.js";
import { listStandingTargets, type Target, TargetChoice } from "./target-choice.js";
import { describeBlow, describeTarget } from "./target-text.js";

interface StrikeView {
  hint: string;
  targets: Choice[];
  weapons: { id: number; name: string; isChosen: boolean }[];
  damage: string;
  penetration: number;
  penetrationLabel: string;
  /** Penetration is a number, unless a weapon in this game ignores all armour or none. */
  hasArmourPiercing: boolean;
  result: string | false;
}

/** A token attacks the other side's works. The GM can also damage a work from its own page, without a token. */
type Striker = { token: TokenDocument } | { work: string };

type StrikeTarget = Target & BreakableTarget;

function listStrikeTargets(scene: Scene, striker: Striker): StrikeTarget[] {
  if ("token" in striker) {
    const { token } = striker;
    const targets = isOnScene(token) ? listAttackTargets(scene, token) : [];
    return targets.map((target) => ({ ...target, label: describeTarget(scene, token, target) }));
  }
  const work = findKnownWork(scene, striker.work);
  return work ? listStandingTargets(work) : [];
}

/** This page deals a blow to a section of a work, with a weapon from the attacker's sheet or with typed figures. */
export class StrikePage extends Page<StrikeView> {
  readonly #token: TokenDocument | undefined;
  readonly #targets: TargetChoice<StrikeTarget>;
  #blow: WeaponBlow;
  /** This is the id of the blow that was last dealt from this page. */
  #lastBlow = "";

  constructor(
    readonly scene: Scene,
    striker: Striker,
  ) {
    super({
      key: "strike",
      subject: "token" in striker ? idOf(striker.token) : striker.work,
      template: template("strike"),
      scene,
      listAreasToAvoid: () =>
        listStrikeTargets(scene, striker)
          .slice(0, 1)
          .map(({ at }) => getBoxAroundPoint(scene, at)),
      dependsOn: ["viewedScene", "sheets", "moves", "walls"],
    });
    this.#token = "token" in striker ? striker.token : undefined;
    this.#targets = new TargetChoice(() => listStrikeTargets(scene, striker));
    this.#blow = this.#listWeapons()[0] ?? { name: "", damage: "", penetration: 0 };
  }

  override get title(): string {
    return this.#token ? t("Siege.title.attack", { name: formatTokenName(this.#token) }) : t("Siege.title.damage");
  }

  #listWeapons(): WeaponBlow[] {
    return listWeaponBlows(this.#token?.actor ?? null);
  }

  protected override readonly fields: Fields = {
    target: (id) => (this.#targets.chosenId = id),
    damage: (text) => (this.#blow.damage = text.trim() === "" ? "" : requireFormula(text)),
    penetration: (text) => (this.#blow.penetration = parseWholeOrZero(text, 0, MAX_FIGURE)),
    armourPiercing: (text) => (this.#blow.penetration = text ? 1 : 0),
  };

  protected override readonly actions: Actions = {
    chooseWeapon: (index) => (this.#blow = this.#listWeapons()[Number(index)] ?? this.#blow),
    strike: async () => {
      const { id, work, at, spool } = this.#targets.find() ?? refuse("no-section");
      const { name, damage, penetration } = this.#blow;
      // The choice is pinned, so that the next blow is at the same section even if a nearer one is mended.
      this.#targets.chosenId = id;
      this.#lastBlow = await submitCommand(this.scene, "strikeWork", {
        ...{ work, at, spool, penetration },
        damage: damage || refuse("needs-damage"),
        token: this.#token && idOf(this.#token),
        weapon: name || undefined,
      });
    },
  };

  protected override createMapMarks(): Element[] {
    return this.#targets.createMapMarks(this.scene);
  }

  protected override view(): StrikeView | null {
    const targets = this.#targets.listChoices();
    if (targets.length === 0) return null;
    const { name, damage, penetration } = this.#blow;
    const blow = findSeenBlow(this.scene, this.#lastBlow);
    return {
      hint: this.#token ? t("Siege.hint.attack", { cost: t("Siege.cost.attack") }) : t("Siege.hint.damage"),
      targets,
      weapons: this.#listWeapons().map((weapon, id) => ({ id, name: weapon.name, isChosen: weapon.name === name })),
      damage,
      penetration,
      penetrationLabel: t("Siege.penetrationLabel"),
      hasArmourPiercing: !!system.wording().hasArmourPiercing,
      result: !!blow && t("Siege.lastBlow", { damage: blow.damage, outcome: describeBlow(blow) }),
    };
  }
}
