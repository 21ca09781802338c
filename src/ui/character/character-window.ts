import { refuse } from "../../commands/refusal.js";
import { whyNotNow, whyNotTest } from "../../commands/works/why-not-test.js";
import { writeFlags } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { hoursText } from "../../foundry/interface/amounts.js";
import { template } from "../../foundry/module.js";
import { isObjective, isOnScene, isPlayers, isTurncoat, owns, ownWeightOf, sideOf } from "../../foundry/tokens.js";
import { hasZones } from "../../rules/sitrep/mechanics.js";
import { MOST_WEIGHT } from "../../rules/sitrep/numbers.js";
import { blueprintOf } from "../../rules/works/plan.js";
import { quote } from "../../rules/works/quote.js";
import { type Character, characterOfActor, characterOfToken } from "../../state/characters.js";
import { preparationFor } from "../../state/preparation/preparation.js";
import { hoursLeft } from "../../state/preparation/spending.js";
import { hasComrade } from "../../state/seen/comrades.js";
import { seenCover, type SeenCover } from "../../state/seen/cover.js";
import { nameOfCharacter } from "../../state/seen/names.js";
import { ownToken } from "../../state/seen/tokens.js";
import { me } from "../../state/seen/viewer.js";
import { knownWorks } from "../../state/seen/works.js";
import { presetOn } from "../../state/sitrep/sitreps.js";
import type { SeenWork } from "../../state/works/work.js";
import { progressOf } from "../../storage/works/progress.js";
import { openJob } from "../../storage/works/record.js";
import { counting } from "../../systems/system.js";
import { protectionText, sourceText } from "../fighting/cover-text.js";
import type { BarView } from "../framework/bar.js";
import type { Choice } from "../framework/choices.js";
import { SHOVEL } from "../framework/element.js";
import { order } from "../framework/order.js";
import { type Actions, type Fields, openPanels, Panel } from "../framework/panel.js";
import { parseNumber } from "../framework/typed.js";
import { modifierText } from "../rolls/dice-text.js";
import { RollForm, type RollView } from "../rolls/roll-form.js";
import { comradeLabel, dig, testsFor } from "../works/building/digging.js";
import { lastTestView, type LastTestView, reroll, withBonus } from "../works/building/fate.js";
import { progressBar } from "../works/work-text.js";
import { markComrade, markingView, type MarkingView } from "./comrade-part.js";
import type { TokenAction } from "./token-action.js";
import { actionsOf } from "./token-actions.js";

export type Subject = { token: string } | { actor: Actor };

interface DiggingView {
  id: string;
  bar: BarView | undefined;
  tools: { on: boolean } | false;
  refusal: string | undefined;
  hours: string | false;
  form: RollView | false;
  comrade: boolean;
  comradeLabel: string;
  last: LastTestView | undefined;
}

interface CharacterView {
  sites: Choice[];
  /** This message explains why there is no roll form when the chosen works need no more tests. */
  gone: string | false;
  site: DiggingView | undefined;
  cover: { text: string; source: string; also: string | false } | null;
  actions: TokenAction[];
  idle: boolean;
  onMap: boolean;
  /** Holds the GM's controls for marking the token as a Comrade. */
  marking: MarkingView | false;
  turncoat: { on: boolean } | false;
  /** The value is how much the token counts for in a zone, if the GM has set that. */
  weight: { value: number | undefined } | false;
}

/**
 * This window shows what one character can do: make a test, take cover or Interact. The window is opened from the
 * character's sheet or their token's HUD.
 */
export class CharacterWindow extends Panel<CharacterView> {
  /**
   * The roll form is for these works. If they are finished or removed, the user must choose again, so that no roll goes
   * to other works by accident.
   */
  #chosenSite: { id: string; name: string } | undefined;
  #comrade: boolean | undefined;
  #form: RollForm | undefined;
  /** Identifies the actions that the last view offered, so that a move redraws the window only if they change. */
  #offeredActionsKey = "";

  constructor(
    readonly scene: Scene,
    readonly subject: Subject,
  ) {
    const { token, actor } = find(scene, subject) ?? {};
    const key = `character-${(token ?? actor)?.id ?? ""}`;
    super({
      key,
      template: template("character"),
      icon: SHOVEL,
      position: { width: 380, top: 60 },
      scene,
      dependsOn: ["occupants", "sheets"],
    });
  }

  override get title(): string {
    const character = find(this.scene, this.subject);
    return t("Character.title", { name: character ? nameOfCharacter(character) : "" });
  }

  /** Shows the window with the given works chosen. */
  async showOn(work: string): Promise<void> {
    const shown = await this.show();
    shown.#chooseSite(work);
    shown.refresh();
  }

  /**
   * Refreshes the window if a token's move has changed the available actions. A move can change what is within reach
   * without causing any other change that would redraw the window.
   */
  moved(token: TokenDocument): void {
    const characterToken = find(this.scene, this.subject)?.token;
    if (
      characterToken &&
      (characterToken === token || isObjective(token)) &&
      labelsOf(actionsOf(characterToken)) !== this.#offeredActionsKey
    )
      this.refresh();
  }

