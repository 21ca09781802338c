import { refuse } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { template } from "../../foundry/module.js";
import { isOnScene } from "../../foundry/tokens.js";
import { getTokenCharacter } from "../../state/characters/identity.js";
import { formatTokenName } from "../../state/seen/names.js";
import { getSiegeAudience } from "../../state/seen/siege.js";
import { listBreachableWorkIds } from "../../state/seen/works.js";
import { BREACH_SKILLS } from "../../storage/works/entries.js";
import { Page } from "../framework/main-window.js";
import type { Actions, Fields } from "../framework/panel.js";
import { submitCommand } from "../framework/submit-command.js";
import { rollAndSubmit } from "../rolls/roll-and-submit.js";
import { buildRollActions, RollForm, type RollView } from "../rolls/roll-form.js";
import { listSkillOptions } from "../rolls/skill-options.js";

interface BreachView {
  hint: string;
  form: RollView;
}

/** This page rolls a token's attempt to force a barricade that is within its reach. */
export class BreachPage extends Page<BreachView> {
  readonly #form: RollForm;

  constructor(
    readonly scene: Scene,
    readonly work: string,
    readonly token: TokenDocument,
  ) {
    super({
      key: "breach",
      subject: `${work}-${idOf(token)}`,
      template: template("breach"),
      scene,
      dependsOn: ["occupants", "sheets"],
    });
    this.#form = new RollForm(getTokenCharacter(token), () => listSkillOptions(token, BREACH_SKILLS));
  }

  override get title(): string {
    return t("Breach.title", { name: formatTokenName(this.token) });
  }

  get #isInReach(): boolean {
    return isOnScene(this.token) && listBreachableWorkIds(this.token).includes(this.work);
  }

  protected override readonly fields: Fields = {
    roll: (text, part) => this.#form.edit(part, text),
  };

  protected override readonly actions: Actions = buildRollActions((throughSystem) => this.#roll(throughSystem));

  async #roll(throughSystem: boolean | undefined): Promise<void> {
    if (!this.#isInReach) refuse("no-barricade");
    const { scene, work, token } = this;
    const skill = this.#form.option.id as (typeof BREACH_SKILLS)[number];
    const roll = { scene, title: t("Action.breach"), audience: getSiegeAudience(scene, work, token), throughSystem };
    const wasRolled = await rollAndSubmit(this.#form, roll, (check, commandId) =>
      submitCommand(scene, "breach", { work, token: idOf(token), skill, check }, commandId),
    );
    if (wasRolled) await this.close();
  }

  protected override view(): BreachView | null {
    return this.#isInReach ? { hint: t("Breach.hint"), form: this.#form.view("breach") } : null;
  }
}
