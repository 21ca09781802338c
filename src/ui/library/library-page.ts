import { requireDefence } from "../../commands/library/files.js";
import { t, tn } from "../../foundry/i18n.js";
import { findClosestElement } from "../../foundry/interface/elements.js";
import { buildUnusedName } from "../../foundry/interface/numbering.js";
import { asset, template } from "../../foundry/module.js";
import { LIMITS } from "../../rules/limits.js";
import { buildBlankBlueprint } from "../../rules/works/blank-blueprints.js";
import { type Blueprint, FORMS, type OwnBlueprint } from "../../rules/works/blueprint.js";
import { BLUEPRINT_IDS } from "../../rules/works/blueprints.js";
import { getBlueprint } from "../../rules/works/plan.js";
import { getLibrary, listBlueprints, readStoredLibrary } from "../../state/library/library.js";
import { getDefaultWeapon, listWeapons } from "../../state/library/weapons.js";
import { listKnownWorks } from "../../state/seen/works.js";
import { findCurrentLaid } from "../../state/works/laid-regions.js";
import type { SeenWork } from "../../state/works/work.js";
import { buildLibrary, countLibraryEntries, type Shelf, SHELVES } from "../../storage/library/library.js";
import { summarizeDefence } from "../defences/defence-text.js";
import { LayDefencePage } from "../defences/lay-page.js";
import { DefencesPart, type DefencesPartView } from "../defences/library-part.js";
import { describeDamage } from "../fighting/damage-text.js";
import { acceptItemDrops } from "../fighting/item-drop.js";
import { askToConfirm } from "../framework/ask.js";
import type { ChipView } from "../framework/chips.js";
import type { Checkbox, Choice } from "../framework/choices.js";
import { Page } from "../framework/main-window.js";
import type { Actions, Fields } from "../framework/panel.js";
import { parseText } from "../framework/parse-fields.js";
import { submitCommand } from "../framework/submit-command.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { buildNextStepView, type NextStepView } from "../next-step/next-step.js";
import { getPresetName } from "../sitrep/preset-text.js";
import { toBlueprintFieldId } from "../works/planning/blueprint-ids.js";
import { describePlan, getBlueprintName, getPlanIcon } from "../works/planning/plan-text.js";
import { BlueprintEditor } from "./editor.js";
import { exportDefence, exportLibrary, importLibraryFile } from "./files.js";
import { editPreset } from "./preset-editor.js";
import { requireEntry } from "./require-entry.js";
import { buildSavedLayout, saveLibraryEntry } from "./saving.js";
import { WeaponEditor } from "./weapon-editor.js";

interface EntryRow {
  /** The id consists of the entry's shelf, a colon and the entry's name. */
  id: string;
  name: string;
  detail: string;
  /** A plan or a layout has a chip, which can be dragged. Any other entry has an icon. */
  icon?: string;
  chip?: ChipView;
  export: string;
  remove: string;
}

interface LibraryView extends DefencesPartView {
  problem: string | false;
  shelves: {
    id: Shelf;
    title: string;
    about: string;
    rows: EntryRow[];
    isDefences: boolean;
    isBlueprints: boolean;
    isLayouts: boolean;
    isWeapons: boolean;
  }[];
  sources: Choice[];
  layoutName: string;
  works: Checkbox[];
  leftOut: boolean;
  hasEntries: boolean;
  next: NextStepView | false;
}

