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
  /** Says why there is no form, when the works that it was for need no more tests. */
  gone: string | false;
  site: DiggingView | undefined;
  cover: { text: string; source: string; also: string | false } | null;
  actions: TokenAction[];
  idle: boolean;
  onMap: boolean;
  /** Whether it is a Comrade. */
  marking: MarkingView | false;
  turncoat: { on: boolean } | false;
  /** What it counts for in a zone, if the GM has said. */
  weight: { value: number | undefined } | false;
}

/** What one character can do: make a test, take cover, Interact. Their sheet and their token's HUD open it. */
export class CharacterWindow extends Panel<CharacterView> {
  /** The works that the form is for. The user chooses again if they go, so that no roll lands elsewhere unasked. */
  #chosen: { id: string; name: string } | undefined;
  #comrade: boolean | undefined;
  #form: RollForm | undefined;
  #offered = "";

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

  async showOn(work: string): Promise<void> {
    const shown = await this.show();
    shown.#choose(work);
    shown.refresh();
  }

  /** What is within reach changes with a move that changes nothing else. */
  moved(token: TokenDocument): void {
    const own = find(this.scene, this.subject)?.token;
    if (own && (own === token || isObjective(token)) && labelsOf(actionsOf(own)) !== this.#offered) this.refresh();
  }

  get #character(): Character {
    return find(this.scene, this.subject) ?? refuse("no-token");
  }

  #sites(): SeenWork[] {
    return knownWorks(this.scene).filter(openJob);
  }

  /** What was typed for other works does not carry over. */
  #choose(id: string | undefined): void {
    if (id === this.#chosen?.id) return;
    const site = this.#sites().find((work) => work.id === id);
    this.#chosen = site && { id: site.id, name: site.name };
    this.#form = undefined;
  }

  /** Until they choose: works of their own side that they can still test on. */
  #site(): SeenWork | undefined {
    const sites = this.#sites();
    if (!this.#chosen || sites.length === 0) {
      const { token } = this.#character;
      const open = sites.filter((work) => !whyNotNow(work, this.#character));
      this.#choose((open.find(({ side }) => side === (token && sideOf(token))) ?? open[0] ?? sites[0])?.id);
    }
    return sites.find(({ id }) => id === this.#chosen?.id);
  }

  #needSite(): SeenWork {
    return this.#site() ?? refuse("no-site");
  }

  get #helped(): boolean {
    return this.#comrade ?? hasComrade(this.scene, this.#character);
  }

  get #rollForm(): RollForm {
    this.#form ??= new RollForm(this.#character, () => testsFor(this.#needSite(), this.#character, this.#helped));
    return this.#form;
  }

  protected override readonly fields: Fields = {
    project: (id) => {
      this.#choose(id);
    },
    comrade: (text) => (this.#comrade = !!text),
    tools: (text) => order(this.scene, "editWork", { work: this.#needSite().id, switches: { tools: !!text } }),
    roll: (text, part) => this.#rollForm.edit(part, text),
    bonus: (text) => withBonus(this.#needSite(), this.#character, text),
    isComrade: (text) => markComrade(this.scene, this.#character.token ?? refuse("no-token"), !!text),
    comradeOf: (key) => writeFlags(this.#character.token ?? refuse("no-token"), { comradeOf: key || null }),
    turncoat: (text) => writeFlags(this.#character.token ?? refuse("no-token"), { turncoat: !!text }),
    weight: (text) =>
      writeFlags(this.#character.token ?? refuse("no-token"), {
        weight: text.trim() === "" ? null : parseNumber(text, 0, MOST_WEIGHT),
      }),
  };

  protected override readonly actions: Actions = {
    roll: () => this.#dig(undefined),
    rollThroughSystem: () => this.#dig(true),
    reroll: () => reroll(this.#needSite(), this.#character, this.#form?.edge),

    act: (id) => {
      const { token } = this.#character;
      return (token ? actionsOf(token) : []).find((action) => action.id === id)?.run();
    },
  };

  #dig(throughSystem: boolean | undefined): Promise<boolean> {
    return dig(this.#needSite(), this.#rollForm, { comrade: this.#helped, throughSystem });
  }

  #siteView(work: SeenWork, character: Character): DiggingView {
    const job = openJob(work);
    // The GM is asked about the deadline as they roll.
    const refusal = game.user.isGM ? whyNotTest(work, character) : whyNotNow(work, character);
    return {
      id: work.id,

      bar: job && progressBar(progressOf(job, counting())),
      tools: blueprintOf(work.plan).bareHands !== 0 && { on: work.tools },
      refusal: refusal?.message,
      hours: hoursLine(work, character),
      form: !refusal && this.#rollForm.view("dig"),
      comrade: this.#helped,
      comradeLabel: comradeLabel(),
      last: lastTestView(work, character),
    };
  }

  protected override view(): CharacterView | null {
    const character = find(this.scene, this.subject);
    if (!character || !owns(game.user, character.actor)) return null;
    const { token } = character;
    const site = this.#site();
    const cover = token && seenCover(token);
    const actions = token ? actionsOf(token) : [];
    this.#offered = labelsOf(actions);
    return {
      sites: this.#sites().map(({ id, name }) => ({ value: id, label: name, chosen: id === site?.id })),
      gone: !site && !!this.#chosen && t("Character.gone", { name: this.#chosen.name }),
      site: site && this.#siteView(site, character),
      cover: cover && { text: protectionText(cover), source: sourceText(cover), also: alsoText(cover) },
      actions,
      idle: !this.#chosen && !cover && actions.length === 0,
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
