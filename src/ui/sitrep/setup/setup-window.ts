import { refuse } from "../../../commands/refusal.js";
import { getCombatRound } from "../../../foundry/combats.js";
import { getSceneCentre, getTokenCentre } from "../../../foundry/grid.js";
import { formatList, t, tn } from "../../../foundry/i18n.js";
import { idOf } from "../../../foundry/ids.js";
import { asset, template } from "../../../foundry/module.js";
import { markToken } from "../../../foundry/token-marks.js";
import { toViewedSpot } from "../../../foundry/versions.js";
import type { Box } from "../../../geometry/plane.js";
import { LIMITS, MAX_FIGURE } from "../../../rules/limits.js";
import { usesDuration } from "../../../rules/sitrep/layout.js";
import { hasZones } from "../../../rules/sitrep/mechanics.js";
import { getPreset, type Preset } from "../../../rules/sitrep/presets.js";
import { computeDurationThreshold, type Duration, DURATIONS, isScoredByDuration } from "../../../rules/sitrep/setup.js";
import { findPreparation } from "../../../state/preparation/preparation.js";
import { formatCharacterName, formatTokenName } from "../../../state/seen/names.js";
import { findSeenInPlay, findSeenSitrep, listMarkedObjectives, listSeenWaves } from "../../../state/seen/sitrep.js";
import { findSeenToken, listSeenPcs } from "../../../state/seen/tokens.js";
import { listSeenZones } from "../../../state/seen/zones.js";
import {
  findObjectiveArt,
  findOwnArt,
  listGeneratedPieces,
  MAX_OBJECTIVE_SIZE,
  OBJECTIVE_ART,
} from "../../../state/sitrep/objectives.js";
import { DEFAULT_BRIEFING, getChosenPreset, getScenePreset } from "../../../state/sitrep/sitreps.js";
import type { Briefing } from "../../../storage/sitrep/entries.js";
import { askToConfirm } from "../../framework/ask.js";
import type { ChipView } from "../../framework/chips.js";
import { buildChoices, type Choice } from "../../framework/choices.js";
import { type Actions, closePanels, type Fields, Panel } from "../../framework/panel.js";
import { showOnMap } from "../../framework/panning.js";
import { parseText, parseWhole } from "../../framework/parse-fields.js";
import { submitCommand } from "../../framework/submit-command.js";
import { getTokenBox, listSelectedTokens } from "../../framework/viewport.js";
import { editPreset } from "../../library/preset-editor.js";
import { describeDeadline } from "../../preparation/preparation-text.js";
import { describeTourStep } from "../../sample/tour.js";
import { listCombatChoices } from "../combats.js";
import { WavesWindow } from "../waves-window.js";
import { type ArchiveRow, confirmAndDeleteSitrep, listArchiveRows } from "./archive.js";
import { beginCombat, findUnusedCombat } from "./first-combat.js";
import { clearLeftovers, describeLeftovers } from "./leftovers.js";
import { getUnusedObjectiveName } from "./objective-names.js";
import { buildOutlookView, type OutlookView } from "./outlook.js";
import { buildPresetPartView, type PresetPartView, toBriefingChanges } from "./preset-part.js";
import { type RemovedObjective, removeObjective } from "./remove-objective.js";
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
  leftovers: string | false;
  archive: ArchiveRow[];
}

const listSitrepPieceBounds = (scene: Scene): Box[] => [
  ...listMarkedObjectives(scene).map((token) => getTokenBox(scene, token)),
  ...listSeenZones(scene).map(({ bounds }) => bounds),
];

/** In this window the GM sets up a scene's sitrep. Each choice is stored at once, so the setup can wait for days. */
export class SetupWindow extends Panel<SetupView> {
  #size: number | undefined;
  /** This list holds the objectives that were removed in this window, with the latest last. */
  readonly #removed: RemovedObjective[] = [];

  constructor(readonly scene: Scene) {
    super({
      key: "setup",
      mode: "arranging",
      template: template("setup"),
      icon: "flag",
      position: { width: 440, top: 20, left: 110 },
      scene,
      listAreasToAvoid: () => listSitrepPieceBounds(scene),
      dependsOn: ["viewedScene", "occupants", "sheets"],
    });
  }

  override get title(): string {
    return t("Setup.title");
  }

