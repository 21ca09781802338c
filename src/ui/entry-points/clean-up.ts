import { refuse } from "../../commands/refusal.js";
import { t } from "../../foundry/i18n.js";
import { notify } from "../../foundry/interface/notifications.js";
import { removeEverything } from "../../sync/clean-up.js";
import { withoutUpkeep } from "../../sync/upkeep.js";
import { confirm } from "../framework/ask.js";

export async function cleanUp(): Promise<void> {
  // Only the active GM can pause the upkeep, which would otherwise recreate what is removed.
  if (!game.user.isActiveGM) refuse("not-active-gm", { name: game.users.activeGM?.name ?? "" });
  if (!(await confirm(t("Menu.cleanUp.label"), [t("CleanUp.removes"), t("CleanUp.keeps")]))) return;
  await withoutUpkeep(removeEverything);
  notify("info", t("CleanUp.done"));
}
