import { refuse } from "../../commands/refusal.js";
import { t, tn } from "../../foundry/i18n.js";
import { closestTo } from "../../foundry/interface/elements.js";
import { unusedName } from "../../foundry/interface/numbering.js";
import { asset, template } from "../../foundry/module.js";
import { LIMITS } from "../../rules/limits.js";
import { blankBlueprint } from "../../rules/works/blank-blueprints.js";
import { type Blueprint, FORMS, type OwnBlueprint } from "../../rules/works/blueprint.js";
import { BLUEPRINT_IDS } from "../../rules/works/blueprints.js";
import { blueprintOf } from "../../rules/works/plan.js";
import { library, ownBlueprint, storedLibrary } from "../../state/library/library.js";
import { knownWorks } from "../../state/seen/works.js";
import { laidNow } from "../../state/works/footprint.js";
import type { SeenWork } from "../../state/works/work.js";
import { byShelf, countOf, entryNamed, type Shelf, SHELVES } from "../../storage/library/library.js";
import { confirm } from "../framework/ask.js";
import type { ChipView } from "../framework/chips.js";
import type { Choice, Tick } from "../framework/choices.js";
import { order } from "../framework/order.js";
import { type Actions, type Fields, Panel } from "../framework/panel.js";
import { tryOrWarn } from "../framework/try-or-warn.js";
import { parseText } from "../framework/typed.js";
import { presetName } from "../sitrep/preset-text.js";
import { idOfBlueprint } from "../works/planning/blueprint-ids.js";
import { blueprintName, iconOf, planText } from "../works/planning/plan-text.js";
import { Editor } from "./editor.js";
import { exportLibrary, importFile } from "./files.js";
import { editPreset } from "./preset-editor.js";
import { layoutOf, saveEntry } from "./saving.js";

interface EntryRow {
  /** The id consists of the entry's shelf, a colon and the entry's name. */
  id: string;
  name: string;
  detail: string;
  /** A blueprint or a preset has an icon. A plan or a layout has a chip instead, which can be dragged. */
  icon?: string;
  chip?: ChipView;
  export: string;
  remove: string;
}

interface LibraryView {
  problem: string | false;
  shelves: { id: Shelf; title: string; empty: string; rows: EntryRow[]; isBlueprints: boolean; isLayouts: boolean }[];
  sources: Choice[];
  layoutName: string;
  works: Tick[];
  leftOut: boolean;
  hasEntries: boolean;
}

function rowsOn(shelf: Shelf): EntryRow[] {
  const { blueprints, plans, layouts, presets } = library();
  const buildRow = (name: string, detail: string): EntryRow => ({
    id: `${shelf}:${name}`,
    name,
    detail,
    export: t("Library.exportThis", { name }),
    remove: t("Library.removeThis", { name }),
  });
  const rows: Record<Shelf, () => EntryRow[]> = {
    blueprints: () =>
      blueprints.map((blueprint) => ({
        ...buildRow(blueprint.name, t("Price.work", { dos: blueprint.dos })),
        icon: iconOf({ blueprint }),
      })),
    plans: () =>
      plans.map(({ name, plan }) => ({
        ...buildRow(name, planText(plan)),
        chip: { kind: "plan", name, label: name, image: iconOf(plan) },
      })),
    layouts: () =>
      layouts.map(({ name, works }) => ({
        ...buildRow(name, tn("Library.works", works.length)),
        chip: { kind: "layout", name, label: name, icon: "layer-group" },
      })),
    presets: () =>
      presets.map(({ name, mode }) => ({ ...buildRow(name, presetName({ mode })), icon: asset("objective-flag") })),
  };
  return rows[shelf]();
}

function entryOf(id: string): { shelf: Shelf; name: string } {
  const [shelf, ...name] = id.split(":");
  return { shelf: shelf as Shelf, name: name.join(":") };
}

/**
 * This window lists the GM's own blueprints, plans, layouts and presets. The entries belong to the world, and the
 * window places them on its scene.
 */
export class LibraryWindow extends Panel<LibraryView> {
  #source = "";
  #layoutName = "";
  readonly #unticked = new Set<string>();

  constructor(readonly scene: Scene) {
    super({
      key: "library",
      template: template("library"),
      icon: "box-archive",
      // The library opens on top of the builder, because side by side the two would leave no map to drag onto.
      position: { width: 420, top: 70, left: 130 },
      stacks: true,
      scene,
      dependsOn: ["viewedScene", "sheets"],
    });
  }

  override get title(): string {
    return t("Library.title");
  }

