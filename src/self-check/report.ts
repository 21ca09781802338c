// This file builds the text that a user pastes into a bug report. The text names versions and checks. Names from the
// user's world appear only in the details of a failure.
import { t } from "../foundry/i18n.js";
import { MODULE_ID } from "../foundry/module.js";
import type { SelfCheckResult } from "./run.js";

const STATUS_ORDER = ["failed", "skipped", "passed"] as const;

export const sortFailuresFirst = (results: SelfCheckResult[]): SelfCheckResult[] =>
  STATUS_ORDER.flatMap((status) => results.filter((result) => result.status === status));

export function summarizeResults(results: SelfCheckResult[]): string {
  const counts = STATUS_ORDER.map(
    (status) => [status, results.filter((result) => result.status === status).length] as const,
  );
  return t("SelfCheck.summary", Object.fromEntries(counts));
}

export function describeVersions(): string {
  return t("SelfCheck.versions", {
    module: game.modules.get(MODULE_ID)?.version ?? "",
    foundry: game.version,
    system: `${game.system.id} ${game.system.version}`,
  });
}

/** Lists the things that the self-check cannot test from a single client. */
export const listSelfCheckLimits = (): string[] =>
  (["socket", "players", "tabs", "look"] as const).map((id) => t(`SelfCheck.Limit.${id}`));

export function buildReport(results: SelfCheckResult[]): string {
  const otherModules = [...game.modules.values()].filter(({ id, active }) => active && id !== MODULE_ID);
  const formatResult = ({ id, name, status, detail }: SelfCheckResult): string =>
    `${t(`SelfCheck.${status}`)} [${id}] ${name}${detail && `\n    ${detail}`}`;
  return [
    t("SelfCheck.title"),
    describeVersions(),
    t("SelfCheck.modules", { modules: otherModules.map(({ id, version }) => `${id} ${version}`).join(", ") || "-" }),
    navigator.userAgent,
    summarizeResults(results),
    "",
    ...sortFailuresFirst(results).map(formatResult),
    "",
    t("SelfCheck.limits"),
    ...listSelfCheckLimits().map((limit) => `- ${limit}`),
  ].join("\n");
}