function buildShelfRows(shelf: Shelf): EntryRow[] {
  const { defences, blueprints, plans, layouts, weapons, presets } = getLibrary();
  const buildRow = (name: string, detail: string): EntryRow => ({
    id: `${shelf}:${name}`,
    name,
    detail,
    export: t("Library.exportThis", { name }),
    remove: t("Library.removeThis", { name }),
  });
  const rows: Record<Shelf, () => EntryRow[]> = {
    defences: () =>
      defences.map((defence) => ({
        ...buildRow(defence.name, summarizeDefence(defence)),
        icon: asset("blueprint-palisade"),
      })),
    blueprints: () =>
      blueprints.map((blueprint) => ({
        ...buildRow(blueprint.name, t("Price.work", { dos: blueprint.dos })),
        icon: getPlanIcon({ blueprint }),
      })),
    plans: () =>
      plans.map(({ name, plan }) => ({
        ...buildRow(name, describePlan(plan)),
        chip: { kind: "plan", name, label: name, image: getPlanIcon(plan) },
      })),
    layouts: () =>
      layouts.map(({ name, works }) => ({
        ...buildRow(name, tn("Library.works", works.length)),
        chip: { kind: "layout", name, label: name, icon: "layer-group" },
      })),
    weapons: () =>
      weapons.map(({ name, damage, type }) => ({
        ...buildRow(name, describeDamage(damage, type)),
        icon: asset("weapon"),
      })),
    presets: () =>
      presets.map(({ name, mode }) => ({ ...buildRow(name, getPresetName({ mode })), icon: asset("objective-flag") })),
  };
  return rows[shelf]();
}

function splitEntryId(id: string): { shelf: Shelf; name: string } {
  const [shelf, ...name] = id.split(":");
  return { shelf: shelf as Shelf, name: name.join(":") };
}

/**
 * This page lists the GM's own defences, blueprints, plans, layouts, weapons and presets. The entries belong to the
 * world, and the page places them on its scene.
 */
export class LibraryPage extends Page<LibraryView> {
  #source = "";
  #layoutName = "";
  readonly #unticked = new Set<string>();
  readonly #defences: DefencesPart;
  protected override readonly fields: Fields;
  protected override readonly actions: Actions;

  constructor(readonly scene: Scene) {
    super({
      key: "library",
      template: template("library"),
      scene,
      isTabPage: true,
      keepsInput: true,
      dependsOn: ["viewedScene", "sheets"],
    });
    this.#defences = new DefencesPart(scene);
    this.fields = { ...this.#entryFields, ...this.#defences.fields };
    this.actions = { ...this.#entryActions, ...this.#defences.actions };
  }

  /** Lists the starting points for a new blueprint: a blank one of each form, and a copy of each existing one. */
  get #sources(): { value: string; label: string; blueprint: () => OwnBlueprint }[] {
    const taken = [
      ...getLibrary().blueprints.map(({ name }) => name),
      ...BLUEPRINT_IDS.map((blueprint) => getBlueprintName({ blueprint })),
    ];
    const copyWithName = (blueprint: Blueprint, name: string): OwnBlueprint => ({
      ...structuredClone(blueprint),
      name: buildUnusedName(name, taken),
    });
    const forms = FORMS.map((form) => ({
      value: `form:${form}`,
      label: t(`Form.${form}.new`),
      blueprint: () => copyWithName(buildBlankBlueprint(form), t(`Form.${form}.name`)),
    }));
    const copies = listBlueprints().map((blueprint) => {
      const name = getBlueprintName({ blueprint });
      const value = toBlueprintFieldId(blueprint);
      return {
        value,
        label: t("Library.copyOf", { name }),
        blueprint: () => copyWithName(getBlueprint({ blueprint }), name),
      };
    });
    return [...forms, ...copies];
  }

  get #laidOutWorks(): SeenWork[] {
    return listKnownWorks(this.scene).filter((work) => findCurrentLaid(work));
  }

