import { refuse } from "../../commands/refusal.js";
import { formatList, t } from "../../foundry/i18n.js";
import { template } from "../../foundry/module.js";
import { listOneTo } from "../../rules/arithmetic.js";
import { MAX_FIGURE } from "../../rules/limits.js";
import { hasZones } from "../../rules/sitrep/mechanics.js";
import { EMPTY_HEADCOUNT } from "../../rules/sitrep/scoring/zones.js";
import { findLastRound } from "../../rules/sitrep/setup.js";
import { type Headcounts, SIDES } from "../../rules/sitrep/sides.js";
import { findSeenInPlay, formatObjectiveName, listSeenObjectives } from "../../state/seen/sitrep.js";
import { listPresentInZones } from "../../state/seen/zones.js";
import { computeLiveHeadcounts } from "../../state/sitrep/headcounts.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import { buildChoices, type Choice } from "../framework/choices.js";
import { EditorPage } from "../framework/editor-page.js";
import type { Actions, Fields } from "../framework/panel.js";
import { parseNumber } from "../framework/parse-fields.js";
import { submitCommand } from "../framework/submit-command.js";
import { buildRecordsWith, describeResultWith } from "./previews.js";
import { requireSeenInPlay } from "./require-in-play.js";

interface RecordView {
  rounds: Choice[];
  zones: { id: string; name: string; sides: { name: string; label: string; value: number; names: string }[] }[];
  unrecorded: boolean;
  result: string;
}

/** On this page the GM edits the record of who stood where as each round ended. Nothing is stored until they save. */
export class RecordPage extends EditorPage<RecordView> {
  #round: number | undefined;
  /** The draft holds the headcounts that the GM has typed. */
  #draft: Headcounts = {};
  /** When this is true, the headcounts that were not typed come from the map as it stands, and not from the record. */
  #fromMap = false;

  constructor(readonly scene: Scene) {
    super({
      key: "record",
      template: template("record"),
      scene,
      dependsOn: ["viewedScene", "occupants", "sheets", "moves"],
    });
  }

  override get title(): string {
    return t("Record.title");
  }

  protected override hasUnsavedChanges(): boolean {
    return Object.keys(this.#draft).length > 0;
  }

  /** Lists the rounds that have ended, or that have a record from before the combat was rewound. */
  #listRounds({ run, round }: SeenInPlay): number[] {
    const last = Math.min(Math.max(round - 1, ...run.records.keys()), findLastRound(run.setup) ?? round);
    return listOneTo(last).filter(
      (candidate) => candidate >= run.setup.firstRound && (candidate < round || run.records.has(candidate)),
    );
  }

  #resolveRound(inPlay: SeenInPlay): number {
    const rounds = this.#listRounds(inPlay);
    this.#round = rounds.find((candidate) => candidate === this.#round) ?? inPlay.unrecorded ?? rounds.at(-1);
    return this.#round ?? refuse("round-not-over", { round: inPlay.round });
  }

  #getHeadcounts(inPlay: SeenInPlay): Headcounts {
    const record = this.#fromMap ? undefined : inPlay.run.records.get(this.#resolveRound(inPlay));
    return { ...(record?.zones ?? computeLiveHeadcounts(this.scene, inPlay.run)), ...this.#draft };
  }

  #resetDraft(fromMap: boolean): void {
    this.#draft = {};
    this.#fromMap = fromMap;
  }

  get #inPlay(): SeenInPlay {
    return requireSeenInPlay(this.scene);
  }

  protected override readonly fields: Fields = {
    round: (round) => {
      this.#round = Number(round);
      this.#resetDraft(false);
    },
    count: (text, id) => {
      const [zone = "", side = ""] = id.split(":");
      const weight = text.trim() === "" ? 0 : parseNumber(text, 0, MAX_FIGURE);
      this.#draft[zone] = { ...(this.#getHeadcounts(this.#inPlay)[zone] ?? EMPTY_HEADCOUNT), [side]: weight };
    },
  };

  protected override readonly actions: Actions = {
    fromMap: () => {
      this.#resetDraft(true);
    },
    save: async () => {
      const isAsOnMap = this.#fromMap && Object.keys(this.#draft).length === 0;
      const zones = isAsOnMap ? undefined : this.#getHeadcounts(this.#inPlay);
      await submitCommand(this.scene, "recordPresence", { round: this.#resolveRound(this.#inPlay), zones });
      await this.closeAtOnce();
    },
    cancel: () => this.closeAtOnce(),
  };

  protected override view(): RecordView | null {
    const inPlay = game.user.isGM && findSeenInPlay(this.scene);
    if (!inPlay || !hasZones(inPlay.sitrep) || this.#listRounds(inPlay).length === 0) return null;
    const round = this.#resolveRound(inPlay);
    const headcounts = this.#getHeadcounts(inPlay);
    const present = listPresentInZones(inPlay, this.#fromMap ? null : round);
    const zones = listSeenObjectives(inPlay).map((id) => {
      const name = formatObjectiveName(inPlay, id);
      const sides = SIDES.map((side) => ({
        name: `count:${id}:${side}`,
        label: t(`Record.count.${side}`, { zone: name }),
        value: headcounts[id]?.[side] ?? 0,
        names: formatList(
          present.filter((presence) => presence.zone === id && presence.side === side).map((presence) => presence.name),
        ),
      }));
      return { id, name, sides };
    });
    return {
      rounds: buildChoices(this.#listRounds(inPlay).map(String), String(round), (number) =>
        t("Record.round", { round: number }),
      ),
      zones,
      unrecorded: !inPlay.run.records.has(round),
      result: describeResultWith(inPlay, { records: buildRecordsWith(inPlay.run, round, headcounts) }),
    };
  }
}
