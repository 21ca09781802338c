import { t } from "../../foundry/i18n.js";
import { computeStableId } from "../../foundry/ids.js";
import { buildUnusedName } from "../../foundry/interface/numbering.js";
import { template } from "../../foundry/module.js";
import { LIMITS } from "../../rules/limits.js";
import { isWeight, NUMBER_RANGES, type NumberName } from "../../rules/sitrep/numbers.js";
import {
  type ChosenPreset,
  getPresetNumbers,
  listChangeableNumbers,
  MODES,
  type OwnPreset,
} from "../../rules/sitrep/presets.js";
import { getLibrary } from "../../state/library/library.js";
import { system } from "../../systems/system.js";
import { EditorPage } from "../framework/editor-page.js";
import type { Actions, Fields } from "../framework/panel.js";
import { parseNumber, parseOptional, parseText, parseWhole } from "../framework/parse-fields.js";
import { describeHowToWin, getPresetName } from "../sitrep/preset-text.js";
import type { FigureField } from "./editor-fields.js";
import { saveLibraryEntry } from "./saving.js";

interface PresetView {
  name: string;
  original: string;
  numbers: FigureField[];
  hints: string[];
}

type OnSaved = (name: string) => unknown;

/** This page edits one of the GM's presets. Nothing is stored until the GM saves. */
class PresetEditor extends EditorPage<PresetView> {
  readonly #original: string;
  /** `savedAs` is the preset's name in the library, if it has been saved there. */
  constructor(
    readonly scene: Scene,
    readonly preset: OwnPreset,
    readonly savedAs: string | undefined,
    readonly onSaved?: OnSaved,
  ) {
    super({
      key: "preset",
      subject: computeStableId(preset.name),
      template: template("preset"),
      dependsOn: ["sheets"],
    });
    this.#original = JSON.stringify(preset);
  }

  protected override hasUnsavedChanges(): boolean {
    return JSON.stringify(this.preset) !== this.#original;
  }

  override get title(): string {
    return t("Preset.title", { name: this.preset.name });
  }

  #buildField(name: NumberName): FigureField {
    const { numbers } = this.preset;
    const { min, max } = NUMBER_RANGES[name];
    const label = t(`Preset.number.${name}`);
    const write = (text: string): void => {
      const value = parseOptional(label, text, (typed) => (isWeight(name) ? parseNumber : parseWhole)(typed, min, max));
      if (value === null) Reflect.deleteProperty(numbers, name);
      else numbers[name] = value;
    };
    return { name, label, value: getPresetNumbers(this.preset)[name], write };
  }

  protected override readonly fields: Fields = {
    name: (text) => (this.preset.name = parseText(text, LIMITS.name)),
    figure: (text, name) => this.#buildField(name as NumberName).write(text),
  };

  protected override readonly actions: Actions = {
    save: async () => {
      if (!(await saveLibraryEntry(this.scene, "presets", this.preset, this.savedAs))) return;
      await this.onSaved?.(this.preset.name);
      await this.closeAtOnce();
    },
    cancel: () => this.closeAtOnce(),
  };

  protected override view(): PresetView {
    const { preset } = this;
    return {
      name: preset.name,
      original: t("Library.copyOf", { name: getPresetName({ mode: preset.mode }) }),
      numbers: listChangeableNumbers(preset)
        .filter((name) => !isWeight(name) || system.hasNpcTemplates())
        .map((name) => this.#buildField(name)),
      hints: describeHowToWin(preset),
    };
  }
}

/** Opens the editor on one of the GM's presets, or on a copy of a built-in preset. */
export function editPreset(scene: Scene, chosen: ChosenPreset, onSaved?: OnSaved): Promise<unknown> {
  const taken = [...getLibrary().presets, ...MODES.map((mode) => ({ mode }))].map(getPresetName);
  const name = chosen.name ?? buildUnusedName(getPresetName(chosen), taken);
  return new PresetEditor(
    scene,
    { name, mode: chosen.mode, numbers: { ...chosen.numbers } },
    chosen.name,
    onSaved,
  ).show();
}
