import { refuse } from "../../../commands/refusal.js";
import { getCombatRound } from "../../../foundry/combats.js";
import { getSceneCentre, getTokenCentre } from "../../../foundry/grid.js";
import { formatList, t, tn } from "../../../foundry/i18n.js";
import { idOf } from "../../../foundry/ids.js";
import { asset, template } from "../../../foundry/module.js";
import { markToken } from "../../../foundry/token-marks.js";
import { toViewedSpot } from "../../../foundry/versions.js";
import { LIMITS, MAX_FIGURE } from "../../../rules/limits.js";
import { usesDuration } from "../../../rules/sitrep/layout.js";
import { MAX_OBJECTIVE_SIZE, OBJECTIVE_ART } from "../../../rules/sitrep/markers.js";
import { hasZones, isLastStand } from "../../../rules/sitrep/mechanics.js";
import { getPreset, type Preset } from "../../../rules/sitrep/presets.js";
import { computeDurationThreshold, type Duration, DURATIONS, isScoredByDuration } from "../../../rules/sitrep/setup.js";
import { buildBoard } from "../../../state/seen/board.js";
import { formatCharacterName, formatTokenName } from "../../../state/seen/names.js";
import { findSeenSitrep, listMarkedObjectives } from "../../../state/seen/sitrep.js";
import { findSeenToken, listSeenPcs } from "../../../state/seen/tokens.js";
import { findKnownWork } from "../../../state/seen/works.js";
import { listSeenZones } from "../../../state/seen/zones.js";
import { findObjectiveArt, findOwnArt } from "../../../state/sitrep/objectives.js";
import { DEFAULT_BRIEFING, getChosenPreset, getScenePreset } from "../../../state/sitrep/sitreps.js";
import type { Briefing } from "../../../storage/sitrep/entries.js";
import type { ChipView } from "../../framework/chips.js";
import { buildChoices, type Choice } from "../../framework/choices.js";
import { Page } from "../../framework/main-window.js";
import type { Actions, Fields } from "../../framework/panel.js";
import { showOnMap } from "../../framework/panning.js";
import { parseText, parseWhole } from "../../framework/parse-fields.js";
import { submitCommand } from "../../framework/submit-command.js";
import { requireSelectedTokenIds } from "../../framework/viewport.js";
import { editPreset } from "../../library/preset-editor.js";
import { buildNextStepView, isStepOffered, type NextStepView } from "../../next-step/next-step.js";
import { hasSitrepPieces, isPreparing } from "../../next-step/readiness.js";
import { describeBoardProgress } from "../../preparation/headline.js";
import { listCombatChoices } from "../combats.js";
import { type ArchiveRow, confirmAndDeleteSitrep, listArchiveRows } from "./archive.js";
import { SitrepChoicePage } from "./choice-page.js";
import { countChosenPcs, findChosenCombat } from "./chosen-start.js";
import { listSitrepPieceBounds } from "./lay-out.js";
import { clearLeftovers, describeLeftovers } from "./leftovers.js";
import { getUnusedObjectiveName } from "./objective-names.js";
import { buildOutlookView, type OutlookView } from "./outlook.js";
import { buildPresetPartView, type PresetPartView } from "./preset-part.js";
import { type RemovedObjective, removeObjective } from "./remove-objective.js";

interface SetupView extends PresetPartView, OutlookView {
  /** This is set if the preset's objectives are markers and not zones. */
  markers: { heading: string; hint: string } | false;
  /** The deadline is shown only while the squad is still preparing. */
  deadline: string | false;
  zones: string | false;
  next: NextStepView | false;
  /** This is true if laying out is not the next step, and so needs a button of its own. */
  mayLayOut: boolean;
  /** This is true if the GM may try to begin with what is on the map, although laying out is the next step. */
  mayBeginAnyway: boolean;
  durations: Choice[];
  stakes: string;
  /** This is set when the page offers to put a single objective in the middle of the map. */
  centred: { size: number; label: string } | false;
  palette: ChipView[];
  objectives: { id: string; name: string; ownArt: boolean; arts: Choice[] }[];
  restore: string | false;
  pcs: number | "";
  found: string;
  combats: Choice[];
  leftovers: string | false;
  archive: ArchiveRow[];
}

/** On this page the GM sets up a scene's sitrep. Each choice is stored at once, so the setup can wait for days. */
export class SetupPage extends Page<SetupView> {
  #size: number | undefined;
  /** This list holds the objectives that were removed on this page, with the latest last. */
  readonly #removed: RemovedObjective[] = [];

