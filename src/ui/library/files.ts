// This file imports and exports the library and its defences.
import { parseLibraryFile, requireDefence } from "../../commands/library/files.js";
import { Refusal, refuse } from "../../commands/refusal.js";
import { formatList, t, tn } from "../../foundry/i18n.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import { MODULE_ID } from "../../foundry/module.js";
import { groupBy } from "../../rules/group-by.js";
import { LIMITS } from "../../rules/limits.js";
import { getLibrary } from "../../state/library/library.js";
import type { Defence } from "../../storage/defences/defence.js";
import {
  countLibraryEntries,
  findEntryByName,
  type Library,
  serializeFile,
  SHELVES,
  toDefenceFile,
} from "../../storage/library/library.js";
import { LayDefencePage } from "../defences/lay-page.js";
import { askToConfirm } from "../framework/ask.js";
import { submitCommand } from "../framework/submit-command.js";

function downloadFile(name: string, contents: Library | Defence): void {
  const href = URL.createObjectURL(new Blob([serializeFile(contents)], { type: "application/json" }));
  // The link is not added to the page, where Foundry would intercept the click on it.
  Object.assign(document.createElement("a"), { href, download: `${MODULE_ID}-${name}.json` }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

export function exportLibrary(entries: Library): void {
  downloadFile("library", entries);
}

/** The defence is checked first, so that nobody is given a file that cannot be imported. */
export function exportDefence(defence: Defence): void {
  requireDefence(toDefenceFile(defence));
  downloadFile(defence.name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-"), defence);
}

/**
 * Reads a file as text. A FileReader is used because, unlike `file.text()`, it honours the encoding that a byte-order
 * mark names.
 */
const readFileText = (file: File): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      resolve(reader.result as string);
    };
    reader.onerror = () => {
      reject(new Refusal("file-unreadable"));
    };
    reader.readAsText(file);
  });

/**
 * Describes an import, with one paragraph for the entries that each shelf gains and one for those that are replaced.
 */
function describeImportChanges(entries: Library): string[] {
  return SHELVES.flatMap((shelf) => {
    const existing: { name: string }[] = getLibrary()[shelf];
    const names = entries[shelf].map(({ name }) => name);
    const byEffect = groupBy(names, (name) => (findEntryByName(existing, name) ? "replaces" : "adds"));
    return [...byEffect].map(([effect, affectedNames]) =>
      t(`Library.${effect}`, { shelf: t(`Library.shelf.${shelf}`), names: formatList(affectedNames) }),
    );
  });
}

/** A file that holds one defence is shown on the map. Any other goes into the library, once the GM agrees. */
export async function importLibraryFile(scene: Scene, file: File): Promise<void> {
  if (file.size > LIMITS.libraryBytes) refuse("file-too-large");
  const entries = parseLibraryFile(await readFileText(file));
  const [defence] = entries.defences;
  if (defence && countLibraryEntries(entries) === 1) {
    await new LayDefencePage(scene, defence).show();
    return;
  }
  if (!(await askToConfirm(t("Library.import"), () => describeImportChanges(entries)))) return;
  await submitCommand(scene, "saveToLibrary", entries);
  showNotification("info", tn("Library.imported", countLibraryEntries(entries)));
}
