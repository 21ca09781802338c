// What the GM's own blueprint starts as, and what it keeps when its form is changed.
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

/** Its name and what it takes to build stay. Its shape and what it gives become those of `shape`. */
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
