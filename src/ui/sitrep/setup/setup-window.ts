import { refuse } from "../../../commands/refusal.js";
import { combatRound } from "../../../foundry/combats.js";
import { flagged } from "../../../foundry/flags.js";
import { middleOf, sceneCentre } from "../../../foundry/grid.js";
import { list, t, tn } from "../../../foundry/i18n.js";
import { idOf } from "../../../foundry/ids.js";
import { asset, template } from "../../../foundry/module.js";
import { viewedSpot } from "../../../foundry/versions.js";
import type { Box } from "../../../geometry/plane.js";
import { LIMITS, MAX_FIGURE } from "../../../rules/limits.js";
import { usesDuration } from "../../../rules/sitrep/layout.js";
import { hasZones } from "../../../rules/sitrep/mechanics.js";
import { type Preset, presetOf } from "../../../rules/sitrep/presets.js";
import { type Duration, DURATIONS, isScoredByDuration, threshold } from "../../../rules/sitrep/setup.js";
import { preparationOn } from "../../../state/preparation/preparation.js";
import { nameOf, nameOfCharacter } from "../../../state/seen/names.js";
import { markedObjectives, seenInPlayOf, seenSitrep, seenSitreps, seenWaves } from "../../../state/seen/sitrep.js";
import { seenPcs, seenToken } from "../../../state/seen/tokens.js";
import { seenZones } from "../../../state/seen/zones.js";
import { marksOf } from "../../../state/sitrep/marks.js";
import {
  madePieces,
  MAX_OBJECTIVE_SIZE,
  OBJECTIVE_ART,
  objectiveArtOf,
  ownArtOf,
} from "../../../state/sitrep/objectives.js";
import { chosenPreset, FIRST_BRIEFING, presetOn } from "../../../state/sitrep/sitreps.js";
import type { Briefing } from "../../../storage/sitrep/entries.js";
import { confirm } from "../../framework/ask.js";
import type { ChipView } from "../../framework/chips.js";
import { type Choice, choices } from "../../framework/choices.js";
import { order } from "../../framework/order.js";
import { type Actions, closePanels, type Fields, Panel } from "../../framework/panel.js";
import { showOnMap } from "../../framework/sight.js";
import { parseText, parseWhole } from "../../framework/typed.js";
import { boxOfToken, selectedTokens } from "../../framework/viewport.js";
import { editPreset } from "../../library/preset-editor.js";
import { deadlineText } from "../../preparation/preparation-text.js";
import { tourText } from "../../sample/tour.js";
import { combatChoices } from "../combats.js";
import { presetName } from "../preset-text.js";
import { scoreText } from "../score-text.js";
import { WavesWindow } from "../waves-window.js";
import { beginCombat, unspentCombat } from "./first-combat.js";
import { objectiveNameFor } from "./objective-names.js";
import { outlookView, type OutlookView } from "./outlook.js";
import { briefingFor, presetPartView, type PresetPartView } from "./preset-part.js";
import { type Removed, removeObjective } from "./remove-objective.js";
import { ZonesWindow } from "./zones-window.js";

interface SetupView extends PresetPartView, OutlookView {
  /** This is true if the preset's objectives are markers and not zones. */
  hasMarkers: boolean;
  tour: string | false;
  /** The deadline is shown only while the squad is still preparing. */
  deadline: string | false;
  zones: string | false;
  waves: string;
  canBegin: boolean;
  durations: Choice[];
  stakes: string;
  /** This is set when the window offers to put a single objective in the middle of the map. */
  centred: { size: number } | false;
  palette: ChipView[];
  objectives: { id: string; name: string; ownArt: boolean; arts: Choice[] }[];
  restore: string | false;
  pcs: number | "";
  found: string;
  combats: Choice[];
  archive: string[];
}

const piecesOn = (scene: Scene): Box[] => [
  ...markedObjectives(scene).map((token) => boxOfToken(scene, token)),
  ...seenZones(scene).map(({ bounds }) => bounds),
];

