// This file defines the starting values of a GM's own blueprint, and which values survive a change of its form.
import { addonsSuiting, type Blueprint, type Form, type OwnBlueprint } from "./blueprint.js";
import { BLUEPRINTS } from "./blueprints.js";

const STARTS: Record<Form, Blueprint> = {
  enclosure: BLUEPRINTS.foxhole,
  line: BLUEPRINTS.trench,
  building: BLUEPRINTS.house,
  wall: BLUEPRINTS["sandbag-wall"],
  obstacle: { ...BLUEPRINTS["tank-traps"], stopsLarge: false },
};

export const blankBlueprint = (form: Form): Blueprint => ({
  ...STARTS[form],
  tests: { ...STARTS[form].tests },
  addons: {},
  materials: {},
});

/**
 * Returns the blueprint with the form of `shape`. The name, the building costs and the add-ons that suit that form
 * stay. The size and the effects come from `shape`.
 */
export function withForm(blueprint: OwnBlueprint, shape: Blueprint): OwnBlueprint {
  const { name, dos, hours, tests, repeatable, bareHands, materials } = blueprint;
  const addons = Object.entries({ ...shape.addons, ...blueprint.addons }).filter(([addon]) =>
    addonsSuiting(shape.form).some((other) => other === addon),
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
    addons: Object.fromEntries(addons),
  };
}
