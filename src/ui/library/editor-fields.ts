// This file defines the number fields of the blueprint editor: when each field applies, and how it is read and written.
import { type KeyIn, t } from "../../foundry/i18n.js";
import { formatStoreName } from "../../foundry/interface/amounts.js";
import { getDiceModel } from "../../rules/dice/models.js";
import { MODIFIER_LIMIT } from "../../rules/dice/modifiers.js";
import { SKILLS } from "../../rules/dice/skills.js";
import { LIMITS, MAX_FIGURE } from "../../rules/limits.js";
import { findSectionStrength } from "../../rules/siege/strength.js";
import { type Blueprint, getUsualLength, listAddonsForForm, type OwnBlueprint } from "../../rules/works/blueprint.js";
import { sortMaterials } from "../../rules/works/materials.js";
import { listLibraryMaterials } from "../../state/library/library.js";
import { isCoverArmour, system } from "../../systems/system.js";
import { FieldError, parseOptional, parseWhole } from "../framework/parse-fields.js";
import { toModifierSteps } from "../rolls/dice-text.js";

export interface FigureField {
  name: string;
  label: string;
  value: number | undefined;
  write(text: string): unknown;
}

type OptionalFields = (FigureField | false | undefined)[];

const listPresentFields = (row: OptionalFields): FigureField[] => row.filter((field) => !!field);

/** Builds a field for an optional whole number. An error names the field, because the form has many similar ones. */
function buildFigureField(
  name: string,
  label: string,
  value: number | null | undefined,
  [min, max]: [number, number],
  set: (value: number | null) => unknown,
): FigureField {
  const parseFigure = (text: string): number | null =>
    parseOptional(label, text, (typed) => parseWhole(typed, min, max));
  return { name, label, value: value ?? undefined, write: (text) => set(parseFigure(text)) };
}

function buildRequiredField(
  name: KeyIn<"Editor.figure">,
  value: number | null | undefined,
  range: [number, number],
  set: (value: number) => unknown,
): FigureField {
  const label = t(`Editor.figure.${name}`);
  return buildFigureField(name, label, value, range, (typed) => {
    if (typed === null) throw new FieldError("named", { field: label, error: t("Field.empty") });
    return set(typed);
  });
}

/** Builds a field for a modifier. The modifier is stored in d100 points, and typed in the steps of the world's dice. */
function buildModifierField(
  name: string,
  label: string,
  points: number | null | undefined,
  set: (points: number | null) => unknown,
): FigureField {
  const { pointsPerStep } = getDiceModel(system.dice());
  const most = Math.floor(MAX_FIGURE / pointsPerStep);
  const steps = typeof points === "number" ? toModifierSteps(points) : points;
  return buildFigureField(name, label, steps, [-most, most], (typed) => set(typed && typed * pointsPerStep));
}

/** Builds one field for each name in one of a blueprint's tables. A blank field removes its name from the table. */
function buildTableFields<Name extends string>(
  blueprint: OwnBlueprint,
  key: "tests" | "materials" | "addons",
  names: readonly Name[],
  formatLabel: (name: Name) => string,
  group: string,
): FigureField[] {
  const table: Partial<Record<string, number>> = blueprint[key] ?? {};
  return names.map((name) => {
    const set = (value: number | null): void => {
      if (value === null) Reflect.deleteProperty(table, name);
      else blueprint[key] = Object.assign(table, { [name]: value });
    };
    return key === "tests"
      ? buildModifierField(`${group}-${name}`, formatLabel(name), table[name], set)
      : buildFigureField(`${group}-${name}`, formatLabel(name), table[name], [0, MAX_FIGURE], set);
  });
}

function buildSizeFields(blueprint: OwnBlueprint): FigureField[] {
  if (blueprint.form === "building") return [];
  const size = blueprint.size ?? { length: getUsualLength(blueprint), width: 1 };
  return [
    buildRequiredField("length", size.length, [1, LIMITS.length], (length) => (blueprint.size = { ...size, length })),
    buildRequiredField("width", size.width, [1, LIMITS.width], (width) => (blueprint.size = { ...size, width })),
  ];
}

