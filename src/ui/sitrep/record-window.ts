import { refuse } from "../../commands/refusal.js";
import { list, t } from "../../foundry/i18n.js";
import { template } from "../../foundry/module.js";
import { oneTo } from "../../rules/arithmetic.js";
import { MAX_FIGURE } from "../../rules/limits.js";
import { hasZones } from "../../rules/sitrep/mechanics.js";
import { NOBODY } from "../../rules/sitrep/scoring/zones.js";
import { lastRoundOf } from "../../rules/sitrep/setup.js";
import { type Headcounts, SIDES } from "../../rules/sitrep/sides.js";
import { objectiveName, seenInPlay, seenObjectives } from "../../state/seen/sitrep.js";
import { presentIn } from "../../state/seen/zones.js";
import { liveHeadcounts } from "../../state/sitrep/headcounts.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import { type Choice, choices } from "../framework/choices.js";
import { order } from "../framework/order.js";
import { type Actions, type Fields, Panel } from "../framework/panel.js";
import { parseNumber } from "../framework/typed.js";
import { recordsWith, wouldBeWith } from "./previews.js";

interface RecordView {
  rounds: Choice[];
  zones: { id: string; name: string; sides: { name: string; label: string; value: number; names: string }[] }[];
  unrecorded: boolean;
  result: string;
}

/** The GM's record of who stood where as each round ended. Nothing is stored until it is saved. */
export class RecordWindow extends Panel<RecordView> {
  #round: number | undefined;
  /** The figures that were typed. */
  #draft: Headcounts = {};
  /** The rest are the map's as it is now, and not the record's. */
  #fromMap = false;

  constructor(readonly scene: Scene) {
    super({
      key: "record",
      template: template("record"),
      icon: "clipboard-list",
      position: { width: 420, top: 40 },
      scene,
      dependsOn: ["viewedScene", "occupants", "sheets", "moves"],
    });
  }

  override get title(): string {
    return t("Record.title");
  }

  /** Those that have ended, or have a record from before the combat went back. */
  #rounds({ run, round }: SeenInPlay): number[] {
    const last = Math.min(Math.max(round - 1, ...run.records.keys()), lastRoundOf(run.setup) ?? round);
    return oneTo(last).filter((one) => one >= run.setup.firstRound && (one < round || run.records.has(one)));
  }

  #chosenRound(inPlay: SeenInPlay): number {
    const rounds = this.#rounds(inPlay);
    this.#round = rounds.find((one) => one === this.#round) ?? inPlay.unrecorded ?? rounds.at(-1);
    return this.#round ?? refuse("round-not-over", { round: inPlay.round });
  }

  #headcounts(inPlay: SeenInPlay): Headcounts {
    const record = this.#fromMap ? undefined : inPlay.run.records.get(this.#chosenRound(inPlay));
    return { ...(record?.zones ?? liveHeadcounts(this.scene, inPlay.run)), ...this.#draft };
  }

  #begin(fromMap: boolean): void {
    this.#draft = {};
    this.#fromMap = fromMap;
  }

  get #inPlay(): SeenInPlay {
    return seenInPlay(this.scene) ?? refuse("no-sitrep");
  }

  protected override readonly fields: Fields = {
    round: (round) => {
      this.#round = Number(round);
      this.#begin(false);
    },
    count: (text, id) => {
      const [zone = "", side = ""] = id.split(":");
      const weight = text.trim() === "" ? 0 : parseNumber(text, 0, MAX_FIGURE);
      this.#draft[zone] = { ...(this.#headcounts(this.#inPlay)[zone] ?? NOBODY), [side]: weight };
    },
  };

  protected override readonly actions: Actions = {
    fromMap: () => {
      this.#begin(true);
    },
    save: async () => {
      const isAsOnMap = this.#fromMap && Object.keys(this.#draft).length === 0;
      const zones = isAsOnMap ? undefined : this.#headcounts(this.#inPlay);
      await order(this.scene, "recordPresence", { round: this.#chosenRound(this.#inPlay), zones });
      await this.close();
    },
    cancel: () => this.close(),
  };

  protected override view(): RecordView | null {
    const inPlay = game.user.isGM && seenInPlay(this.scene);
    if (!inPlay || !hasZones(inPlay.sitrep) || this.#rounds(inPlay).length === 0) return null;
    const round = this.#chosenRound(inPlay);
    const headcounts = this.#headcounts(inPlay);
    const present = presentIn(inPlay, this.#fromMap ? null : round);
    const zones = seenObjectives(inPlay).map((id) => {
      const name = objectiveName(inPlay, id);
      const sides = SIDES.map((side) => ({
        name: `count:${id}:${side}`,
        label: t(`Record.count.${side}`, { zone: name }),
        value: headcounts[id]?.[side] ?? 0,
        names: list(present.filter((one) => one.zone === id && one.side === side).map((one) => one.name)),
      }));
      return { id, name, sides };
    });
    return {
      rounds: choices(this.#rounds(inPlay).map(String), String(round), (one) => t("Record.round", { round: one })),
      zones,
      unrecorded: !inPlay.run.records.has(round),
      result: wouldBeWith(inPlay, { records: recordsWith(inPlay.run, round, headcounts) }),
    };
  }
}