/** In this window the GM sets up a scene's sitrep. Each choice is stored at once, so the setup can wait for days. */
export class SetupWindow extends Panel<SetupView> {
  #size: number | undefined;
  /** This list holds the objectives that were removed in this window, with the latest last. */
  readonly #removed: Removed[] = [];

  constructor(readonly scene: Scene) {
    super({
      key: "setup",
      mode: "arranging",
      template: template("setup"),
      icon: "flag",
      position: { width: 440, top: 20, left: 110 },
      scene,
      clearOf: () => piecesOn(scene),
      dependsOn: ["viewedScene", "occupants", "sheets"],
    });
  }

  override get title(): string {
    return t("Setup.title");
  }

  get #presetObjectives(): Preset["objectives"] {
    return presetOf(presetOn(this.scene)).objectives;
  }

  get #pcCount(): number {
    return seenSitrep(this.scene)?.pcs ?? Math.min(LIMITS.pcs, seenPcs(this.scene).length);
  }

  get #chosenCombat(): Combat | undefined {
    const { scene } = this;
    const chosen = seenSitrep(scene)?.combat;
    if (chosen === null) return undefined;
    return game.combats.get(chosen ?? "") ?? unspentCombat(scene);
  }

  #updateBriefing(changes: Partial<Briefing>): Promise<unknown> {
    return order(this.scene, "briefSitrep", { changes });
  }

  #requireObjective(id: string): TokenDocument {
    return seenToken(this.scene, id) ?? refuse("no-token");
  }

  protected override readonly fields: Fields = {
    mode: (value) => this.#updateBriefing(briefingFor(value)),
    preset: (value) => value && this.#updateBriefing(briefingFor(value)),
    trueZone: (id) => this.#updateBriefing({ trueZone: id || null }),
    hp: (text) => this.#updateBriefing({ hp: text.trim() === "" ? null : parseWhole(text, 1, MAX_FIGURE) }),
    allies: (text) => this.#updateBriefing({ allies: !!text }),
    duration: (duration) => this.#updateBriefing({ duration: duration as Duration }),
    stakes: (text) => this.#updateBriefing({ stakes: parseText(text, LIMITS.stakes, false) }),
    pcs: (text) => this.#updateBriefing({ pcs: parseWhole(text, 1, LIMITS.pcs) }),
    combat: (id) => this.#updateBriefing({ combat: id || null }),
    size: (text) => (this.#size = parseWhole(text, this.#presetObjectives.size, MAX_OBJECTIVE_SIZE)),
    name: (text, id) => this.#requireObjective(id).update({ name: parseText(text, LIMITS.name) }),
    art: (art, id) => {
      const token = this.#requireObjective(id);
      const ownArt = ownArtOf(token);
      return token.update({ texture: { src: art ? asset(`objective-${art}`) : ownArt }, ...flagged({ ownArt }) });
    },
  };

  protected override readonly actions: Actions = {
    mark: () => {
      const tokens = selectedTokens(this.scene).map(idOf);
      return tokens.length > 0 ? order(this.scene, "markObjectives", { tokens }) : refuse("none-selected");
    },
    centre: () => {
      const name = objectiveNameFor(this.scene, "reactor");
      const spot = viewedSpot(sceneCentre(this.scene));
      const size = this.#size ?? this.#presetObjectives.size;
      return order(this.scene, "placeObjective", { name, art: "reactor", spot, size, zone: true });
    },
    pan: (id) => showOnMap(this.scene, middleOf(this.scene, this.#requireObjective(id))),
    clear: async (id) => this.#removed.push(await removeObjective(this.scene, this.#requireObjective(id))),
    restore: () => this.#removed.pop()?.restore(),
    layOut: () => this.#layOut(),
    zones: () => new ZonesWindow(this.scene).show(),
    waves: () => new WavesWindow(this.scene).show(),
    copy: () => editPreset(this.scene, presetOn(this.scene), (preset) => this.#updateBriefing({ preset })),
    start: () => this.#start(),
    fight: async () => {
      const combat = this.#chosenCombat;
      await this.#start();
      await beginCombat(this.scene, combat);
    },
  };

  async #layOut(): Promise<void> {
    const { scene } = this;
    const { markers, zones } = madePieces(scene);
    if (markers.length + zones.length > 0 && !(await confirm(t("Setup.layOutAgain"), [t("Setup.layOutAgainHint")])))
      return;
    const { elevation, level } = viewedSpot(sceneCentre(scene));
    await order(scene, "layOutSitrep", { pcs: this.#pcCount || undefined, elevation, level });
    if (this.rendered) this.moveClearOf(piecesOn(scene));
  }

  async #start(): Promise<void> {
    if (this.#pcCount === 0) refuse("needs-pcs");
    if (!seenSitrep(this.scene)) await this.#updateBriefing({});
    await order(this.scene, "startSitrep", { pcs: this.#pcCount, combat: this.#chosenCombat?.id ?? undefined });
    await closePanels(this.scene, "waves", "zones");
  }

  #listDurationChoices(briefing: Briefing): Choice[] {
    const chosen = chosenPreset(briefing);
    const formatLabel = (duration: Duration): string => {
      const name = t(`Duration.${duration}`);
      return isScoredByDuration(chosen)
        ? tn("Setup.points", threshold({ pcs: this.#pcCount, duration }), { duration: name })
        : name;
    };
    return usesDuration(chosen) ? choices(DURATIONS, briefing.duration, formatLabel) : [];
  }

  protected override view(): SetupView | null {
    const { scene } = this;
    const sitrep = seenSitrep(scene);
    if (sitrep?.run || !game.user.isGM) return null;
    const briefing = sitrep ?? FIRST_BRIEFING;
    const objectives = markedObjectives(scene);
    const pcNames = seenPcs(scene).map(nameOfCharacter);
    const removed = this.#removed.at(-1);
    const combat = this.#chosenCombat;
    const zones = seenZones(scene).map(({ region }) => region.name);
    const waves = seenWaves(scene).length;
    const preparation = preparationOn(scene);
    return {
      ...presetPartView(scene, briefing),
      tour: tourText(scene, preparation?.attacked ? "begin" : "deadline"),
      deadline: preparation?.attacked === false && deadlineText(preparation),
      hasMarkers: !hasZones(chosenPreset(briefing)),
      zones: zones.length > 0 && t("Setup.zones", { names: list(zones) }),
      waves: waves > 0 ? t("Waves.counted", { count: waves }) : t("Waves.title"),
      canBegin: !combat?.started,
      durations: this.#listDurationChoices(briefing),
      stakes: briefing.stakes,
      centred: this.#presetObjectives.size > 1 &&
        objectives.length === 0 && { size: this.#size ?? this.#presetObjectives.size },
      palette: OBJECTIVE_ART.map((art) => ({
        kind: "objective",
        art,
        image: asset(`objective-${art}`),
        label: t(`Objective.${art}`),
      })),
      objectives: objectives.map((token) => ({
        id: idOf(token),
        name: nameOf(token),
        ownArt: !objectiveArtOf(token) || !!ownArtOf(token),
        arts: choices(OBJECTIVE_ART, objectiveArtOf(token), (art) => t(`Objective.${art}`)),
      })),
      restore: !!removed && t("Setup.restore", { name: removed.name }),
      pcs: this.#pcCount || "",
      found: pcNames.length > 0 ? t("Setup.found", { names: list(pcNames) }) : t("Setup.noneFound"),
      combats: combatChoices(scene, combat?.id ?? undefined),
      ...outlookView(scene, briefing, this.#pcCount, Math.min(LIMITS.round, combat ? combatRound(combat) : 1)),
      archive: seenSitreps(scene).flatMap((past) => {
        const played = past.archived && seenInPlayOf(past);
        if (!played) return [];
        const { outcome } = played.state;
        return t("Setup.past", {
          mode: presetName(played.run.setup),
          outcome: outcome ? t(`Outcome.${outcome}`) : t("Setup.unfinished"),
          score: scoreText(marksOf(played)),
        });
      }),
    };
  }
}
