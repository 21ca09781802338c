import { refuse } from "../../commands/refusal.js";
import { whyNotTest, whyNotTestNow } from "../../commands/works/why-not-test.js";
import { t } from "../../foundry/i18n.js";
import { formatHours } from "../../foundry/interface/amounts.js";
import { template } from "../../foundry/module.js";
import { isPlayerOwned, ownsActor } from "../../foundry/ownership.js";
import { markToken } from "../../foundry/token-marks.js";
import { isOnScene, isTurncoat, readOwnWeight } from "../../foundry/tokens.js";
import { hasZones } from "../../rules/sitrep/mechanics.js";
import { MAX_WEIGHT } from "../../rules/sitrep/numbers.js";
import { getBlueprint } from "../../rules/works/plan.js";
import { quotePlan } from "../../rules/works/quote.js";
import { type Character, getActorCharacter, getTokenCharacter } from "../../state/characters/identity.js";
import { findTokenSide } from "../../state/characters/sides.js";
import { findWorkPreparation } from "../../state/preparation/preparation.js";
import { computeHoursLeft } from "../../state/preparation/spending.js";
import { hasComrade, storeHasComrade } from "../../state/seen/comrades.js";
import { findSeenCover, type SeenCover } from "../../state/seen/cover.js";
import { formatCharacterName } from "../../state/seen/names.js";
import { findOwnToken } from "../../state/seen/tokens.js";
import { getCurrentViewer } from "../../state/seen/viewer.js";
import { listKnownWorks } from "../../state/seen/works.js";
import { getScenePreset } from "../../state/sitrep/sitreps.js";
import type { SeenWork } from "../../state/works/work.js";
import { findOpenJob } from "../../storage/works/record.js";
import { describeCoverSource, formatProtection } from "../fighting/cover-text.js";
import type { BarView } from "../framework/bar.js";
import type { Choice } from "../framework/choices.js";
import { Page } from "../framework/main-window.js";
import type { Actions, Fields } from "../framework/panel.js";
import { showPlaceOnMap, toPlaceId } from "../framework/panning.js";
import { parseNumber } from "../framework/parse-fields.js";
import { submitCommand } from "../framework/submit-command.js";
import { formatModifier } from "../rolls/dice-text.js";
import { buildRollActions, RollForm, type RollView } from "../rolls/roll-form.js";
import { buildComradeView, type ComradeView } from "../works/building/comrade-checkbox.js";
import { buildLastTestView, type LastTestView, rerollLatestTest, setLatestTestBonus } from "../works/building/fate.js";
import { rollBuildingTest } from "../works/building/rolling.js";
import { listTestOptions } from "../works/building/test-options.js";
import { findOpenProgress } from "../works/open-progress.js";
import { buildProgressBar } from "../works/work-text.js";
import type { Advice } from "./advice.js";
import { buildMarkingView, markComrade, type MarkingView } from "./comrade-part.js";
import { listAdvice } from "./guidance.js";
import type { TokenAction } from "./token-action.js";
import { listTokenActions } from "./token-actions.js";

export type CharacterSubject = { token: string } | { actor: Actor };

interface ChosenSiteView {
  id: string;
  bar: BarView | undefined;
  tools: { on: boolean } | false;
  refusal: string | undefined;
  hours: string | false;
  form: RollView | false;
  comrade: ComradeView;
  last: LastTestView | undefined;
}

interface CharacterView {
  sites: Choice[];
  /** This message explains why there is no roll form when the chosen works need no more tests. */
  gone: string | false;
  site: ChosenSiteView | undefined;
  cover: { text: string; source: string; also: string | false } | null;
  actions: TokenAction[];
  advice: { text: string; place: string | false }[];
  /** The Rules link opens this chapter, which is about the first thing that the page shows. */
  chapter: string;
  /** Holds the GM's controls for marking the token as a Comrade. */
  marking: MarkingView | false;
  turncoat: { on: boolean } | false;
  /** The value is how much the token counts for in a zone, if the GM has set that. */
  weight: { value: number | undefined; hint: string } | false;
}

