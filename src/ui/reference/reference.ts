import {
  formatAlternatives,
  formatList,
  formatSigned,
  isReworded,
  type KeyIn,
  type Params,
  t,
} from "../../foundry/i18n.js";
import { formatHours, formatMaterials } from "../../foundry/interface/amounts.js";
import { template } from "../../foundry/module.js";
import { DEFAULT_DICE } from "../../rules/dice/models.js";
import { SKILLS } from "../../rules/dice/skills.js";
import { MODES } from "../../rules/sitrep/presets.js";
import { type Addon, ADDON_IDS } from "../../rules/works/addons.js";
import { type Blueprint, listBlueprintAddons, needsBuilding } from "../../rules/works/blueprint.js";
import { ADDONS, type BlueprintId, BLUEPRINTS, GREENDOOR_BLUEPRINT_IDS } from "../../rules/works/blueprints.js";
import { hasAnyMaterial } from "../../rules/works/materials.js";
import { getBlueprint, type Plan } from "../../rules/works/plan.js";
import { quotePlan } from "../../rules/works/quote.js";
import { listBlueprints } from "../../state/library/library.js";
import { FALLBACK_WORDINGS } from "../../systems/built-in.js";
import { isCoverArmour, system } from "../../systems/system.js";
import { formatProtection } from "../fighting/cover-text.js";
import { Page } from "../framework/main-window.js";
import type { Actions } from "../framework/panel.js";
import { formatModifier } from "../rolls/dice-text.js";
import { describePresetRules, getPresetName } from "../sitrep/preset-text.js";
import { buildBarePlan } from "../works/planning/draft.js";
import { computeUnwornProtection, getBlueprintName, listPlanEffects } from "../works/planning/plan-text.js";
import { isAddonUseful } from "../works/planning/useful-addons.js";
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
  tables:
    | {
        blueprints: { name: string; cells: (string | number)[] }[];
        coverLabel: string;
        addons: { name: string; hint: string; cells: string[] }[];
        others: OtherBlueprint[];
      }
    | false;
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

function formatBlueprintTests({ tests }: Blueprint): string {
  const skills = SKILLS.filter((skill) => skill in tests);
  return formatAlternatives(
    skills.map((skill) =>
      tests[skill]
        ? t("Reference.test", { skill: t(`Skill.${skill}`), modifier: formatModifier(tests[skill]) })
        : t(`Skill.${skill}`),
    ),
  );
}

function buildBlueprintRow(id: BlueprintId): (string | number)[] {
  const { dos, hours, capacity, cover } = BLUEPRINTS[id];
  return [
    dos,
    hours,
    capacity ?? t("Reference.building"),
    cover ?? t("Reference.building"),
    formatBlueprintTests(BLUEPRINTS[id]),
  ];
}

/** Returns an add-on's price for a blueprint, or an empty text if the builder does not offer it there. */
function formatAddonPrice(blueprint: (typeof GREENDOOR_BLUEPRINT_IDS)[number], addon: Addon): string {
  const dos = ADDONS[addon].dos[blueprint];
  return dos !== undefined && isAddonUseful(buildBarePlan(blueprint), addon) ? formatSigned(dos) : "";
}

/** Describes a blueprint that is not from greendoor's rules, but is Dig In's or the GM's own. */
interface OtherBlueprint {
  name: string;
  tag: string;
  sentences: string[];
}

function buildOtherBlueprint(blueprint: Plan["blueprint"]): OtherBlueprint {
  const plan = { blueprint };
  const definition = getBlueprint(plan);
  const { dos, hours, capacity, materials } = quotePlan(plan);

  const addons = listBlueprintAddons(definition)
    .filter((addon) => needsBuilding(definition) || isAddonUseful(plan, addon))
    .map((addon) => t("Work.offer", { addon: t(`Addon.${addon}.name`), dos: definition.addons[addon] ?? 0 }));
  const sentences = [
    t("Reference.price", { dos, hours: formatHours(hours), tests: formatBlueprintTests(definition) }),
    hasAnyMaterial(materials) && t("Figure.materials", { materials: formatMaterials(materials) }),
    definition.form !== "obstacle" &&
      !needsBuilding(definition) &&
      t("Blast.has", { protection: formatProtection(computeUnwornProtection(plan)) }),
    !!definition.capacity && t("Reference.holds", { capacity }),
    ...listPlanEffects(plan),
    addons.length > 0 && t("Reference.addons", { addons: formatList(addons) }),
  ];
  return {
    name: getBlueprintName(plan),
    tag: t(typeof blueprint === "string" ? "Reference.ours" : "Reference.own"),
    sentences: sentences.filter((sentence) => sentence !== false),
  };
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
    const figures = buildRuleFigures();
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
      tables: chapter === "building" && {
        blueprints: GREENDOOR_BLUEPRINT_IDS.map((id) => ({
          name: t(`Blueprint.${id}.name`),
          cells: buildBlueprintRow(id),
        })),
        others: listBlueprints()
          .filter((blueprint) => !GREENDOOR_BLUEPRINT_IDS.some((id) => id === blueprint))
          .map(buildOtherBlueprint),
        coverLabel: t(isCoverArmour() ? "Figure.cover" : "Figure.durability"),
        addons: ADDON_IDS.map((id) => ({
          name: t(`Addon.${id}.name`),
          hint: t(`Addon.${id}.hint`, figures),
          cells: GREENDOOR_BLUEPRINT_IDS.map((blueprint) => formatAddonPrice(blueprint, id)),
        })).filter(({ cells }) => cells.some(Boolean)),
      },
    };
  }
}