  get #character(): Character {
    return find(this.scene, this.subject) ?? refuse("no-token");
  }

  #listSites(): SeenWork[] {
    return knownWorks(this.scene).filter(openJob);
  }

  /** Chooses the works to test on. The roll form is reset, so that what was typed for other works is discarded. */
  #chooseSite(id: string | undefined): void {
    if (id === this.#chosenSite?.id) return;
    const site = this.#listSites().find((work) => work.id === id);
    this.#chosenSite = site && { id: site.id, name: site.name };
    this.#form = undefined;
  }

  /**
   * Returns the chosen site. Until the user chooses one, the default is preferably a site of the character's own side
   * on which they can still test.
   */
  #findSite(): SeenWork | undefined {
    const sites = this.#listSites();
    if (!this.#chosenSite || sites.length === 0) {
      const { token } = this.#character;
      const testable = sites.filter((work) => !whyNotNow(work, this.#character));
      this.#chooseSite((testable.find(({ side }) => side === (token && sideOf(token))) ?? testable[0] ?? sites[0])?.id);
    }
    return sites.find(({ id }) => id === this.#chosenSite?.id);
  }

  #requireSite(): SeenWork {
    return this.#findSite() ?? refuse("no-site");
  }

  get #hasComradeHelp(): boolean {
    return this.#comrade ?? hasComrade(this.scene, this.#character);
  }

  get #rollForm(): RollForm {
    this.#form ??= new RollForm(this.#character, () =>
      testsFor(this.#requireSite(), this.#character, this.#hasComradeHelp),
    );
    return this.#form;
  }

  protected override readonly fields: Fields = {
    project: (id) => {
      this.#chooseSite(id);
    },
    comrade: (text) => (this.#comrade = !!text),
    tools: (text) => order(this.scene, "editWork", { work: this.#requireSite().id, switches: { tools: !!text } }),
    roll: (text, part) => this.#rollForm.edit(part, text),
    bonus: (text) => withBonus(this.#requireSite(), this.#character, text),
    isComrade: (text) => markComrade(this.scene, this.#character.token ?? refuse("no-token"), !!text),
    comradeOf: (key) => writeFlags(this.#character.token ?? refuse("no-token"), { comradeOf: key || null }),
    turncoat: (text) => writeFlags(this.#character.token ?? refuse("no-token"), { turncoat: !!text }),
    weight: (text) =>
      writeFlags(this.#character.token ?? refuse("no-token"), {
        weight: text.trim() === "" ? null : parseNumber(text, 0, MOST_WEIGHT),
      }),
  };

  protected override readonly actions: Actions = {
    roll: () => this.#rollTest(undefined),
    rollThroughSystem: () => this.#rollTest(true),
    reroll: () => reroll(this.#requireSite(), this.#character, this.#form?.edge),

    act: (id) => {
      const { token } = this.#character;
      return (token ? actionsOf(token) : []).find((action) => action.id === id)?.run();
    },
  };

  #rollTest(throughSystem: boolean | undefined): Promise<boolean> {
    return dig(this.#requireSite(), this.#rollForm, { comrade: this.#hasComradeHelp, throughSystem });
  }

  #buildSiteView(work: SeenWork, character: Character): DiggingView {
    const job = openJob(work);
    // The deadline does not hide the form from the GM, who is asked whether to overrule it when they roll.
    const refusal = game.user.isGM ? whyNotTest(work, character) : whyNotNow(work, character);
    return {
      id: work.id,

      bar: job && progressBar(progressOf(job, counting())),
      tools: blueprintOf(work.plan).bareHands !== 0 && { on: work.tools },
      refusal: refusal?.message,
      hours: hoursLine(work, character),
      form: !refusal && this.#rollForm.view("dig"),
      comrade: this.#hasComradeHelp,
      comradeLabel: comradeLabel(),
      last: lastTestView(work, character),
    };
  }

  protected override view(): CharacterView | null {
    const character = find(this.scene, this.subject);
    if (!character || !owns(game.user, character.actor)) return null;
    const { token } = character;
    const site = this.#findSite();
    const cover = token && seenCover(token);
    const actions = token ? actionsOf(token) : [];
    this.#offeredActionsKey = labelsOf(actions);
    return {
      sites: this.#listSites().map(({ id, name }) => ({ value: id, label: name, chosen: id === site?.id })),
      gone: !site && !!this.#chosenSite && t("Character.gone", { name: this.#chosenSite.name }),
      site: site && this.#buildSiteView(site, character),
      cover: cover && { text: protectionText(cover), source: sourceText(cover), also: alsoText(cover) },
      actions,
      idle: !this.#chosenSite && !cover && actions.length === 0,
      onMap: !!token,
      marking: game.user.isGM && !!token && sideOf(token) === "pc" && markingView(this.scene, token),
      turncoat: game.user.isGM && !!token && isPlayers(token) && { on: isTurncoat(token) },
      weight: game.user.isGM && !!token && hasZones(presetOn(this.scene)) && { value: ownWeightOf(token) },
    };
  }
}

const labelsOf = (actions: TokenAction[]): string => actions.map(({ id, label }) => id + label).join();

export function followCharacters(): void {
  Hooks.on("updateToken", (token) => {
    for (const panel of openPanels()) if (panel instanceof CharacterWindow) panel.moved(token);
  });
}

function hoursLine(work: SeenWork, { key }: Character): string | false {
  const preparation = preparationFor(work);
  const left = preparation && !preparation.attacked ? hoursLeft(preparation, key, me()) : Infinity;
  return (
    Number.isFinite(left) &&
    t("Character.hours", { left: hoursText(Math.max(0, left)), shift: hoursText(quote(work.plan).hours) })
  );
}

function alsoText({ awareness, canShoot, directional }: SeenCover): string | false {
  if (directional) return t("Cover.oneSided");
  if (awareness > 0) return t("Cover.awareness", { bonus: modifierText(awareness) });
  return !canShoot && t("Cover.cannotShoot");
}

function find(scene: Scene, subject: Subject): Character | undefined {
  if ("actor" in subject) {
    const { token } = subject.actor;
    return token && !isOnScene(token) ? undefined : characterOfActor(scene, subject.actor);
  }
  const token = ownToken(scene, subject.token);
  return token && characterOfToken(token);
}
