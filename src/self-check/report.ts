// The text to paste into a bug report. It names versions and checks; the world's own names appear only in a failure.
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

/** What one client cannot show. */
export const limits = (): string[] =>
  (["socket", "players", "tabs", "look"] as const).map((id) => t(`SelfCheck.Limit.${id}`));

export function reportOf(results: Result[]): string {
  const others = [...game.modules.values()].filter(({ id, active }) => active && id !== MODULE_ID);
  const line = ({ id, name, status, detail }: Result): string =>
    `${t(`SelfCheck.${status}`)} [${id}] ${name}${detail && `\n    ${detail}`}`;
  return [
    t("SelfCheck.title"),
    versions(),
    t("SelfCheck.modules", { modules: others.map(({ id, version }) => `${id} ${version}`).join(", ") || "-" }),
    navigator.userAgent,
    summaryOf(results),
    "",
    ...failuresFirst(results).map(line),
    "",
    t("SelfCheck.limits"),
    ...limits().map((limit) => `- ${limit}`),
  ].join("\n");
}
