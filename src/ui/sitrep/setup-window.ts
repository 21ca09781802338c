import { refuse } from "../../commands/refusal.js";
import { combatRound, isCombatOf } from "../../foundry/combats.js";
import { flagged } from "../../foundry/flags.js";
import { middleOf, sceneCentre } from "../../foundry/grid.js";
import { list, t, tn } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { asset, template } from "../../foundry/module.js";
import { isObjective } from "../../foundry/tokens.js";
import { viewedSpot } from "../../foundry/versions.js";
import { LIMITS } from "../../rules/limits.js";
import { outlook } from "../../rules/sitrep/play.js";
import { MODES, presetOf, type Mode, type Preset } from "../../rules/sitrep/presets.js";
import { DURATIONS, threshold, type Duration } from "../../rules/sitrep/setup.js";
import { pcsOn } from "../../state/characters.js";
import { inPlayOf } from "../../state/sitrep/in-play.js";
import { MAX_OBJECTIVE_SIZE, OBJECTIVE_ART, objectiveArtOf, ownArtOf } from "../../state/sitrep/objectives.js";
import { currentSitrep, FIRST_BRIEFING, sitrepsOf } from "../../state/sitrep/sitreps.js";
import type { Briefing } from "../../storage/sitrep/entries.js";
import type { ChipView } from "../framework/chips.js";
import { choices, type Choice } from "../framework/choices.js";
import { order } from "../framework/order.js";
import { Panel, type Actions, type Fields } from "../framework/panel.js";
import { parseText, parseWhole } from "../framework/typed.js";
import { panTo, selectedTokens } from "../framework/viewport.js";
import { combatChoices } from "./combats.js";
import { objectiveNameFor } from "./objective-names.js";

interface SetupView {
  modes: Choice[];
  modeHint: string;
  durations: Choice[];
  stakes: string;
  /** The offer to put a single objective in the middle of the map. */
  centred: { size: number } | false;
  palette: ChipView[];
  objectives: { id: string; name: string; ownArt: boolean; arts: Choice[] }[];
  pcs: number | "";
  found: string;
  combats: Choice[];
  outlook: string[];
  warnings: string[];
  archive: string[];
}

/** Prepares a scene's sitrep. All but the PC count and the combat is stored as it is typed, so it can wait for days. */
export class SetupWindow extends Panel<SetupView> {
  #pcs: number | undefined;
  #combat: string | undefined;
  #size: number | undefined;

  constructor(readonly scene: Scene) {
    super({
      key: "setup",
      template: template("setup"),
      icon: "flag",
      position: { width: 440, top: 20, left: 110 },
      scene,
      local: true,
    });
  }

  override get title(): string {
    return t("Setup.title");
  }

