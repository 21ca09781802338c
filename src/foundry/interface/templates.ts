import { MODULE_ID, template } from "../module.js";

/** The cards and the scoreboard are drawn as the game loads, so their few partials are fetched without the others. */
export const CARD_PARTIALS = ["bar", "help", "proposals", "stores"];

const PAGE_PARTIALS = [
  "arrows",
  "building",
  "cast",
  "chip",
  "clock",
  "figures",
  "hazards",
  "moving",
  "next",
  "options",
  "remedies",
  "roll",
  "roster",
  "sections",
  "site",
  "tiles",
  "numbers",
  "weapon",
];

const partialLoads = new Map<string[], Promise<unknown>>();

async function loadPartials(names: string[]): Promise<void> {
  const load =
    partialLoads.get(names) ??
    foundry.applications.handlebars.loadTemplates(
      Object.fromEntries(names.map((name) => [`${MODULE_ID}.${name}`, template(`parts/${name}`)])),
    );
  partialLoads.set(names, load);
  try {
    await load;
  } catch (error) {
    // The failed attempt is forgotten, so that the next window or card loads the templates again.
    partialLoads.delete(names);
    throw error;
  }
}

export async function renderTemplate(path: string, context: object): Promise<string> {
  const isCardOrScoreboard = path.includes("/cards/") || path === template("scoreboard");
  await Promise.all((isCardOrScoreboard ? [CARD_PARTIALS] : [CARD_PARTIALS, PAGE_PARTIALS]).map(loadPartials));
  return foundry.applications.handlebars.renderTemplate(path, { ...context });
}
