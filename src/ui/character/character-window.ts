import { refuse } from "../../commands/refusal.js";
import { whyNotTest } from "../../commands/works/why-not-test.js";
import { writeFlags } from "../../foundry/flags.js";
import { signed, t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { template } from "../../foundry/module.js";
import { isComrade, owns, sideOf } from "../../foundry/tokens.js";
import { blueprintOf } from "../../rules/works/plan.js";
import { characterOfActor, characterOfToken, type Character } from "../../state/characters.js";
import { worksKnownTo } from "../../state/visibility.js";
import { coverOf, type Cover } from "../../state/works/cover.js";
import type { Work } from "../../state/works/work.js";
import { progressOf } from "../../storage/works/progress.js";
import { openJob } from "../../storage/works/record.js";
import { counting } from "../../systems/system.js";
import type { BarView } from "../framework/bar.js";
import type { Choice } from "../framework/choices.js";
import { SHOVEL } from "../framework/element.js";
import { order } from "../framework/order.js";
import { openPanels, Panel, type Actions, type Fields } from "../framework/panel.js";
import { RollForm, type RollView } from "../rolls/roll-form.js";
import { comradeLabel, dig, hadComrade, testsFor } from "../works/building/digging.js";
import { lastTestView, reroll, withBonus, type LastTestView } from "../works/building/fate.js";
import { protectionText, sourceText } from "../works/fighting/cover-text.js";
import { progressBar } from "../works/work-text.js";
import { actionsOf, type TokenAction } from "./token-actions.js";

export type Subject = { token: string } | { actor: Actor };

interface ProjectView {
  id: string;
  projects: Choice[];
  bar: BarView | undefined;
  tools: { on: boolean } | false;
  refusal: string | undefined;
  form: RollView | false;
  comrade: boolean;
  comradeLabel: string;
  last: LastTestView | undefined;
}

interface CharacterView {
  site: ProjectView | undefined;
  cover: { text: string; source: string; also: string | false } | null;
  actions: TokenAction[];
  idle: boolean;
  onMap: boolean;
  /** Whether it is a Comrade. */
  marking: { on: boolean } | false;
}

/** What one character can do: make a test, take cover, Interact. Their sheet and their token's HUD open it. */
export class CharacterWindow extends Panel<CharacterView> {
  #project = "";
  #comrade: boolean | undefined;
  #form: RollForm | undefined;
  #offered = "";

  constructor(
    readonly scene: Scene,
    readonly subject: Subject,
  ) {
    const { token, actor } = find(scene, subject) ?? {};
    const key = `character-${(token ?? actor)?.id ?? ""}`;
    super({ key, template: template("character"), icon: SHOVEL, position: { width: 380, top: 60 }, scene });
  }

  override get title(): string {
    return t("Character.title", { name: find(this.scene, this.subject)?.who.name ?? "" });
  }

  async showOn(project: string): Promise<void> {
    const shown = await this.show();
    shown.#project = project;
    shown.refresh();
  }

  /** What is within reach changes with a move that changes nothing else. */
  moved(token: TokenDocument): void {
    if (find(this.scene, this.subject)?.token === token && idsOf(actionsOf(token)) !== this.#offered) this.refresh();
  }

  get #character(): Character {
    return find(this.scene, this.subject) ?? refuse("no-token");
  }

  #sites(): Work[] {
    return worksKnownTo(game.user, this.scene).filter(openJob);
  }

  /** Until they choose: a site of their own side that they can still test on. */
  #site(): Work | undefined {
    const sites = this.#sites();
    const { token } = this.#character;
    const open = sites.filter((work) => !whyNotTest(work, this.#character));
    const site =
      sites.find(({ id }) => id === this.#project) ??
      open.find(({ side }) => side === (token && sideOf(token))) ??
      open[0] ??
      sites[0];
    this.#project = site?.id ?? "";
    return site;
  }

  get #helped(): boolean {
    return this.#comrade ?? hadComrade(this.scene, this.#character);
  }

  get #rollForm(): RollForm {
    this.#form ??= new RollForm(this.#character, () =>
      testsFor(this.#site() ?? refuse("no-site"), this.#character, this.#helped),
    );
    return this.#form;
  }

  protected override readonly fields: Fields = {
    project: (id) => (this.#project = id),
    comrade: (text) => (this.#comrade = !!text),
    tools: (text) => order(this.scene, "editWork", { work: this.#project, switches: { tools: !!text } }),
    roll: (text, part) => this.#rollForm.edit(part, text),
    bonus: (text) => withBonus(this.#site() ?? refuse("no-site"), this.#character, text),
    isComrade: (text) => writeFlags(this.#character.token ?? refuse("no-token"), { comrade: !!text }),
  };

  protected override readonly actions: Actions = {
    roll: () => this.#dig(undefined),
    rollThroughSystem: () => this.#dig(true),
    reroll: () => reroll(this.#site() ?? refuse("no-site"), this.#character),

    act: (id) => {
      const { token } = this.#character;
      return (token ? actionsOf(token) : []).find((action) => action.id === id)?.run();
    },
  };

  #dig(throughSystem: boolean | undefined): Promise<boolean> {
    return dig(this.#site() ?? refuse("no-site"), this.#rollForm, { comrade: this.#helped, throughSystem });
  }

  #siteView(work: Work, character: Character): ProjectView {
    const job = openJob(work);
    const refusal = whyNotTest(work, character);
    return {
      id: work.id,
      projects: this.#sites().map(({ id, name }) => ({ value: id, label: name, chosen: id === work.id })),
      bar: job && progressBar(progressOf(job, counting())),
      tools: blueprintOf(work.plan).bareHands !== 0 && { on: work.tools },
      refusal: refusal?.message,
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
    const cover = token && coverOf(token);
    const actions = token ? actionsOf(token) : [];
    this.#offered = idsOf(actions);
    return {
      site: site && this.#siteView(site, character),
      cover: cover && { text: protectionText(cover), source: sourceText(cover), also: alsoText(cover) },
      actions,
      idle: !site && !cover && actions.length === 0,
      onMap: !!token,
      marking: game.user.isGM && !!token && sideOf(token) === "pc" && { on: isComrade(token) },
    };
  }
}

const idsOf = (actions: TokenAction[]): string => actions.map(({ id }) => id).join();

export function followCharacters(): void {
  Hooks.on("updateToken", (token) => {
    for (const panel of openPanels()) if (panel instanceof CharacterWindow) panel.moved(token);
  });
}

function alsoText({ awareness, canShoot }: Cover): string | false {
  if (awareness > 0) return t("Cover.awareness", { bonus: signed(awareness) });
  return !canShoot && t("Cover.cannotShoot");
}

function find(scene: Scene, subject: Subject): Character | undefined {
  if ("actor" in subject) {
    const { token } = subject.actor;
    return token && !scene.tokens.has(idOf(token)) ? undefined : characterOfActor(scene, subject.actor);
  }
  const token = scene.tokens.get(subject.token);
  return token && characterOfToken(token);
}
