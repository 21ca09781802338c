// This file imports and exports the library.
import { needLibraryFile } from "../../commands/library/entries.js";
import { Refusal, refuse } from "../../commands/refusal.js";
import { list, t, tn } from "../../foundry/i18n.js";
import { notify } from "../../foundry/interface/notifications.js";
import { MODULE_ID } from "../../foundry/module.js";
import { groupBy } from "../../rules/group-by.js";
import { LIMITS } from "../../rules/limits.js";
import { library } from "../../state/library/library.js";
import { countOf, entryNamed, type Library, libraryText, SHELVES } from "../../storage/library/library.js";
import { confirm } from "../framework/ask.js";
import { order } from "../framework/order.js";

export function exportLibrary(entries: Library): void {
  const href = URL.createObjectURL(new Blob([libraryText(entries)], { type: "application/json" }));
  // The link is not added to the page, where Foundry would intercept the click on it.
  Object.assign(document.createElement("a"), { href, download: `${MODULE_ID}-library.json` }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

/**
 * Reads a file as text. A FileReader is used because, unlike `file.text()`, it honours the encoding that a byte-order
 * mark names.
 */
const textOfFile = (file: File): Promise<string> =>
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
function changesBy(entries: Library): string[] {
  return SHELVES.flatMap((shelf) => {
    const existing: { name: string }[] = library()[shelf];
    const names = entries[shelf].map(({ name }) => name);
    const byEffect = groupBy(names, (name) => (entryNamed(existing, name) ? "replaces" : "adds"));
    return [...byEffect].map(([effect, affectedNames]) =>
      t(`Library.${effect}`, { shelf: t(`Library.shelf.${shelf}`), names: list(affectedNames) }),
    );
  });
}

export async function importFile(scene: Scene, file: File): Promise<void> {
  if (file.size > LIMITS.libraryBytes) refuse("file-too-large");
  const entries = needLibraryFile(await textOfFile(file));
  if (!(await confirm(t("Library.import"), () => changesBy(entries)))) return;
  await order(scene, "saveToLibrary", entries);
  notify("info", tn("Library.imported", countOf(entries)));
}