  get #meantFor(): Preset["objectives"] {
    return presetOf(currentSitrep(this.scene) ?? FIRST_BRIEFING).objectives;
  }

  get #count(): number {
    return this.#pcs ?? Math.min(LIMITS.pcs, pcsOn(this.scene).length);
  }

  get #chosenCombat(): Combat | undefined {
    return this.#combat === undefined
      ? game.combats.find((combat) => isCombatOf(this.scene, combat))
      : game.combats.get(this.#combat);
  }

  #brief(changes: Partial<Briefing>): Promise<unknown> {
    return order(this.scene, "briefSitrep", { changes });
  }

  #objective(id: string): TokenDocument {
    return this.scene.tokens.get(id) ?? refuse("no-token");
  }

  protected override readonly fields: Fields = {
    mode: (mode) => this.#brief({ mode: mode as Mode }),
    duration: (duration) => this.#brief({ duration: duration as Duration }),
    stakes: (text) => this.#brief({ stakes: parseText(text, LIMITS.stakes, false) }),
    pcs: (text) => (this.#pcs = parseWhole(text, 1, LIMITS.pcs)),
    combat: (id) => (this.#combat = id),
    size: (text) => (this.#size = parseWhole(text, this.#meantFor.size, MAX_OBJECTIVE_SIZE)),
    name: (text, id) => this.#objective(id).update({ name: parseText(text, LIMITS.name) }),
    art: (art, id) => {
      const token = this.#objective(id);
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
      const size = this.#size ?? this.#meantFor.size;
      return order(this.scene, "placeObjective", { name, art: "reactor", spot, size, zone: true });
    },
    pan: (id) => panTo(this.scene, middleOf(this.scene, this.#objective(id))),
    clear: (id) => order(this.scene, "clearObjectives", { tokens: [id] }),
    start: async () => {
      if (this.#count === 0) refuse("needs-pcs");
      if (!currentSitrep(this.scene)) await this.#brief({});
      await order(this.scene, "startSitrep", { pcs: this.#count, combat: this.#chosenCombat?.id ?? undefined });
    },
  };

  #notes({ mode, duration }: Briefing, objectives: TokenDocument[]): { outlook: string[]; warnings: string[] } {
    const pcs = this.#count;
    const { usual, single, size } = this.#meantFor;
    const warnings = [
      objectives.length > 0 && !usual.includes(objectives.length) && t(`Mode.${mode}.count`),
      size > 1 && objectives.some(({ width }) => width < size) && t("Setup.small", { size }),
    ].filter((text) => text !== false);
    const playable = objectives.length <= (single ? 1 : LIMITS.objectives);
    if (pcs === 0 || objectives.length === 0 || !playable) return { outlook: [], warnings };
    const combat = this.#chosenCombat;
    const firstRound = Math.min(LIMITS.round, combat ? combatRound(combat) : 1);
    const { earliestWin, partialReachable } = outlook({
      mode,
      duration,
      pcs,
      firstRound,
      objectives: objectives.map(idOf),
    });
    const partial = partialReachable ? tn("Setup.partial", pcs) : t("Setup.noPartial");
    return {
      outlook: [tn("Setup.earliest", threshold({ pcs, duration }), { round: earliestWin ?? "" }), partial],
      warnings,
    };
  }

  protected override view(): SetupView | null {
    const { scene } = this;
    const sitrep = currentSitrep(scene);
    if (sitrep?.run || !game.user.isGM) return null;
    const briefing = sitrep ?? FIRST_BRIEFING;
    const objectives = scene.tokens.filter(isObjective);
    const found = pcsOn(scene).map(({ who }) => who.name);
    return {
      modes: choices(MODES, briefing.mode, (mode) => t(`Mode.${mode}.name`)),
      modeHint: t(`Mode.${briefing.mode}.hint`),
      durations: choices(DURATIONS, briefing.duration, (duration) =>
        tn("Setup.points", threshold({ pcs: this.#count, duration }), { duration: t(`Duration.${duration}`) }),
      ),
      stakes: briefing.stakes,
      centred: this.#meantFor.single && objectives.length === 0 && { size: this.#size ?? this.#meantFor.size },
      palette: OBJECTIVE_ART.map((art) => ({
        kind: "objective",
        art,
        image: asset(`objective-${art}`),
        label: t(`Objective.${art}`),
      })),
      objectives: objectives.map((token) => ({
        id: idOf(token),
        name: token.name,
        ownArt: !objectiveArtOf(token) || !!ownArtOf(token),
        arts: choices(OBJECTIVE_ART, objectiveArtOf(token), (art) => t(`Objective.${art}`)),
      })),
      pcs: this.#count || "",
      found: found.length > 0 ? t("Setup.found", { names: list(found) }) : t("Setup.noneFound"),
      combats: combatChoices(scene, this.#chosenCombat?.id ?? undefined),
      ...this.#notes(briefing, objectives),
      archive: sitrepsOf(scene).flatMap((past) => {
        const state = past.archived && inPlayOf(past)?.state;
        if (!state) return [];
        const outcome = state.outcome ? t(`Outcome.${state.outcome}`) : t("Setup.unfinished");
        return t("Setup.past", {
          mode: t(`Mode.${past.mode}.name`),
          outcome,
          score: state.score,
          threshold: state.threshold,
        });
      }),
    };
  }
}
