import { MODULE_ID, template } from "../module.js";

const PARTS = [
  "arrows",
  "bar",
  "building",
  "chip",
  "clock",
  "figures",
  "hazards",
  "help",
  "moving",
  "options",
  "proposals",
  "roll",
  "roster",
  "site",
  "stores",
  "tiles",
  "numbers",
];

let loaded: Promise<unknown> | undefined;

export async function renderTemplate(path: string, context: object): Promise<string> {
  const { handlebars } = foundry.applications;
  loaded ??= handlebars.loadTemplates(
    Object.fromEntries(PARTS.map((name) => [`${MODULE_ID}.${name}`, template(`parts/${name}`)])),
  );
  await loaded;
  return handlebars.renderTemplate(path, { ...context });
}
