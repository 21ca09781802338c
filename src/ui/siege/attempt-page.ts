import { OVERRULABLE_CODES } from "../../commands/preparation/objections.js";
import { type Refusal, refuse } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { template } from "../../foundry/module.js";
import { isOnScene } from "../../foundry/tokens.js";
import { growBox } from "../../geometry/plane.js";
import { ACTION_SKILLS, type TestedAction } from "../../rules/siege/actions.js";
import { getTokenCharacter } from "../../state/characters/identity.js";
import { formatTokenName } from "../../state/seen/names.js";
import { getSiegeAudience } from "../../state/seen/siege.js";
import type { Choice } from "../framework/choices.js";
import { Page } from "../framework/main-window.js";
import type { Actions, Fields } from "../framework/panel.js";
import { getTokenBox } from "../framework/viewport.js";
import { buildRuleFigures } from "../reference/rule-figures.js";
import { toStoredSkill } from "../rolls/dice-text.js";
import { rollAndSubmit } from "../rolls/roll-and-submit.js";
import { buildRollActions, RollForm, type RollOption, type RollView } from "../rolls/roll-form.js";
import { listSkillOptions, sortBestFirst } from "../rolls/skill-options.js";
import { listTestOptions } from "../works/building/test-options.js";
import { requireSeenWork } from "../works/require-work.js";
import { ATTEMPT_LISTERS, type SiegeAttempt } from "./attempts.js";
import { TargetChoice } from "./target-choice.js";

interface AttemptView {
  hint: string;
  /** A search has no target to choose. */
  targets: Choice[] | false;
  targetLabel: string;
  notes: string[];
  obstacle: string | undefined;
  form: RollView | false;
  needsNoTest: boolean;
}

/** This page makes a token's attempt to cut wire, search for or clear a mine, climb, set a charge or mend a section. */
export class AttemptPage extends Page<AttemptView> {
  readonly #attempts: TargetChoice<SiegeAttempt>;
  readonly #form: RollForm;

  constructor(
    readonly scene: Scene,
    readonly token: TokenDocument,
    readonly action: TestedAction,
  ) {
    super({
      key: "attempt",
      subject: `${action}-${idOf(token)}`,
      template: template("attempt"),
      scene,
      listAreasToAvoid: () => [growBox(getTokenBox(scene, token), 2 * scene.grid.size)],
      dependsOn: ["viewedScene", "sheets", "moves", "walls"],
    });
    this.#attempts = new TargetChoice(() => (isOnScene(token) ? ATTEMPT_LISTERS[action](scene, token) : []));
    this.#form = new RollForm(getTokenCharacter(token), () => this.#listOptions());
  }

  override get title(): string {
    return t(`Siege.title.${this.action}`, { name: formatTokenName(this.token) });
  }

  /** Lists what can be rolled, with the best first. Mending is tested as building is. */
  #listOptions(): RollOption[] {
    const { scene, token, action } = this;
    if (action === "mend")
      return listTestOptions(
        requireSeenWork(scene, this.#attempts.find()?.work ?? ""),
        getTokenCharacter(token),
        false,
      );
    return sortBestFirst(listSkillOptions(token, ACTION_SKILLS[action]));
  }

  /** Returns why an attempt cannot be made. The GM is asked after the roll whether to overrule the stores. */
  #findObstacle({ obstacle }: SiegeAttempt): Refusal | undefined {
    return obstacle && !(game.user.isGM && OVERRULABLE_CODES.includes(obstacle.code)) ? obstacle : undefined;
  }

  #requireAttempt(): SiegeAttempt {
    const attempt = this.#attempts.find() ?? refuse("not-next-to-it");
    const obstacle = this.#findObstacle(attempt);
    if (obstacle) throw obstacle;
    return attempt;
  }

  protected override readonly fields: Fields = {
    target: (id) => (this.#attempts.chosenId = id),
    roll: (text, part) => this.#form.edit(part, text),
  };

  protected override readonly actions: Actions = {
    ...buildRollActions((throughSystem) => this.#roll(throughSystem)),
    go: async () => {
      await this.#requireAttempt().sendWithoutTest?.();
      await this.close();
    },
  };

  async #roll(throughSystem: boolean | undefined): Promise<void> {
    const { scene, token, action } = this;
    const attempt = this.#requireAttempt();
    const skill = toStoredSkill(this.#form.option);
    const audience = getSiegeAudience(scene, attempt.work, token);
    const roll = { scene, title: t(`Siege.action.${action}`), audience, throughSystem };
    const wasRolled = await rollAndSubmit(this.#form, roll, (check, commandId) =>
      attempt.send({ token: idOf(token), skill, check }, commandId),
    );
    if (wasRolled) await this.close();
  }

  protected override createMapMarks(): Element[] {
    return this.#attempts.createMapMarks(this.scene);
  }

  protected override view(): AttemptView | null {
    const attempt = this.#attempts.find();
    if (!attempt) return null;
    const { action } = this;
    const isPossible = !this.#findObstacle(attempt);
    const needsNoTest = !!attempt.sendWithoutTest;
    return {
      hint: needsNoTest ? t("Siege.hint.noTest") : t(`Siege.hint.${action}`, buildRuleFigures()),
      targets: !!attempt.at && this.#attempts.listChoices(),
      targetLabel: t(action === "climb" ? "Siege.wayLabel" : "Siege.targetLabel"),
      notes: attempt.notes ?? [],
      obstacle: attempt.obstacle?.message,
      form: isPossible && !needsNoTest && this.#form.view("attempt"),
      needsNoTest: isPossible && needsNoTest,
    };
  }
}
