import { MODULE_ID, template } from "../module.js";

const PARTIAL_NAMES = [
  "arrows",
  "bar",
  "building",
  "cast",
  "chip",
  "clock",
  "figures",
  "hazards",
  "help",
  "moving",
  "next",
  "options",
  "proposals",
  "remedies",
  "roll",
  "roster",
  "sections",
  "site",
  "stores",
  "tiles",
  "numbers",
  "weapon",
];

let partialsLoaded: Promise<unknown> | undefined;

export async function renderTemplate(path: string, context: object): Promise<string> {
  const { handlebars } = foundry.applications;
  partialsLoaded ??= handlebars.loadTemplates(
    Object.fromEntries(PARTIAL_NAMES.map((name) => [`${MODULE_ID}.${name}`, template(`parts/${name}`)])),
  );
  try {
    await partialsLoaded;
  } catch (error) {
    // The failed attempt is forgotten, so that the next window or card loads the templates again.
    partialsLoaded = undefined;
    throw error;
  }
  return handlebars.renderTemplate(path, { ...context });
}
