import { isReworded, type KeyIn, type Params, t } from "../../foundry/i18n.js";
import { template } from "../../foundry/module.js";
import { DEFAULT_DICE } from "../../rules/dice/models.js";
import { MODES } from "../../rules/sitrep/presets.js";
import { FALLBACK_WORDINGS } from "../../systems/built-in.js";
import { system } from "../../systems/system.js";
import { Page } from "../framework/main-window.js";
import type { Actions } from "../framework/panel.js";
import { describePresetRules, getPresetName } from "../sitrep/preset-text.js";
import { type BlueprintTablesView, buildBlueprintTablesView } from "./blueprint-tables.js";
import { buildRuleFigures } from "./rule-figures.js";

type Topic = KeyIn<"Reference.rule">;
type Chapter = KeyIn<"Reference.chapter">;

/** Lists the topics of each chapter. The chapter on tests has none here, because its text depends on the dice model. */
const CHAPTERS: Record<Chapter, Topic[]> = {
  building: ["pool", "shifts", "comrades", "tools", "surplus", "settling", "upgrades", "drawn", "clock"],
  preparation: ["deadline", "attack", "stores", "odds", "crews", "lull", "proposals", "defences"],
  tests: [],
  cover: [
    "armour",
    "penetration",
    "concealment",
    "wear",
    "slots",
    "large",
    "walls",
    "flanking",
    "soft",
    "blasts",
    "blastWalls",
    "blastSaves",
    "ducked",
    "observer",
  ],
  hazards: ["sumps", "traps", "trapSecrets", "mines", "wire", "barriers", "holes", "barricades", "stairs"],
  siege: ["sections", "blocking", "gates", "towers", "pits", "assault", "charges", "sapping", "mending"],
  crowds: ["waves", "waveTriggers", "volleys", "volleyTargets", "volleyHits", "volleySections", "volleyLimits"],
  sitrep: [
    "victory",
    "interact",
    "again",
    "sides",
    "contests",
    "adjacency",
    "rounds",
    "removed",
    "zones",
    "records",
    "carrying",
  ],
};

/** These topics state the rules as their authors wrote them. All other topics are marked as Dig In's rulings. */
const TOPICS_AS_WRITTEN: Topic[] = [
  "pool",
  "armour",
  "wear",
  "ducked",
  "observer",
  "sumps",
  "traps",
  "holes",
  "barricades",
  "stairs",
  "victory",
  "interact",
];

interface ReferenceView {
  chapters: { id: Chapter; label: string; chosen: boolean }[];
  paragraphs: { text: string; ours: boolean }[];
  modes: { name: string; text: string }[] | false;
  tables: BlueprintTablesView | false;
}

function buildTestParagraphs(figures: Params): ReferenceView["paragraphs"] {
  const dice = system.dice();
  const describeRule = (topic: "check" | "odd" | "again"): string =>
    t(`Dice.${dice}.rule.${topic}`, { ...figures, ...FALLBACK_WORDINGS[dice].figures?.() });
  // Only the default dice model comes from greendoor's rules, so the text for any other is marked as Dig In's ruling.
  const ours = dice !== DEFAULT_DICE;
  return [
    { text: describeRule("check"), ours },
    { text: describeRule("odd"), ours: true },
    { text: describeRule("again"), ours },
  ];
}

function buildChapterParagraphs(chapter: Chapter): ReferenceView["paragraphs"] {
  const systemRule = chapter === "cover" ? system.wording().coverRule?.() : undefined;
  const figures = buildRuleFigures();
  return [
    ...(chapter === "tests" ? buildTestParagraphs(figures) : []),
    ...CHAPTERS[chapter].map((topic) => ({
      text: t(`Reference.rule.${topic}`, figures),
      ours: !TOPICS_AS_WRITTEN.includes(topic) || isReworded(`Reference.rule.${topic}`),
    })),
    ...(systemRule ? [{ text: systemRule, ours: true }] : []),
  ];
}

/** This page shows the rules inside the game. Its figures come from the same data that the rules are played with. */
export class ReferencePage extends Page<ReferenceView> {
  #chapter: Chapter = "building";

  constructor() {
    super({
      key: "reference",
      template: template("reference"),
      dependsOn: [],
    });
  }

  override get title(): string {
    return t("Menu.reference.name");
  }

  async showAt(chapter: string): Promise<void> {
    const shown = await this.show();
    if (chapter in CHAPTERS) shown.#chapter = chapter as Chapter;
    shown.refresh();
  }

  protected override readonly actions: Actions = { chapter: (chapter) => (this.#chapter = chapter as Chapter) };

  protected override listen(content: HTMLElement): void {
    super.listen(content);
    // The arrow and page keys scroll the text. They must not reach Foundry, which would move the selected token or the
    // map.
    content.addEventListener("keydown", (event) => {
      if (/^(Arrow|Page)/.test(event.key)) event.stopPropagation();
    });
  }

  protected override view(): ReferenceView {
    const chapter = this.#chapter;

    return {
      chapters: (Object.keys(CHAPTERS) as Chapter[]).map((id) => ({
        id,
        label: t(`Reference.chapter.${id}`),
        chosen: id === chapter,
      })),
      paragraphs: buildChapterParagraphs(chapter),
      modes:
        chapter === "sitrep" &&
        MODES.map((mode) => ({ name: getPresetName({ mode }), text: describePresetRules({ mode }) })),
      tables: chapter === "building" && buildBlueprintTablesView(),
    };
  }
}