  readonly #entryFields: Fields = {
    source: (value) => (this.#source = value),
    layoutName: (text) => (this.#layoutName = parseText(text, LIMITS.name, false)),
    include: (text, id) => (text ? this.#unticked.delete(id) : this.#unticked.add(id)),
  };

  readonly #entryActions: Actions<
    "create" | "createWeapon" | "edit" | "remove" | "keepLayout" | "exportAll" | "export" | "import"
  > = {
    create: () => {
      const sources = this.#sources;
      const source = sources.find(({ value }) => value === this.#source) ?? sources[0];
      return source && new BlueprintEditor(this.scene, source.blueprint()).show();
    },
    createWeapon: () => {
      const name = buildUnusedName(
        t("Weapon.new"),
        listWeapons().map((weapon) => weapon.name),
      );
      return new WeaponEditor(this.scene, { ...getDefaultWeapon(), name }).show();
    },
    edit: (id) => {
      const { shelf, name } = splitEntryId(id);
      if (shelf === "defences") return new LayDefencePage(this.scene, requireDefence(name)).show();
      const { weapons, presets, blueprints } = getLibrary();
      if (shelf === "weapons") return new WeaponEditor(this.scene, requireEntry(weapons, name), name).show();
      if (shelf === "presets") return editPreset(this.scene, requireEntry(presets, name));
      return new BlueprintEditor(this.scene, structuredClone(requireEntry(blueprints, name)), name).show();
    },
    remove: async (id) => {
      const entry = splitEntryId(id);
      const exists = (): boolean => getLibrary()[entry.shelf].some(({ name }) => name === entry.name);
      const isConfirmed = await askToConfirm(t("Library.remove"), () =>
        exists() ? [t("Library.removeHint", entry)] : null,
      );
      return isConfirmed && submitCommand(this.scene, "removeFromLibrary", entry);
    },
    keepLayout: async () => {
      const name =
        this.#layoutName ||
        buildUnusedName(
          this.scene.name.slice(0, LIMITS.name),
          getLibrary().layouts.map((layout) => layout.name),
        );
      const works = this.#laidOutWorks.filter(({ id }) => !this.#unticked.has(id));
      if (await saveLibraryEntry(this.scene, "layouts", buildSavedLayout(name, works))) this.#layoutName = "";
    },
    exportAll: () => {
      exportLibrary(getLibrary());
    },
    export: (id) => {
      const { shelf: from, name } = splitEntryId(id);
      if (from === "defences") exportDefence(requireDefence(name));
      else
        exportLibrary(
          buildLibrary((shelf) => getLibrary()[shelf].filter((entry) => shelf === from && entry.name === name)),
        );
    },
    import: () => this.element.querySelector<HTMLElement>("[type=file]")?.click(),
  };

  protected override listen(content: HTMLElement): void {
    super.listen(content);
    acceptItemDrops(content, this.scene, (weapon) => new WeaponEditor(this.scene, weapon).show());
    content.addEventListener("change", (event) => {
      const picker = findClosestElement(event, "[type=file]") as HTMLInputElement | null;
      const file = picker?.files?.[0];
      if (!file) return;
      // The picker is cleared afterwards, so that choosing the same file again also fires a change event.
      void tryOrWarn(() => importLibraryFile(this.scene, file).finally(() => (picker.value = "")));
    });
  }

  protected override view(): LibraryView | null {
    if (!game.user.isGM) return null;
    const stored = readStoredLibrary();
    const laidOut = this.#laidOutWorks;
    return {
      ...this.#defences.buildView(),
      problem: typeof stored === "string" && t(`Refusal.library-${stored}`),
      shelves: SHELVES.map((id) => ({
        id,
        title: t(`Library.shelf.${id}`),
        about: t(`Library.about.${id}`),
        rows: buildShelfRows(id),
        isDefences: id === "defences",
        isBlueprints: id === "blueprints",
        isLayouts: id === "layouts",
        isWeapons: id === "weapons",
      })),
      sources: this.#sources.map(({ value, label }) => ({ value, label, chosen: value === this.#source })),
      layoutName: this.#layoutName,
      works: laidOut.map(({ id, name }) => ({ id, label: name, on: !this.#unticked.has(id) })),
      leftOut: laidOut.length < listKnownWorks(this.scene).length,
      next: buildNextStepView(this.scene, "library"),
      hasEntries: countLibraryEntries(getLibrary()) > 0,
    };
  }
}
