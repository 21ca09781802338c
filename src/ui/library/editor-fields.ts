// This file defines the number fields of the blueprint editor: when each field applies, and how it is read and written.
import { t, type KeyIn } from "../../foundry/i18n.js";
import { MODIFIER_LIMIT } from "../../rules/dice/modifiers.js";
import { SKILLS } from "../../rules/dice/skills.js";
import { LIMITS, MAX_FIGURE } from "../../rules/limits.js";
import { addonsSuiting, MATERIALS, usualLength, type OwnBlueprint } from "../../rules/works/blueprint.js";
import { FieldError, parseOptional, parseWhole } from "../framework/typed.js";

export interface FigureField {
  name: string;
  label: string;
  value: number | undefined;
  write(text: string): unknown;
}

type Row = (FigureField | false | undefined)[];

const present = (row: Row): FigureField[] => row.filter((field) => !!field);

/** Builds a field for an optional whole number. An error names the field, because the form has many similar ones. */
function figureField(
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

function neededField(
  name: KeyIn<"Editor.figure">,
  value: number | null | undefined,
  range: [number, number],
  set: (value: number) => unknown,
): FigureField {
  const label = t(`Editor.figure.${name}`);
  return figureField(name, label, value, range, (typed) => {
    if (typed === null) throw new FieldError("named", { field: label, error: t("Field.empty") });
    return set(typed);
  });
}

/** Builds one field for each name in one of a blueprint's tables. A blank field removes its name from the table. */
function tableFields<Name extends string>(
  blueprint: OwnBlueprint,
  key: "tests" | "materials" | "addons",
  names: readonly Name[],
  formatLabel: (name: Name) => string,
  min: number,
  group: string,
): FigureField[] {
  const table: Partial<Record<string, number>> = blueprint[key] ?? {};
  return names.map((name) =>
    figureField(`${group}-${name}`, formatLabel(name), table[name], [min, MAX_FIGURE], (value) => {
      if (value === null) Reflect.deleteProperty(table, name);
      else blueprint[key] = Object.assign(table, { [name]: value });
    }),
  );
}

function sizeFields(blueprint: OwnBlueprint): FigureField[] {
  if (blueprint.form === "building") return [];
  const size = blueprint.size ?? { length: usualLength(blueprint), width: 1 };
  return [
    neededField("length", size.length, [1, LIMITS.length], (length) => (blueprint.size = { ...size, length })),
    neededField("width", size.width, [1, LIMITS.width], (width) => (blueprint.size = { ...size, width })),
  ];
}

function shelterFields(blueprint: OwnBlueprint): FigureField[] {
  const { form, capacity, cover, concealment = 0, height = 1 } = blueprint;
  const setCapacity = (value: number): void => {
    // A blueprint without an explicit size takes its size from its slots. The size is fixed first, so that changing the
    // slots does not change it unnoticed.
    if (form !== "building") blueprint.size ??= { length: usualLength(blueprint), width: 1 };
    blueprint.capacity = value;
  };
  if (form === "obstacle") return [];
  return present([
    !!capacity && neededField("capacity", capacity, [1, LIMITS.capacity], setCapacity),
    cover !== null && neededField("cover", cover, [0, LIMITS.cover], (value) => (blueprint.cover = value)),
    // Users type a penalty with or without its minus sign, so both forms are stored as negative.
    figureField("concealment", t("Figure.concealment"), concealment, [-MODIFIER_LIMIT, MODIFIER_LIMIT], (value) => {
      blueprint.concealment = 0 - Math.abs(value ?? 0);
    }),
    form === "wall" && neededField("height", height, [1, LIMITS.width], (value) => (blueprint.height = value)),
  ]);
}

function mineFields(blueprint: OwnBlueprint): FigureField[] {
  const { form, mines } = blueprint;
  const setCount = (count: number | null): void => {
    blueprint.mines = count ? { radius: 0, sparesOwnSide: true, ...mines, count } : undefined;
  };
  return present([
    (form === "obstacle" || !!mines) &&
      figureField("mines", t("Editor.mines"), mines?.count, [0, LIMITS.area], setCount),
    mines && neededField("radius", mines.radius, [0, LIMITS.radius], (radius) => (mines.radius = radius)),
  ]);
}

export type FieldGroups = Record<"price" | "gives" | "tests" | "materials" | "addons", FigureField[]>;

/** Builds the editor's fields for a blueprint. Writing to a field mutates that blueprint. */
export function fieldsOf(blueprint: OwnBlueprint): FieldGroups {
  const { dos, hours, bareHands, form } = blueprint;
  return {
    price: [
      neededField("dos", dos, [0, MAX_FIGURE], (value) => (blueprint.dos = value)),
      neededField("hours", hours, [1, MAX_FIGURE], (value) => (blueprint.hours = value)),
      ...sizeFields(blueprint),
    ],
    gives: [...shelterFields(blueprint), ...mineFields(blueprint)],
    tests: [
      ...tableFields(blueprint, "tests", SKILLS, (skill) => t(`Skill.${skill}`), -MAX_FIGURE, "test"),
      figureField(
        "bareHands",
        t("Modifier.bare-hands"),
        bareHands,
        [-MAX_FIGURE, MAX_FIGURE],
        (value) => (blueprint.bareHands = value),
      ),
    ],
    materials: tableFields(blueprint, "materials", MATERIALS, (material) => t(`Store.${material}`), 0, "material"),
    addons: tableFields(blueprint, "addons", addonsSuiting(form), (addon) => t(`Addon.${addon}.name`), 0, "addon"),
  };
}