  constructor(readonly scene: Scene) {
    super({
      key: "setup",
      mode: "arranging",
      template: template("setup"),
      scene,
      listAreasToAvoid: () => listSitrepPieceBounds(scene),
      isTabPage: true,
      keepsInput: true,
      dependsOn: ["viewedScene", "occupants", "sheets", "actors"],
    });
  }

  get #presetObjectives(): Preset["objectives"] {
    return getPreset(getScenePreset(this.scene)).objectives;
  }

  override onClosed(hasLostSubject: boolean): void {
    // An objective that was removed from one setup must not be offered in the next.
    if (hasLostSubject) this.#removed.length = 0;
  }

  #updateBriefing(changes: Partial<Briefing>): Promise<unknown> {
    return submitCommand(this.scene, "briefSitrep", { changes });
  }

  #requireObjective(id: string): TokenDocument {
    return findSeenToken(this.scene, id) ?? refuse("no-token");
  }

  protected override readonly fields: Fields = {
    trueZone: (id) => this.#updateBriefing({ trueZone: id || null }),
    hp: (text) => this.#updateBriefing({ hp: text.trim() === "" ? null : parseWhole(text, 1, MAX_FIGURE) }),
    rounds: (text) => this.#updateBriefing({ rounds: parseWhole(text, 1, LIMITS.round) }),
    work: (text, id) =>
      text
        ? submitCommand(this.scene, "markZone", { region: id, role: "control" })
        : submitCommand(this.scene, "clearZones", { zones: [id] }),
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
    mark: () => submitCommand(this.scene, "markObjectives", { tokens: requireSelectedTokenIds(this.scene) }),
    centre: () => {
      const name = getUnusedObjectiveName(this.scene, "reactor");
      const spot = toViewedSpot(getSceneCentre(this.scene));
      const size = this.#size ?? this.#presetObjectives.size;
      return submitCommand(this.scene, "placeObjective", { name, art: "reactor", spot, size, zone: true });
    },
    pan: (id) => showOnMap(this.scene, getTokenCentre(this.scene, this.#requireObjective(id))),
    clear: async (id) => this.#removed.push(await removeObjective(this.scene, this.#requireObjective(id))),
    restore: () => this.#removed.pop()?.restore(),
    choose: () => new SitrepChoicePage(this.scene).show(),
    clearLeftovers: () => clearLeftovers(this.scene),
    deleteSitrep: (id) => confirmAndDeleteSitrep(this.scene, id),
    copy: () => editPreset(this.scene, getScenePreset(this.scene), (preset) => this.#updateBriefing({ preset })),
  };

  #listDurationChoices(briefing: Briefing, pcs: number): Choice[] {
    const chosen = getChosenPreset(briefing);
    const formatLabel = (duration: Duration): string => {
      const name = t(`Duration.${duration}`);
      return isScoredByDuration(chosen) && pcs > 0
        ? tn("Setup.points", computeDurationThreshold({ pcs, duration }), { duration: name })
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
    const combat = findChosenCombat(scene);
    const zones = listSeenZones(scene).flatMap(({ id, region }) => (findKnownWork(scene, id) ? [] : region.name));
    const pcs = countChosenPcs(scene);
    const board = isPreparing(scene) && buildBoard(scene);
    const next = buildNextStepView(scene, "setup");
    return {
      ...buildPresetPartView(scene, briefing),
      deadline: !!board && describeBoardProgress(board),
      markers: !hasZones(briefing) && {
        heading: t(isLastStand(briefing) ? "Setup.toProtect" : "Setup.objectives"),
        hint: t(isLastStand(briefing) ? "Setup.toProtectHint" : "Setup.dragHint"),
      },
      zones: zones.length > 0 && t("Setup.zones", { names: formatList(zones) }),
      next,
      mayBeginAnyway: isStepOffered(next, "layOut") && hasSitrepPieces(scene),
      mayLayOut: !isStepOffered(next, "layOut"),
      durations: this.#listDurationChoices(briefing, pcs),
      stakes: briefing.stakes,
      centred: this.#presetObjectives.size > 1 &&
        objectives.length === 0 && { size: this.#size ?? this.#presetObjectives.size, label: t("Setup.size") },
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
      pcs: pcs || "",
      found: pcNames.length > 0 ? t("Setup.found", { names: formatList(pcNames) }) : t("Setup.noneFound"),
      combats: listCombatChoices(scene, combat?.id ?? undefined),
      ...buildOutlookView(scene, briefing, pcs, Math.min(LIMITS.round, combat ? getCombatRound(combat) : 1)),
      leftovers: describeLeftovers(scene),
      archive: listArchiveRows(scene),
    };
  }
}