/**
 * This page shows what one character can do: make a test, take cover or Interact. The page opens from the character's
 * sheet, from their token's HUD, or as a player's first tab.
 */
export class CharacterPage extends Page<CharacterView> {
  /**
   * The roll form is for these works. If they are finished or removed, the user must choose again, so that no roll goes
   * to other works by accident.
   */
  #chosenSite: { id: string; name: string } | undefined;

  #form: RollForm | undefined;
  constructor(
    readonly scene: Scene,
    readonly subject: CharacterSubject,
    { isTabPage = false } = {},
  ) {
    const { token, actor } = findSubjectCharacter(scene, subject) ?? {};
    super({
      key: "character",
      subject: (token ?? actor)?.id ?? undefined,
      template: template("character"),
      scene,
      isTabPage,
      dependsOn: ["occupants", "sheets", "moves", "walls", ...(isTabPage ? ["viewedScene" as const] : [])],
    });
  }

  override get title(): string {
    const character = findSubjectCharacter(this.scene, this.subject);
    return t("Character.title", { name: character ? formatCharacterName(character) : "" });
  }

  /** Shows the page with the given works chosen. */
  async showOn(work: string): Promise<void> {
    const shown = await this.show();
    shown.#chooseSite(work);
    shown.refresh();
  }

  get #character(): Character {
    return findSubjectCharacter(this.scene, this.subject) ?? refuse("no-token");
  }

  get #token(): TokenDocument {
    return this.#character.token ?? refuse("no-token");
  }

  #listSites(): SeenWork[] {
    return listKnownWorks(this.scene).filter(findOpenJob);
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
      const testable = sites.filter((work) => !whyNotTestNow(work, this.#character));
      this.#chooseSite(
        (testable.find(({ side }) => side === (token && findTokenSide(token))) ?? testable[0] ?? sites[0])?.id,
      );
    }
    return sites.find(({ id }) => id === this.#chosenSite?.id);
  }

  #requireSite(): SeenWork {
    return this.#findSite() ?? refuse("no-site");
  }

  get #hasComradeHelp(): boolean {
    return hasComrade(this.scene, this.#character);
  }

  get #rollForm(): RollForm {
    this.#form ??= new RollForm(this.#character, () =>
      listTestOptions(this.#requireSite(), this.#character, this.#hasComradeHelp),
    );
    return this.#form;
  }

  protected override readonly fields: Fields = {
    project: (id) => {
      this.#chooseSite(id);
    },
    comrade: (text) => storeHasComrade(this.#character, !!text),
    tools: (text) =>
      submitCommand(this.scene, "editWork", { work: this.#requireSite().id, switches: { tools: !!text } }),
    roll: (text, part) => this.#rollForm.edit(part, text),
    bonus: (text) => setLatestTestBonus(this.#requireSite(), this.#character, text),
    isComrade: (text) => markComrade(this.scene, this.#token, !!text),
    comradeOf: (key) => markToken(this.#token, { comradeOf: key || null }),
    turncoat: (text) => markToken(this.#token, { turncoat: !!text }),
    weight: (text) =>
      markToken(this.#token, {
        weight: text.trim() === "" ? null : parseNumber(text, 0, MAX_WEIGHT),
      }),
  };

  protected override readonly actions: Actions = {
    ...buildRollActions((throughSystem) => this.#rollTest(throughSystem)),
    reroll: () => rerollLatestTest(this.#requireSite(), this.#character, this.#form?.edge),

    pan: (place) => showPlaceOnMap(this.scene, place),
    act: (id) => {
      const { token } = this.#character;
      return (token ? listTokenActions(token) : []).find((action) => action.id === id)?.run();
    },
  };

  #rollTest(throughSystem: boolean | undefined): Promise<boolean> {
    return rollBuildingTest(this.#requireSite(), this.#rollForm, { throughSystem });
  }

  #buildSiteView(work: SeenWork, character: Character): ChosenSiteView {
    const progress = findOpenProgress(work);
    // The deadline does not hide the form from the GM, who is asked whether to overrule it when they roll.
    const refusal = game.user.isGM ? whyNotTest(work, character) : whyNotTestNow(work, character);
    return {
      id: work.id,

      bar: progress && buildProgressBar(progress),
      tools: getBlueprint(work.plan).bareHands !== 0 && { on: work.tools },
      refusal: refusal?.message,
      hours: describeHoursLeft(work, character),
      form: !refusal && this.#rollForm.view("dig"),
      comrade: buildComradeView(this.scene, character),
      last: buildLastTestView(work, character),
    };
  }

  protected override view(): CharacterView | null {
    const character = findSubjectCharacter(this.scene, this.subject);
    if (!character || !ownsActor(game.user, character.actor)) return null;
    const { token } = character;
    const site = this.#findSite();
    const cover = token && findSeenCover(token);
    const actions = token ? listTokenActions(token) : [];
    const advice = listAdvice(this.scene, token);
    const siteView = site && this.#buildSiteView(site, character);
    return {
      sites: this.#listSites().map(({ id, name }) => ({ value: id, label: name, chosen: id === site?.id })),
      gone: !site && !!this.#chosenSite && t("Character.gone", { name: this.#chosenSite.name }),
      site: siteView,
      cover: cover && {
        text: formatProtection(cover),
        source: describeCoverSource(cover),
        also: describeCoverSideEffect(cover),
      },
      actions,
      advice: advice.map(({ text, place }) => ({ text, place: !!place && toPlaceId(place) })),
      chapter: chooseRulesChapter({ site: siteView, hasCover: !!cover, actions, advice }),
      marking: game.user.isGM && !!token && findTokenSide(token) === "pc" && buildMarkingView(this.scene, token),
      turncoat: game.user.isGM && !!token && isPlayerOwned(token) && { on: isTurncoat(token) },
      weight: game.user.isGM &&
        !!token &&
        hasZones(getScenePreset(this.scene)) && { value: readOwnWeight(token), hint: t("Character.weightHint") },
    };
  }
}

function chooseRulesChapter(shown: {
  site: ChosenSiteView | undefined;
  hasCover: boolean;
  actions: TokenAction[];
  advice: Advice[];
}): Advice["chapter"] {
  const { site, hasCover, actions, advice } = shown;
  if (site?.form || site?.last) return "tests";
  if (hasCover) return "cover";
  const [action] = actions.filter(({ isOffHud }) => !isOffHud);
  if (action?.id.startsWith("siege")) return "siege";
  if (action) return actions.some(({ id }) => id.startsWith("breach")) ? "hazards" : "sitrep";
  return advice[0]?.chapter ?? "building";
}

function describeHoursLeft(work: SeenWork, { key }: Character): string | false {
  const preparation = findWorkPreparation(work);
  const left = preparation && !preparation.attacked ? computeHoursLeft(preparation, key, getCurrentViewer()) : Infinity;
  return (
    Number.isFinite(left) &&
    t("Character.hours", { left: formatHours(Math.max(0, left)), shift: formatHours(quotePlan(work.plan).hours) })
  );
}

function describeCoverSideEffect({ awareness, canShoot, directional }: SeenCover): string | false {
  if (directional) return t("Cover.oneSided");
  if (awareness > 0) return t("Cover.awareness", { bonus: formatModifier(awareness) });
  return !canShoot && t("Cover.cannotShoot");
}

function findSubjectCharacter(scene: Scene, subject: CharacterSubject): Character | undefined {
  if ("actor" in subject) {
    const { token } = subject.actor;
    return token && !isOnScene(token) ? undefined : getActorCharacter(scene, subject.actor);
  }
  const token = findOwnToken(scene, subject.token);
  return token && getTokenCharacter(token);
}
