// This file builds the text that a user pastes into a bug report. The text names versions and checks. Names from the
// user's world appear only in the details of a failure.
import { t } from "../foundry/i18n.js";
import { MODULE_ID } from "../foundry/module.js";
import type { Result } from "./run.js";

const ORDER = ["failed", "skipped", "passed"] as const;

export const failuresFirst = (results: Result[]): Result[] =>
  ORDER.flatMap((status) => results.filter((result) => result.status === status));

export function summaryOf(results: Result[]): string {
  const counts = ORDER.map((status) => [status, results.filter((result) => result.status === status).length] as const);
  return t("SelfCheck.summary", Object.fromEntries(counts));
}

export function versions(): string {
  return t("SelfCheck.versions", {
    module: game.modules.get(MODULE_ID)?.version ?? "",
    foundry: game.version,
    system: `${game.system.id} ${game.system.version}`,
  });
}

/** Lists the things that the self-check cannot test from a single client. */
export const limits = (): string[] =>
  (["socket", "players", "tabs", "look"] as const).map((id) => t(`SelfCheck.Limit.${id}`));

export function reportOf(results: Result[]): string {
  const otherModules = [...game.modules.values()].filter(({ id, active }) => active && id !== MODULE_ID);
  const formatResult = ({ id, name, status, detail }: Result): string =>
    `${t(`SelfCheck.${status}`)} [${id}] ${name}${detail && `\n    ${detail}`}`;
  return [
    t("SelfCheck.title"),
    versions(),
    t("SelfCheck.modules", { modules: otherModules.map(({ id, version }) => `${id} ${version}`).join(", ") || "-" }),
    navigator.userAgent,
    summaryOf(results),
    "",
    ...failuresFirst(results).map(formatResult),
    "",
    t("SelfCheck.limits"),
    ...limits().map((limit) => `- ${limit}`),
  ].join("\n");
}
