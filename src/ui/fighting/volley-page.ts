import { refuse } from "../../commands/refusal.js";
import { formatAlternatives, formatList, t, tn } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { template } from "../../foundry/module.js";
import { isPlayerOwned } from "../../foundry/ownership.js";
import { isComrade } from "../../foundry/tokens.js";
import { LIMITS, MAX_FIGURE } from "../../rules/limits.js";
import { type Side, SIDES } from "../../rules/sitrep/sides.js";
import { isOnField } from "../../state/characters/in-fight.js";
import { findTokenSide, isPc } from "../../state/characters/sides.js";
import { formatTokenName } from "../../state/seen/names.js";
import { listSeenTokens, listSeenTokensById } from "../../state/seen/tokens.js";
import { findVolleyReport } from "../../state/seen/volley-report.js";
import { findLastVolleyId, type PreviewOrder, previewVolley, type VolleyPreview } from "../../state/seen/volleys.js";
import { getGameDice } from "../../systems/active.js";
import { getAttackRule, listSheetAttacks } from "../../systems/volleys.js";
import { buildChoices, type Choice } from "../framework/choices.js";
import { Page } from "../framework/main-window.js";
import type { Actions, Fields } from "../framework/panel.js";
import { parseWhole } from "../framework/parse-fields.js";
import { submitCommand } from "../framework/submit-command.js";
import { listSelectedTokens, selectTokens } from "../framework/viewport.js";
import { buildNextStepView, type NextStepView } from "../next-step/next-step.js";
import { parseModifier, toModifierSteps } from "../rolls/dice-text.js";
import { AttackForm, type AttackFormView } from "./attack-form.js";
import { formatShelter } from "./cover-text.js";
import { describeIdleAttackers, formatCrowd } from "./crowd-text.js";
import { findApplyLabel } from "./damage-text.js";
import { VolleyTargets } from "./volley-targets.js";

interface VolleyView {
  /** These buttons select a whole side. */
  groups: { id: Side; label: string }[];
  attackers: string | false;
  targets: Choice[];
  sections: Choice[];
  /** The choice of where the weapon comes from is left out if no attacker has one on a sheet. */
  sources: Choice[];
  weapon: AttackFormView | false;
  modifier: { label: string; value: number | "" } | false;
  defence: { label: string; value: number } | false;
  weapons: string | false;
  aimed: { id: string; attacks: string; cover: string }[];
  warnings: string[];
  roll: string | false;
  last: { mayApply: boolean; hint: string | false } | false;
  next: NextStepView | false;
}

const WEAPON_SOURCES = ["sheets", "typed"] as const;

/** Lists a side's tokens that the GM plays and that can attack. */
const listCrowd = (scene: Scene, side: Side): TokenDocument[] =>
  listSeenTokens(scene).filter(
    (token) =>
      findTokenSide(token) === side && isOnField(token) && !isPc(token) && !isComrade(token) && !isPlayerOwned(token),
  );

function buildAimedRows({ targets }: VolleyPreview): VolleyView["aimed"] {
  return targets.map(({ token, shelters }) => ({
    id: idOf(token),
    attacks: tn("Volley.attacks", shelters.length, { name: formatTokenName(token) }),
    cover: formatAlternatives([...new Set(shelters.map(formatShelter))]),
  }));
}

/** On this page the GM rolls one attack for each of the selected tokens, and applies the damage. */
export class VolleyPage extends Page<VolleyView> {
  readonly #form: AttackForm;
  readonly #targets: VolleyTargets;
  #source: string = WEAPON_SOURCES[0];
  /** The modifier is in d100 points. */
  #modifier = 0;
  #defence: number | undefined;

  constructor(readonly scene: Scene) {
    super({
      key: "volley",
      template: template("volley"),
      scene,
      isTabPage: true,
      keepsInput: true,
      dependsOn: ["viewedScene", "selection", "occupants", "sheets", "moves", "walls"],
    });
    this.#form = new AttackForm(scene);
    this.#targets = new VolleyTargets(scene);
  }

