import { refuse } from "../../commands/refusal.js";
import { listGmsAndOwners } from "../../foundry/audience.js";
import { t, tn } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { template } from "../../foundry/module.js";
import { isPlayerOwned } from "../../foundry/ownership.js";
import type { DodgeSkill } from "../../rules/fighting/attack.js";
import { getTokenCharacter } from "../../state/characters/identity.js";
import { formatTokenName } from "../../state/seen/names.js";
import { findVolleyReport, type SeenVolleyRow } from "../../state/seen/volley-report.js";
import type { Actions, Fields } from "../framework/panel.js";
import { Prompt } from "../framework/prompt.js";
import { submitCommand } from "../framework/submit-command.js";
import { rollAndSubmit } from "../rolls/roll-and-submit.js";
import { buildRollActions, RollForm, type RollView } from "../rolls/roll-form.js";
import { listSkillOptions, sortBestFirst } from "../rolls/skill-options.js";

interface DodgeView {
  hint: string;
  form: RollView;
}

/** This prompt rolls a token's Dodge or Parry against the worst hit that a volley made on it. */
export class DodgePrompt extends Prompt<DodgeView> {
  readonly #form: RollForm;

  constructor(
    readonly scene: Scene,
    readonly volley: string,
    readonly token: TokenDocument,
  ) {
    super({ key: "dodge", subject: volley + idOf(token), template: template("dodge"), scene, dependsOn: ["sheets"] });
    this.#form = new RollForm(getTokenCharacter(token), () =>
      sortBestFirst(listSkillOptions(token, this.#findRow()?.dodgeSkills ?? [])),
    );
  }

  override get title(): string {
    return t("Volley.dodgeTitle", { name: formatTokenName(this.token) });
  }

  /** Returns the token's row on the volley's card, for as long as the token can dodge. */
  #findRow(): SeenVolleyRow | undefined {
    const rows = findVolleyReport(this.scene, this.volley)?.rows ?? [];
    return rows.find(({ name, dodgeSkills }) => name.token === this.token.id && dodgeSkills.length > 0);
  }

  protected override readonly fields: Fields = {
    roll: (text, part) => this.#form.edit(part, text),
  };

  protected override readonly actions: Actions = buildRollActions((throughSystem) => this.#roll(throughSystem));

  async #roll(throughSystem: boolean | undefined): Promise<void> {
    const { scene, volley, token } = this;
    const { isSecret } = this.#findRow() ?? refuse("nothing-to-dodge");
    const { id, label } = this.#form.option;
    const audience = isSecret || !isPlayerOwned(token) ? listGmsAndOwners([token]) : "everyone";
    await rollAndSubmit(this.#form, { scene, title: label, audience, throughSystem }, (check, commandId) =>
      submitCommand(scene, "dodgeVolley", { volley, token: idOf(token), skill: id as DodgeSkill, check }, commandId),
    );
  }

  protected override view(): DodgeView | null {
    const row = this.#findRow();
    return row ? { hint: tn("Volley.dodgeHint", row.hits.length), form: this.#form.view("dodge") } : null;
  }
}
