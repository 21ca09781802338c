import { refuse } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { showNotification } from "../../foundry/interface/notifications.js";
import { removeEverything } from "../../sync/clean-up.js";
import { runWithoutUpkeep } from "../../sync/upkeep.js";
import { askToConfirm } from "../framework/ask.js";

export async function cleanUpWorld(): Promise<void> {
  // Only the active GM can pause the upkeep, which would otherwise recreate what is removed.
  if (!game.user.isActiveGM) refuse("not-active-gm", { name: game.users.activeGM?.name ?? "" });
  if (!(await askToConfirm(t("Menu.cleanUp.label"), [t("CleanUp.removes"), t("CleanUp.keeps")]))) return;
  await runWithoutUpkeep(removeEverything);
  showNotification("info", t("CleanUp.done"));
}
