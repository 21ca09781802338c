import { whyNotLayDefence } from "../../commands/defences/objections.js";
import { matchActor } from "../../foundry/actors.js";
import { getGridKind, getNextSpace, listGridDirections, snapToSpace } from "../../foundry/grid.js";
import { formatList, t, tn } from "../../foundry/i18n.js";
import { template } from "../../foundry/module.js";
import { toViewedSpot } from "../../foundry/versions.js";
import { getTurnStep } from "../../geometry/grid-mapping.js";
import type { Point } from "../../geometry/plane.js";
import { listOneTo } from "../../rules/arithmetic.js";
import { fitDefence, type FittedDefence } from "../../state/defences/fit-defence.js";
import type { DefencePlacement } from "../../state/defences/projection.js";
import { getLibrary } from "../../state/library/library.js";
import { type Defence, listDefenceActors } from "../../storage/defences/defence.js";
import { findEntryByName } from "../../storage/library/library.js";
import { type Arrow, buildArrows, buildChoices, type Choice } from "../framework/choices.js";
import { Page } from "../framework/main-window.js";
import { interceptMainButton, listenOnMap } from "../framework/map-pointer.js";
import type { Actions, Fields } from "../framework/panel.js";
import { fitIntoSight } from "../framework/panning.js";
import { submitCommand } from "../framework/submit-command.js";
import { saveLibraryEntry } from "../library/saving.js";
import { CastPart, type CastRow } from "./cast-part.js";
import { createDefenceMarks, listPieceBounds } from "./defence-sketch.js";
import { type ContentsRow, listDefenceContents, listLayingNotes } from "./defence-text.js";

interface LayView {
  contents: ContentsRow[];
  turns: Choice[];
  mirror: boolean;
  arrows: Arrow[];
  cast: CastRow[];
  missing: string | false;
  notes: string[];
  objection: string | false;
  mayKeep: boolean;
}

/** This page shows a defence on the map before anything is made, and asks where it goes and which actors it has. */
export class LayDefencePage extends Page<LayView> {
  #placement: DefencePlacement = { turn: 0, mirror: false };
  readonly #cast = new CastPart();
  readonly #closing = new AbortController();

  constructor(
    readonly scene: Scene,
    readonly defence: Defence,
  ) {
    super({
      key: "lay",
      subject: foundry.utils.randomID(),
      template: template("lay"),
      scene,
      mode: "drawing",
      dependsOn: ["viewedScene", "actors"],
    });
  }

  override get title(): string {
    return t("Defence.layTitle", { name: this.defence.name });
  }

  get #fitted(): FittedDefence {
    return fitDefence(this.scene, this.defence, this.#placement);
  }

  override async show(): Promise<this> {
    const page = await super.show();
    await fitIntoSight(this.scene, listPieceBounds(this.scene, this.#fitted));
    return page;
  }

  #moveTo(spot: Point): void {
    this.#placement = { ...this.#placement, spot };
    this.refresh();
  }

  protected override readonly fields: Fields = {
    ...this.#cast.fields,
    turn: (degrees) => (this.#placement = { ...this.#placement, turn: Number(degrees) }),
    mirror: (text) => (this.#placement = { ...this.#placement, mirror: !!text }),
  };

  protected override readonly actions: Actions = {
    step: (degrees) => {
      const { scene } = this;
      const { middle } = this.#fitted;
      const from = snapToSpace(scene, middle);
      const to = getNextSpace(scene, from, Number(degrees));
      this.#moveTo({ x: middle.x + to.x - from.x, y: middle.y + to.y - from.y });
    },
    keep: () => saveLibraryEntry(this.scene, "defences", this.defence),
    cancel: () => this.close(),
    lay: async () => {
      const { scene, defence } = this;
      const spot = toViewedSpot(this.#placement.spot ?? this.#fitted.middle);
      await submitCommand(scene, "importDefence", {
        defence,
        ...this.#placement,
        spot,
        actors: this.#cast.getActors(defence),
      });
      await this.closeAtOnce();
    },
  };

  protected override listen(content: HTMLElement): void {
    super.listen(content);
    listenOnMap("pointerdown", this.#closing.signal, (point, event) => {
      if (this.isShown && interceptMainButton(event)) this.#moveTo(point);
    });
  }

  override onClosed(): void {
    this.#closing.abort();
  }

  protected override createMapMarks(): Element[] {
    return createDefenceMarks(this.scene, this.#fitted);
  }

  protected override view(): LayView | null {
    const { scene, defence } = this;
    if (!game.user.isGM) return null;
    const step = getTurnStep(defence.map.grid, getGridKind(scene));
    const turns = listOneTo(360 / step).map((count) => String((count - 1) * step));
    const missing = listDefenceActors(defence).flatMap((actor) => (actor.uuid && !matchActor(actor) ? actor.name : []));
    return {
      contents: listDefenceContents(defence),
      turns: buildChoices(turns, String(this.#placement.turn), (degrees) => t("Defence.degrees", { degrees })),
      mirror: this.#placement.mirror,
      arrows: buildArrows(listGridDirections(scene), "Drawing.step"),
      cast: this.#cast.listRows(defence),
      missing: missing.length > 0 && tn("Defence.missing", missing.length, { names: formatList(missing) }),
      notes: listLayingNotes(scene, defence, this.#fitted),
      objection: whyNotLayDefence(scene, defence)?.message ?? false,
      mayKeep: JSON.stringify(findEntryByName(getLibrary().defences, defence.name)) !== JSON.stringify(defence),
    };
  }
}