  /** Lists the starting points for a new blueprint: a blank one of each form, and a copy of each existing one. */
  get #sources(): { value: string; label: string; blueprint: () => OwnBlueprint }[] {
    const taken = [
      ...library().blueprints.map(({ name }) => name),
      ...BLUEPRINT_IDS.map((blueprint) => blueprintName({ blueprint })),
    ];
    const copyWithName = (blueprint: Blueprint, name: string): OwnBlueprint => ({
      ...structuredClone(blueprint),
      name: unusedName(name, taken),
    });
    const forms = FORMS.map((form) => ({
      value: `form:${form}`,
      label: t(`Form.${form}.new`),
      blueprint: () => copyWithName(blankBlueprint(form), t(`Form.${form}.name`)),
    }));
    const copies = [...BLUEPRINT_IDS, ...library().blueprints].map((blueprint) => {
      const name = blueprintName({ blueprint });
      const value = idOfBlueprint(blueprint);
      return {
        value,
        label: t("Library.copyOf", { name }),
        blueprint: () => copyWithName(blueprintOf({ blueprint }), name),
      };
    });
    return [...forms, ...copies];
  }

  get #laidOutWorks(): SeenWork[] {
    return knownWorks(this.scene).filter((work) => laidNow(work));
  }

  protected override readonly fields: Fields = {
    source: (value) => (this.#source = value),
    layoutName: (text) => (this.#layoutName = parseText(text, LIMITS.name, false)),
    include: (text, id) => (text ? this.#unticked.delete(id) : this.#unticked.add(id)),
  };

  protected override readonly actions: Actions = {
    create: () => {
      const sources = this.#sources;
      const source = sources.find(({ value }) => value === this.#source) ?? sources[0];
      return source && new Editor(this.scene, source.blueprint()).show();
    },
    edit: (id) => {
      const { shelf, name } = entryOf(id);
      if (shelf === "presets")
        return editPreset(this.scene, entryNamed(library().presets, name) ?? refuse("no-entry", { name }));
      return new Editor(this.scene, structuredClone(ownBlueprint(name) ?? refuse("no-entry", { name })), name).show();
    },
    remove: async (id) => {
      const entry = entryOf(id);
      const isConfirmed = await confirm(t("Library.remove"), [t("Library.removeHint", entry)]);
      return isConfirmed && order(this.scene, "removeFromLibrary", entry);
    },
    keepLayout: async () => {
      const name =
        this.#layoutName ||
        unusedName(
          this.scene.name.slice(0, LIMITS.name),
          library().layouts.map((layout) => layout.name),
        );
      const works = this.#laidOutWorks.filter(({ id }) => !this.#unticked.has(id));
      if (await saveEntry(this.scene, "layouts", layoutOf(name, works))) this.#layoutName = "";
    },
    exportAll: () => {
      exportLibrary(library());
    },
    export: (id) => {
      const { shelf: from, name } = entryOf(id);
      exportLibrary(byShelf((shelf) => library()[shelf].filter((entry) => shelf === from && entry.name === name)));
    },
    import: () => this.element.querySelector<HTMLElement>("[type=file]")?.click(),
  };

  protected override listen(content: HTMLElement): void {
    super.listen(content);
    content.addEventListener("change", (event) => {
      const picker = closestTo(event, "[type=file]") as HTMLInputElement | null;
      const file = picker?.files?.[0];
      if (!file) return;
      // The picker is cleared afterwards, so that choosing the same file again also fires a change event.
      void tryOrWarn(() => importFile(this.scene, file).finally(() => (picker.value = "")));
    });
  }

  protected override view(): LibraryView | null {
    if (!game.user.isGM) return null;
    const stored = storedLibrary();
    const laidOut = this.#laidOutWorks;
    return {
      problem: typeof stored === "string" && t(`Refusal.library-${stored}`),
      shelves: SHELVES.map((id) => ({
        id,
        title: t(`Library.shelf.${id}`),
        empty: t(`Library.empty.${id}`),
        rows: rowsOn(id),
        isBlueprints: id === "blueprints",
        isLayouts: id === "layouts",
      })),
      sources: this.#sources.map(({ value, label }) => ({ value, label, chosen: value === this.#source })),
      layoutName: this.#layoutName,
      works: laidOut.map(({ id, name }) => ({ id, label: name, on: !this.#unticked.has(id) })),
      leftOut: laidOut.length < knownWorks(this.scene).length,
      hasEntries: countOf(library()) > 0,
    };
  }
}