function buildShelterFields(blueprint: OwnBlueprint): FigureField[] {
  const { form, capacity, cover, concealment = 0, height = 1 } = blueprint;
  const setCapacity = (value: number): void => {
    // A blueprint without an explicit size takes its size from its slots. The size is fixed first, so that changing the
    // slots does not change it unnoticed.
    if (form !== "building") blueprint.size ??= { length: getUsualLength(blueprint), width: 1 };
    blueprint.capacity = value;
  };
  if (form === "obstacle") return [];
  return listPresentFields([
    !!capacity && buildRequiredField("capacity", capacity, [1, LIMITS.capacity], setCapacity),
    cover !== null && buildRequiredField("cover", cover, [0, LIMITS.cover], (value) => (blueprint.cover = value)),
    // Users type a penalty with or without its minus sign, so both forms are stored as negative.
    isCoverArmour() &&
      buildFigureField(
        "concealment",
        t("Figure.concealment"),
        concealment,
        [-MODIFIER_LIMIT, MODIFIER_LIMIT],
        (value) => {
          blueprint.concealment = 0 - Math.abs(value ?? 0);
        },
      ),
    form === "wall" && buildRequiredField("height", height, [1, LIMITS.width], (value) => (blueprint.height = value)),
  ]);
}

function buildMineFields(blueprint: OwnBlueprint): FigureField[] {
  const { form, mines } = blueprint;
  const setCount = (count: number | null): void => {
    blueprint.mines = count ? { radius: 0, sparesOwnSide: true, ...mines, count } : undefined;
  };
  return listPresentFields([
    (form === "obstacle" || !!mines) &&
      buildFigureField("mines", t("Editor.mines"), mines?.count, [0, LIMITS.area], setCount),
    mines && buildRequiredField("radius", mines.radius, [0, LIMITS.radius], (radius) => (mines.radius = radius)),
  ]);
}

/** Editing one of the two figures sets both, so that neither goes on following the blueprint's form. */
function buildSiegeFields(blueprint: OwnBlueprint): FigureField[] {
  const { form, raises } = blueprint;
  const { maxHp, armour = 0 } = findSectionStrength(blueprint) ?? {};
  const setStrength = (figures: Pick<Blueprint, "hp" | "armour">): unknown =>
    Object.assign(blueprint, { hp: maxHp ?? 0, armour }, figures);
  const hpLabel = t(form === "building" ? "Editor.barricadeHp" : "Editor.sectionHp");
  return listPresentFields([
    buildFigureField("hp", hpLabel, maxHp, [0, MAX_FIGURE], (hp) => setStrength({ hp: hp ?? 0 })),
    !!maxHp &&
      buildFigureField("armour", t("Editor.armour"), armour, [0, MAX_FIGURE], (value) =>
        setStrength({ armour: value ?? 0 }),
      ),
    (form === "enclosure" || form === "line") &&
      buildFigureField(
        "raises",
        t("Editor.raises"),
        raises,
        [0, LIMITS.radius],
        (value) => (blueprint.raises = value ?? undefined),
      ),
  ]);
}

export type FieldGroups = Record<"price" | "gives" | "tests" | "materials" | "addons", FigureField[]>;

/** Builds the editor's fields for a blueprint. Writing to a field mutates that blueprint. */
export function buildBlueprintFields(blueprint: OwnBlueprint): FieldGroups {
  const { dos, hours, bareHands, form } = blueprint;
  return {
    price: [
      buildRequiredField("dos", dos, [0, MAX_FIGURE], (value) => (blueprint.dos = value)),
      buildRequiredField("hours", hours, [1, MAX_FIGURE], (value) => (blueprint.hours = value)),
      ...buildSizeFields(blueprint),
    ],
    gives: [...buildShelterFields(blueprint), ...buildMineFields(blueprint), ...buildSiegeFields(blueprint)],
    tests: [
      ...buildTableFields(blueprint, "tests", SKILLS, (skill) => t(`Skill.${skill}`), "test"),
      buildModifierField("bareHands", t("Modifier.bare-hands"), bareHands, (value) => (blueprint.bareHands = value)),
    ],
    materials: buildTableFields(
      blueprint,
      "materials",
      sortMaterials([...listLibraryMaterials(), ...Object.keys(blueprint.materials ?? {})]),
      formatStoreName,
      "material",
    ),
    addons: buildTableFields(
      blueprint,
      "addons",
      listAddonsForForm(form),
      (addon) => t(`Addon.${addon}.name`),
      "addon",
    ),
  };
}
