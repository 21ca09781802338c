import { isShippedName } from "../../commands/library/shipped-names.js";
import { t } from "../../foundry/i18n.js";
import { computeStableId } from "../../foundry/ids.js";
import { formatStoreName } from "../../foundry/interface/amounts.js";
import { browseForImage } from "../../foundry/interface/file-picker.js";
import { template } from "../../foundry/module.js";
import { requireMaterialName, requirePicture } from "../../rules/checked/blueprint.js";
import { LIMITS } from "../../rules/limits.js";
import { buildBlankBlueprint, changeBlueprintForm } from "../../rules/works/blank-blueprints.js";
import {
  ART_STYLES,
  type ArtStyle,
  BLOCKING_KINDS,
  type Blueprint,
  type Form,
  FORMS,
  hasSlots,
  type OwnBlueprint,
} from "../../rules/works/blueprint.js";
import { listMaterialsIn, SHIPPED_MATERIALS } from "../../rules/works/materials.js";
import { toLowerCaseName } from "../../rules/text.js";
import { CONCEALMENT } from "../../rules/works/protection.js";
import { isCoverArmour, system } from "../../systems/system.js";
import { buildChoices, type Checkbox, type Choice } from "../framework/choices.js";
import { EditorPage } from "../framework/editor-page.js";
import { listKeptPages } from "../framework/main-window.js";
import type { Actions, Fields } from "../framework/panel.js";
import { parseText } from "../framework/parse-fields.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { isBlueprintChooser } from "../works/planning/blueprint-ids.js";
import { buildBarePlan } from "../works/planning/draft.js";
import { buildFiguresView, type FiguresView } from "../works/planning/plan-text.js";
import { buildBlueprintFields, type FieldGroups } from "./editor-fields.js";
import { buildPreviewView, type PreviewView } from "./preview.js";
import { saveLibraryEntry } from "./saving.js";

interface EditorView extends FieldGroups {
  name: string;
  forms: Choice[];
  formHint: string;
  testsHint: string;
  arts: Choice[];
  picture: string;
  /** A building has the map's own walls, so it cannot block by itself. */
  blocks: Choice[] | false;
  switches: Checkbox[];
  repeatable: boolean;
  /** `result` holds the blueprint's figures and preview, unless `problem` says why it cannot be saved as it is. */
  result: (FiguresView & { preview: PreviewView }) | false;
  problem: string | false;
}

function findBlueprintProblem(blueprint: OwnBlueprint): string | false {
  const { size, mines } = blueprint;
  const area = size ? size.length * size.width : 1;
  if (isShippedName(blueprint.name)) return t("Refusal.shipped-name", { name: blueprint.name });
  if (area > LIMITS.area) return t("Editor.tooLarge", { limit: LIMITS.area });
  if (listMaterialsIn(blueprint.materials ?? {}).length > LIMITS.materials)
    return t("Editor.tooManyMaterials", { limit: LIMITS.materials });
  if (mines && mines.count > area) return t("Editor.tooManyMines");
  return Object.keys(blueprint.tests).length === 0 && t("Refusal.rules.needs-test");
}

function buildBlueprintSwitches(blueprint: OwnBlueprint): Checkbox[] {
  const { slows = false, stopsLarge = false, gate = false, mines, form, concealment = 0 } = blueprint;
  return [
    // Where cover comes in grades, the size of the concealment makes no difference.
    !isCoverArmour() && form !== "obstacle" && { id: "conceals", label: t("Figure.concealment"), on: concealment < 0 },
    (slows || !hasSlots(blueprint)) && { id: "slows", label: t("Editor.slows"), on: slows },
    (stopsLarge || !hasSlots(blueprint)) && { id: "stopsLarge", label: t("Editor.stopsLarge"), on: stopsLarge },
    !!mines && { id: "sparesOwnSide", label: t("Editor.sparesOwnSide"), on: mines.sparesOwnSide },
    !!mines && { id: "pit", label: t("Editor.pit"), on: !!mines.pit },
    form === "wall" && { id: "gate", label: t("Editor.gate"), on: gate },
  ].filter((tick) => tick !== false);
}

