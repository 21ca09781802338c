import { refuse } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import { getLibrary } from "../../state/library/library.js";
import { countLibraryEntries } from "../../storage/library/library.js";
import { removeEverything } from "../../sync/clean-up.js";
import { runWithoutUpkeep } from "../../sync/upkeep.js";
import { showQuestion } from "../framework/ask.js";
import { exportLibrary } from "../library/files.js";

export async function cleanUpWorld(): Promise<void> {
  // Only the active GM can pause the upkeep, which would otherwise recreate what is removed.
  if (!game.user.isActiveGM) refuse("not-active-gm", { name: game.users.activeGM?.name ?? "" });
  const { answer, isTicked: exportsLibrary } = await showQuestion({
    title: t("Menu.cleanUp.label"),
    text: [t("CleanUp.removes"), t("CleanUp.keeps")],
    option: countLibraryEntries(getLibrary()) > 0 && { label: t("CleanUp.export"), on: true },
    answers: { yes: t("Menu.cleanUp.label") },
  });
  if (!answer) return;
  if (exportsLibrary) exportLibrary(getLibrary());
  await runWithoutUpkeep(removeEverything);
  showNotification("info", t("CleanUp.done"));
}
