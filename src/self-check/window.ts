import { refuse } from "../commands/refusal.js";
import { t } from "../foundry/i18n.js";
import { template } from "../foundry/module.js";
import { type Actions, Panel } from "../ui/framework/panel.js";
import { failuresFirst, limits, reportOf, summaryOf, versions } from "./report.js";
import { type Result, runSelfCheck } from "./run.js";

const TAGS = { passed: "dig-in-is-finished", failed: "dig-in-is-worn", skipped: "" };

interface SelfCheckView {
  summary: string;
  /** While the self-check is running only the summary is shown. The fields below are filled in once it has ended. */
  running?: boolean;
  sound?: boolean;
  copied?: boolean;
  versions?: string;
  notable?: (Result & { tag: string; label: string })[];
  passed?: Result[];
  limits?: string[];
  report?: string;
}

let results: Result[] = [];
let running = false;
let copied = false;

class SelfCheck extends Panel<SelfCheckView> {
  protected override readonly actions: Actions = {
    async copy() {
      await game.clipboard.copyPlainText(reportOf(results));
      copied = true;
    },
  };

  constructor() {
    super({
      key: "self-check",
      template: template("self-check"),
      icon: "stethoscope",
      // This position keeps the window clear of the scoreboard, which reopens when the GM's own scene is back in view.
      position: { width: 560, top: 20, left: 110 },
      dependsOn: [],
    });
  }

  override get title(): string {
    return t("SelfCheck.title");
  }

  protected override view(): SelfCheckView {
    const summary = summaryOf(results);
    if (running) return { running, summary };
    const rows = failuresFirst(results).map((result) => ({
      ...result,
      tag: TAGS[result.status],
      label: t(`SelfCheck.${result.status}`),
    }));
    return {
      summary,
      copied,
      sound: rows.every(({ status }) => status !== "failed"),
      versions: versions(),
      notable: rows.filter(({ status }) => status !== "passed"),
      passed: rows.filter(({ status }) => status === "passed"),
      limits: limits(),
      report: reportOf(results),
    };
  }
}

const panel = new SelfCheck();

/** Runs the self-check, or shows its window if it is already running. */
export async function openSelfCheck(): Promise<unknown> {
  const { activeGM } = game.users;
  // Only the active GM may run the self-check. Otherwise another GM's client would carry out the commands, and could
  // post a card after the last one was deleted.
  if (activeGM && activeGM !== game.user) refuse("not-active-gm", { name: activeGM.name });
  if (running) return panel.show();
  results = [];
  running = true;
  copied = false;
  // A window that cannot open is a finding too, so the checks still run, and the report is logged to the console.
  await panel.show().catch(console.error);
  try {
    await runSelfCheck((result) => {
      results.push(result);
      panel.refresh();
    });
  } finally {
    running = false;
    console.info(reportOf(results));
  }
  return panel.show();
}