  get #hasSheetWeapons(): boolean {
    return listSelectedTokens(this.scene).some((token) => listSheetAttacks(token).length > 0);
  }

  get #order(): PreviewOrder & VolleyTargets["order"] {
    const isTyped = this.#source === "typed" || !this.#hasSheetWeapons;
    return {
      attackers: listSelectedTokens(this.scene),
      ...this.#targets.order,
      weapon: isTyped ? this.#form.weapon : undefined,
      defence: this.#defence,
    };
  }

  protected override readonly fields: Fields = {
    target: (id) => (this.#targets.chosenId = id),
    section: (id) => (this.#targets.sections.chosenId = id),
    source: (source) => (this.#source = source),
    attack: (text, part) => this.#form.edit(part, text),
    modifier: (text) => (this.#modifier = parseModifier(text, getGameDice())),
    defence: (text) => (this.#defence = parseWhole(text, 0, MAX_FIGURE)),
  };

  #requireLastVolleyId(): string {
    return findLastVolleyId(this.scene) ?? refuse("no-volley");
  }

  protected override readonly actions: Actions = {
    select: (side) => {
      selectTokens(this.scene, listCrowd(this.scene, side as Side));
    },
    roll: () => {
      const { attackers, targets, section, ...rest } = this.#order;
      return submitCommand(this.scene, "volley", {
        ...rest,
        attackers: attackers.map(idOf),
        targets: targets?.map(idOf),
        ...(section && { at: section.at, spool: section.spool }),
        modifier: this.#modifier,
      });
    },
    applyLast: () => submitCommand(this.scene, "applyDamage", { source: this.#requireLastVolleyId() }),
    undo: () => submitCommand(this.scene, "undoVolley", { volley: this.#requireLastVolleyId() }),
  };

  protected override createMapMarks(): Element[] {
    return this.#targets.sections.createMapMarks(this.scene);
  }

  #buildLastVolleyView(): VolleyView["last"] {
    const report = findVolleyReport(this.scene, findLastVolleyId(this.scene) ?? "");
    if (!report) return false;
    const mayApply = !!findApplyLabel(report.rows);
    const dodgers = listSeenTokensById(
      this.scene,
      report.rows.flatMap(({ name, dodgeSkills }) => (dodgeSkills.length > 0 && name.token) || []),
    );
    const names = dodgers.filter(isPlayerOwned).map((token) => formatTokenName(token));
    return { mayApply, hint: mayApply && names.length > 0 && t("Volley.mayDodge", { names: formatList(names) }) };
  }

  protected override view(): VolleyView | null {
    if (!game.user.isGM) return null;
    const { scene } = this;
    const order = this.#order;
    const { attackers, weapon, section } = order;
    const isTooLarge = attackers.length > LIMITS.crowd;
    const preview = previewVolley(scene, isTooLarge ? { attackers: [] } : order);
    const dice = getGameDice();
    const last = this.#buildLastVolleyView();
    return {
      groups: SIDES.toReversed()
        .map((id) => ({ id, count: listCrowd(scene, id).length }))
        .flatMap(({ id, count }) => (count > 0 ? { id, label: tn(`Volley.select.${id}`, count) } : [])),
      attackers:
        attackers.length > 0 &&
        t("Volley.attackers", { names: formatCrowd(attackers.map((token) => formatTokenName(token))) }),
      targets: this.#targets.listChoices(),
      sections: this.#targets.sections.listChoices(),
      sources: this.#hasSheetWeapons
        ? buildChoices(WEAPON_SOURCES, this.#source, (source) => t(`Volley.source.${source}`))
        : [],
      weapon: !!weapon && this.#form.view(),
      modifier: !section && { label: t(`Dice.${dice}.otherLabel`), value: toModifierSteps(this.#modifier, dice) || "" },
      defence: preview.assumesDefence && {
        label: t("Volley.defence"),
        value: this.#defence ?? getAttackRule().usualDefence ?? 0,
      },
      weapons: !weapon && preview.weapons.length > 0 && t("Volley.weapons", { names: formatCrowd(preview.weapons) }),
      aimed: buildAimedRows(preview),
      warnings: isTooLarge
        ? [t("Refusal.volley-too-large", { count: attackers.length, limit: LIMITS.crowd })]
        : describeIdleAttackers(preview.idle),
      roll: preview.weapons.length > 0 && tn("Volley.roll", preview.weapons.length),
      last,
      next: attackers.length === 0 && !(last && last.mayApply) && buildNextStepView(scene, "volley"),
    };
  }
}