/** Parses a path as people paste it: in quotes, or with backslashes. An empty field means no picture. */
function parsePicturePath(typed: string): string | undefined {
  const path = typed
    .trim()
    .replace(/^["'“](.*)["'”]$/, "$1")
    .replaceAll("\\", "/");
  return path === "" ? undefined : requirePicture(path);
}

/** A shipped material can be typed by its label in the user's language. */
function parseMaterialName(typed: string): string {
  const name = toLowerCaseName(typed);
  return (
    SHIPPED_MATERIALS.find((shipped) => toLowerCaseName(formatStoreName(shipped)) === name) ?? requireMaterialName(name)
  );
}

/** This page edits one of the GM's blueprints. Nothing is stored until the GM saves. */
export class BlueprintEditor extends EditorPage<EditorView> {
  #blueprint: OwnBlueprint;
  readonly #original: string;
  /** Holds the blueprint as it last was in each form, so that its values return if the GM switches back to a form. */
  readonly #versionsByForm = new Map<string, Blueprint>();

  /** `savedAs` is the blueprint's name in the library, if it has been saved there. */
  constructor(
    readonly scene: Scene,
    blueprint: OwnBlueprint,
    readonly savedAs?: string,
  ) {
    super({
      key: "editor",
      subject: computeStableId(blueprint.name),
      template: template("editor"),
      dependsOn: ["sheets"],
    });
    this.#blueprint = blueprint;
    this.#original = JSON.stringify(blueprint);
  }

  protected override hasUnsavedChanges(): boolean {
    return JSON.stringify(this.#blueprint) !== this.#original;
  }

  override get title(): string {
    return t("Editor.title", { name: this.#blueprint.name });
  }

  protected override readonly fields: Fields = {
    name: (text) => (this.#blueprint.name = parseText(text, LIMITS.name)),
    form: (form) => {
      this.#versionsByForm.set(this.#blueprint.form, this.#blueprint);
      this.#blueprint = changeBlueprintForm(
        this.#blueprint,
        this.#versionsByForm.get(form) ?? buildBlankBlueprint(form as Form),
      );
    },
    art: (art) => (this.#blueprint.art = art as ArtStyle),
    picture: (text) => (this.#blueprint.picture = parsePicturePath(text)),
    blocks: (kind) => (this.#blueprint.blocks = BLOCKING_KINDS.find((other) => other === kind)),
    newMaterial: (text) => {
      const blueprint = this.#blueprint;
      if (text.trim() !== "") blueprint.materials = { [parseMaterialName(text)]: 1, ...blueprint.materials };
    },
    figure: (text, name) =>
      Object.values(buildBlueprintFields(this.#blueprint))
        .flat()
        .find((field) => field.name === name)
        ?.write(text),
    switch: (text, name) => {
      const blueprint = this.#blueprint;
      if (name === "conceals") blueprint.concealment = text ? CONCEALMENT.concealment : 0;
      else
        Object.assign(name === "sparesOwnSide" || name === "pit" ? (blueprint.mines ?? {}) : blueprint, {
          [name]: !!text,
        });
    },
  };

  protected override readonly actions: Actions = {
    save: async () => {
      const { scene, savedAs } = this;
      const blueprint = this.#blueprint;
      if (findBlueprintProblem(blueprint) || !(await saveLibraryEntry(scene, "blueprints", blueprint, savedAs))) return;
      if (savedAs)
        for (const panel of listKeptPages().filter(isBlueprintChooser)) panel.followRenaming(savedAs, blueprint.name);
      await this.closeAtOnce();
    },
    browse: () =>
      browseForImage(this.#blueprint.picture, (path) => {
        void tryOrWarn(() => {
          this.#blueprint.picture = parsePicturePath(path);
          this.clearFieldErrors();
          this.refresh();
        });
      }),
    cancel: () => this.closeAtOnce(),
  };

  protected override view(): EditorView {
    const blueprint = this.#blueprint;
    const { name, form, art, repeatable } = blueprint;
    const problem = findBlueprintProblem(blueprint);
    const plan = buildBarePlan(blueprint);
    return {
      ...buildBlueprintFields(blueprint),
      name,
      forms: buildChoices(FORMS, form, (id) => t(`Form.${id}.name`)),
      formHint: t(`Form.${form}.hint`),
      testsHint: t(`Dice.${system.dice()}.testsHint`),
      arts: buildChoices(ART_STYLES, art, (id) => t(`Art.${id}`)),
      picture: blueprint.picture ?? "",
      blocks:
        form !== "building" &&
        buildChoices(["nothing", ...BLOCKING_KINDS], blueprint.blocks ?? "nothing", (kind) =>
          t(`Editor.blocks.${kind}`),
        ),
      switches: buildBlueprintSwitches(blueprint),
      repeatable,
      result: !problem && { ...buildFiguresView(plan), preview: buildPreviewView(plan) },
      problem,
    };
  }
}
