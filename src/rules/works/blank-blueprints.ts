// This file defines the starting values of a GM's own blueprint, and which values survive a change of its form.
import { type Blueprint, type Form, listAddonsForForm, type OwnBlueprint } from "./blueprint.js";
import { BLUEPRINTS } from "./blueprints.js";

const STARTING_BLUEPRINTS: Record<Form, Blueprint> = {
  enclosure: BLUEPRINTS.foxhole,
  line: BLUEPRINTS.trench,
  building: BLUEPRINTS.house,
  wall: BLUEPRINTS["sandbag-wall"],
  obstacle: { ...BLUEPRINTS["tank-traps"], stopsLarge: false },
};

export const buildBlankBlueprint = (form: Form): Blueprint => ({
  ...STARTING_BLUEPRINTS[form],
  tests: { ...STARTING_BLUEPRINTS[form].tests },
  addons: {},
  materials: {},
});

/**
 * Returns the blueprint with the form of `shape`. The name, the picture, the building costs and the add-ons that suit
 * that form stay. The size and the effects come from `shape`.
 */
export function changeBlueprintForm(blueprint: OwnBlueprint, shape: Blueprint): OwnBlueprint {
  const { name, dos, hours, tests, repeatable, bareHands, materials, picture } = blueprint;
  const addons = Object.entries({ ...shape.addons, ...blueprint.addons }).filter(([addon]) =>
    listAddonsForForm(shape.form).some((other) => other === addon),
  );
  return {
    ...shape,
    name,
    dos,
    hours,
    tests,
    repeatable,
    bareHands,
    materials,
    picture,
    addons: Object.fromEntries(addons),
  };
}