  get #presetObjectives(): Preset["objectives"] {
    return getPreset(getScenePreset(this.scene)).objectives;
  }

  get #pcCount(): number {
    return findSeenSitrep(this.scene)?.pcs ?? Math.min(LIMITS.pcs, listSeenPcs(this.scene).length);
  }

  get #chosenCombat(): Combat | undefined {
    const { scene } = this;
    const chosen = findSeenSitrep(scene)?.combat;
    if (chosen === null) return undefined;
    return game.combats.get(chosen ?? "") ?? findUnusedCombat(scene);
  }

  #updateBriefing(changes: Partial<Briefing>): Promise<unknown> {
    return submitCommand(this.scene, "briefSitrep", { changes });
  }

  #requireObjective(id: string): TokenDocument {
    return findSeenToken(this.scene, id) ?? refuse("no-token");
  }

  protected override readonly fields: Fields = {
    mode: (value) => this.#updateBriefing(toBriefingChanges(value)),
    preset: (value) => value && this.#updateBriefing(toBriefingChanges(value)),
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
      const ownArt = findOwnArt(token);
      return markToken(token, { ownArt }, { texture: { src: art ? asset(`objective-${art}`) : ownArt } });
    },
  };

  protected override readonly actions: Actions = {
    mark: () => {
      const tokens = listSelectedTokens(this.scene).map(idOf);
      return tokens.length > 0 ? submitCommand(this.scene, "markObjectives", { tokens }) : refuse("none-selected");
    },
    centre: () => {
      const name = getUnusedObjectiveName(this.scene, "reactor");
      const spot = toViewedSpot(getSceneCentre(this.scene));
      const size = this.#size ?? this.#presetObjectives.size;
      return submitCommand(this.scene, "placeObjective", { name, art: "reactor", spot, size, zone: true });
    },
    pan: (id) => showOnMap(this.scene, getTokenCentre(this.scene, this.#requireObjective(id))),
    clear: async (id) => this.#removed.push(await removeObjective(this.scene, this.#requireObjective(id))),
    restore: () => this.#removed.pop()?.restore(),
    layOut: () => this.#layOut(),
    clearLeftovers: () => clearLeftovers(this.scene),
    deleteSitrep: (id) => confirmAndDeleteSitrep(this.scene, id),
    zones: () => new ZonesWindow(this.scene).show(),
    waves: () => new WavesWindow(this.scene).show(),
    copy: () => editPreset(this.scene, getScenePreset(this.scene), (preset) => this.#updateBriefing({ preset })),
    start: () => this.#start(),
    fight: async () => {
      const combat = this.#chosenCombat;
      await this.#start();
      await beginCombat(this.scene, combat);
    },
  };

  async #layOut(): Promise<void> {
    const { scene } = this;
    const { markers, zones } = listGeneratedPieces(scene);
    if (
      markers.length + zones.length > 0 &&
      !(await askToConfirm(t("Setup.layOutAgain"), () => (findSeenInPlay(scene) ? null : [t("Setup.layOutAgainHint")])))
    )
      return;
    const { elevation, level } = toViewedSpot(getSceneCentre(scene));
    await submitCommand(scene, "layOutSitrep", { pcs: this.#pcCount || undefined, elevation, level });
    if (this.rendered) this.moveClearOf(listSitrepPieceBounds(scene));
  }

  async #start(): Promise<void> {
    if (this.#pcCount === 0) refuse("needs-pcs");
    if (!findSeenSitrep(this.scene)) await this.#updateBriefing({});
    await submitCommand(this.scene, "startSitrep", { pcs: this.#pcCount, combat: this.#chosenCombat?.id ?? undefined });
    await closePanels(this.scene, "waves", "zones");
  }

  #listDurationChoices(briefing: Briefing): Choice[] {
    const chosen = getChosenPreset(briefing);
    const formatLabel = (duration: Duration): string => {
      const name = t(`Duration.${duration}`);
      return isScoredByDuration(chosen) && this.#pcCount > 0
        ? tn("Setup.points", computeDurationThreshold({ pcs: this.#pcCount, duration }), { duration: name })
        : name;
    };
    return usesDuration(chosen) ? buildChoices(DURATIONS, briefing.duration, formatLabel) : [];
  }

  protected override view(): SetupView | null {
    const { scene } = this;
    const sitrep = findSeenSitrep(scene);
    if (sitrep?.run || !game.user.isGM) return null;
    const briefing = sitrep ?? DEFAULT_BRIEFING;
    const objectives = listMarkedObjectives(scene);
    const pcNames = listSeenPcs(scene).map(formatCharacterName);
    const removed = this.#removed.at(-1);
    const combat = this.#chosenCombat;
    const zones = listSeenZones(scene).map(({ region }) => region.name);
    const waves = listSeenWaves(scene).length;
    const preparation = findPreparation(scene);
    return {
      ...buildPresetPartView(scene, briefing),
      tour: describeTourStep(scene, preparation?.attacked ? "begin" : "deadline"),
      deadline: preparation?.attacked === false && describeDeadline(preparation),
      hasMarkers: !hasZones(getChosenPreset(briefing)),
      zones: zones.length > 0 && t("Setup.zones", { names: formatList(zones) }),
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
        name: formatTokenName(token),
        ownArt: !findObjectiveArt(token) || !!findOwnArt(token),
        arts: buildChoices(OBJECTIVE_ART, findObjectiveArt(token), (art) => t(`Objective.${art}`)),
      })),
      restore: !!removed && t("Setup.restore", { name: removed.name }),
      pcs: this.#pcCount || "",
      found: pcNames.length > 0 ? t("Setup.found", { names: formatList(pcNames) }) : t("Setup.noneFound"),
      combats: listCombatChoices(scene, combat?.id ?? undefined),
      ...buildOutlookView(scene, briefing, this.#pcCount, Math.min(LIMITS.round, combat ? getCombatRound(combat) : 1)),
      leftovers: describeLeftovers(scene),
      archive: listArchiveRows(scene),
    };
  }
}
