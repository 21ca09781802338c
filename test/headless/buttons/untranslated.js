// Reads a screen that is in the pseudo-language of test/table/shell/pseudo.js.
import { entriesOf, flagsOf } from "../../steps/stored-world.js";

const ATTRIBUTES = ["title", "aria-label", "placeholder"];
/** The buttons in this part of a window are Foundry's. */
const FOUNDRYS_OWN = ".window-header";

/** What users typed, and the names of documents. */
function namesIn({ scenes, actors, users, settings }) {
  const library = Object.values(JSON.parse(settings["dig-in.library"] || "{}")).filter(Array.isArray);
  const journals = scenes.flatMap((scene) => [
    ...Object.values(flagsOf(scene).sitreps ?? {}),
    flagsOf(scene).preparation,
    flagsOf(scene).journal,
    ...scene.regions.map((region) => flagsOf(region).work),
  ]);
  const typed = journals
    .flatMap(entriesOf)
    .flatMap((entry) => [
      entry.name,
      entry.switches?.name,
      entry.weapon?.name,
      entry.weapon?.damage,
      ...(entry.targets ?? []).flatMap(({ shots }) => shots.map(({ weapon }) => weapon)),
      entry.changes?.stakes,
      entry.skill === "?" && entry.skill,
      ...(entry.objectives ?? []).map(({ name }) => name),
    ]);
  const documents = [
    ...library.flat(),
    ...scenes,
    ...actors,
    ...users,
    ...scenes.flatMap(({ tokens, regions }) => [...tokens, ...regions]),
  ];
  return [...typed, ...documents.map(({ name }) => name), ...scenes.map(({ grid }) => grid.units)].filter(Boolean);
}

/** One string, a name or a figure; or a list of such, as the language makes one. */
const WHOLE = /^(?:[§#](?:, | и | или ))*[§#]$|^[\d\s+−–/%,.]*$/;

export function isWhole(text, names) {
  let left = names.reduce((rest, name) => rest.replaceAll(name, "#"), text.trim());
  // A dice formula is the same in every language.
  left = left.replace(/\d+d\d+/g, "#");
  if (/[a-z]/i.test(left)) return false;
  while (/⟦[^⟦⟧]*⟧/.test(left)) left = left.replace(/⟦[^⟦⟧]*⟧/g, "§");
  return WHOLE.test(left);
}

function textsIn(element) {
  if (element.tagName === "BUTTON" && element.closest(FOUNDRYS_OWN)) return [];
  return [
    ...ATTRIBUTES.map((name) => element.getAttribute(name) ?? ""),
    ...[...element.childNodes].flatMap((node) => {
      if (node.nodeType === node.ELEMENT_NODE) return textsIn(node);
      return node.nodeType === node.TEXT_NODE ? node.data : [];
    }),
  ];
}

/** A card outlasts what it names. */
const everNamed = new Set();

/** Most texts are on screen after many presses, and each needs judging only once. */
const judged = new Set();

/** The texts that are in English, or are glued together from parts. */
export function untranslatedOn({ page: { window }, table }) {
  const texts = [...window.document.querySelectorAll(".dig-in, .notification")].flatMap(textsIn);
  for (const name of namesIn(table.world)) everNamed.add(name);
  const names = [...everNamed].sort((a, b) => b.length - a.length);
  return [...new Set(texts)].filter((text) => !judged.has(text) && judged.add(text) && !isWhole(text, names));
}
