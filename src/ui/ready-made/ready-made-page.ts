import { requireValidInput } from "../../commands/refusal.js";
import { listNpcActors, toActorReference } from "../../foundry/actors.js";
import { t, tn } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { asset, template } from "../../foundry/module.js";
import { Defence } from "../../storage/defences/defence.js";
import { CastPart, type CastRow } from "../defences/cast-part.js";
import type { Checkbox } from "../framework/choices.js";
import { Page } from "../framework/main-window.js";
import type { Actions, Fields } from "../framework/panel.js";
import { parseWhole } from "../framework/parse-fields.js";
import { createReadyMadeScene } from "./create-scene.js";
import { CANNON } from "./defences/cannon.js";
import { FARM } from "./defences/farm.js";
import { VILLAGE } from "./defences/village.js";
import type { ReadyMade } from "./ready-made.js";
import { countSquad, listPlayerCharacters, listUsualSquad, type Squad } from "./squad.js";

const READY_MADE: ReadyMade[] = [FARM, CANNON, VILLAGE];

const USUAL_BLANK_SQUAD = 4;

/** The maps have room for a squad of this many, and the waves stay within their limit. */
const LARGEST_BLANK_SQUAD = 12;

interface ReadyMadeView {
  defences: { id: string; name: string; about: string; map: string; start: string; cast: CastRow[] | false }[];
  squad: string;
  characters: Checkbox[];
  /** This is set if no character is ticked, so that the squad is blank. */
  blankSquad: number | false;
  activates: boolean;
}

const hasPlayersConnected = (): boolean => game.users.some(({ active, isGM }) => active && !isGM);

/** On this page the GM starts one of the ready-made defences, on a new scene. The page needs no scene itself. */
export class ReadyMadePage extends Page<ReadyMadeView> {
  readonly #cast = new CastPart();
  readonly #characterIds = new Set(listUsualSquad().map(idOf));
  #blankSquad = USUAL_BLANK_SQUAD;
  #activates = hasPlayersConnected();
  /** Each defence has a button of its own, and only one press must count. */
  #isStarting = false;

  constructor() {
    super({ key: "ready-made", template: template("ready-made"), dependsOn: ["actors"] });
  }

  override get title(): string {
    return t("Menu.readyMade.name");
  }

  get #squad(): Squad {
    const characters = listPlayerCharacters().filter((actor) => this.#characterIds.has(idOf(actor)));
    return characters.length > 0 ? characters : this.#blankSquad;
  }

  #buildDefence(readyMade: ReadyMade): Defence {
    return requireValidInput(Defence, readyMade.build(countSquad(this.#squad)));
  }

  protected override readonly fields: Fields = {
    ...this.#cast.fields,
    character: (text, id) => (text ? this.#characterIds.add(id) : this.#characterIds.delete(id)),
    blankSquad: (text) => (this.#blankSquad = parseWhole(text, 1, LARGEST_BLANK_SQUAD)),
    activates: (text) => (this.#activates = !!text),
  };

  protected override readonly actions: Actions = {
    start: async (id) => {
      const readyMade = READY_MADE.find((other) => other.id === id);
      if (!readyMade || this.#isStarting) return;
      const choices = {
        squad: this.#squad,
        actors: this.#cast.getActors(this.#buildDefence(readyMade)),
        activates: this.#activates,
      };
      this.#isStarting = true;
      await createReadyMadeScene(readyMade, choices).finally(() => (this.#isStarting = false));
    },
  };

  protected override view(): ReadyMadeView | null {
    if (!game.user.isGM) return null;
    const squad = this.#squad;
    return {
      defences: READY_MADE.map((readyMade) => {
        const { id } = readyMade;
        const name = t(`ReadyMade.${id}.name`);
        return {
          ...{ id, name, about: t(`ReadyMade.${id}.about`), map: asset(`map-${id}`) },
          start: t("ReadyMade.startThis", { name }),
          cast: listNpcActors().length > 0 && this.#cast.listRows(this.#buildDefence(readyMade)),
        };
      }),
      squad: tn(typeof squad === "number" ? "ReadyMade.blankSquad" : "ReadyMade.squad", countSquad(squad)),
      characters: listPlayerCharacters().map((actor) => ({
        id: idOf(actor),
        label: toActorReference(actor).name,
        on: this.#characterIds.has(idOf(actor)),
      })),
      blankSquad: typeof squad === "number" && squad,
      activates: this.#activates,
    };
  }
}
