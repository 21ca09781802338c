import { eitherOf, isReworded, type KeyIn, list, type Params, signed, t } from "../../foundry/i18n.js";
import { hoursText, materialsText } from "../../foundry/interface/amounts.js";
import { template } from "../../foundry/module.js";
import { rulings } from "../../foundry/settings.js";
import { USUAL_DICE } from "../../rules/dice/models.js";
import { SKILLS } from "../../rules/dice/skills.js";
import { hasAny } from "../../rules/preparation/stores.js";
import { MODES } from "../../rules/sitrep/presets.js";
import { ADDON_IDS } from "../../rules/works/addons.js";
import { addonsOf, type Blueprint, needsBuilding } from "../../rules/works/blueprint.js";
import { ADDONS, type BlueprintId, BLUEPRINTS, GREENDOORS_IDS, OUR_IDS } from "../../rules/works/blueprints.js";
import { blueprintOf, type Plan } from "../../rules/works/plan.js";
import { protection } from "../../rules/works/protection.js";
import { quote } from "../../rules/works/quote.js";
import { library } from "../../state/library/library.js";
import { WORDINGS } from "../../systems/built-in.js";
import { system } from "../../systems/system.js";
import { protectionText } from "../fighting/cover-text.js";
import { type Actions, Panel } from "../framework/panel.js";
import { modifierText } from "../rolls/dice-text.js";
import { presetName, rulesText } from "../sitrep/preset-text.js";
import { blueprintName, effectsOf } from "../works/planning/plan-text.js";
import { ruleFigures } from "./rule-figures.js";

type Topic = KeyIn<"Reference.rule">;
type Chapter = KeyIn<"Reference.chapter">;

/** Lists the topics of each chapter. The chapter on tests has none here, because its text depends on the dice model. */
const CHAPTERS: Record<Chapter, Topic[]> = {
  building: ["pool", "shifts", "comrades", "tools", "surplus", "upgrades", "drawn", "clock"],
  preparation: ["deadline", "attack", "stores", "odds", "proposals"],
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
    "ducked",
    "observer",
  ],
  hazards: ["sumps", "traps", "trapSecrets", "mines", "wire", "barriers", "holes", "barricades", "stairs"],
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
    "waves",
  ],
};

/** These topics state the rules as their authors wrote them. All other topics are marked as Dig In's rulings. */
const AS_WRITTEN: Topic[] = [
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
        addons: { name: string; hint: string; cells: string[] }[];
        others: OtherBlueprint[];
      }
    | false;
}

function testRules(figures: Params): ReferenceView["paragraphs"] {
  const dice = system.dice();
  const describeRule = (topic: "check" | "odd" | "again"): string =>
    t(`Dice.${dice}.rule.${topic}`, { ...figures, ...WORDINGS[dice]?.figures?.() });
  // Only the default dice model comes from greendoor's rules, so the text for any other is marked as Dig In's ruling.
  const ours = dice !== USUAL_DICE;
  return [
    { text: describeRule("check"), ours },
    { text: describeRule("odd"), ours: true },
    { text: describeRule("again"), ours },
  ];
}

function paragraphsOf(chapter: Chapter): ReferenceView["paragraphs"] {
  const systemRule = chapter === "cover" ? system.wording().coverRule?.() : undefined;
  const figures = ruleFigures();
  return [
    ...(chapter === "tests" ? testRules(figures) : []),
    ...CHAPTERS[chapter].map((topic) => ({
      text: t(`Reference.rule.${topic}`, figures),
      ours: !AS_WRITTEN.includes(topic) || isReworded(`Reference.rule.${topic}`),
    })),
    ...(systemRule ? [{ text: systemRule, ours: true }] : []),
  ];
}

function testsText({ tests }: Blueprint): string {
  const skills = SKILLS.filter((skill) => skill in tests);
  return eitherOf(
    skills.map((skill) =>
      tests[skill]
        ? t("Reference.test", { skill: t(`Skill.${skill}`), modifier: modifierText(tests[skill]) })
        : t(`Skill.${skill}`),
    ),
  );
}

function blueprintRow(id: BlueprintId): (string | number)[] {
  const { dos, hours, capacity, cover } = BLUEPRINTS[id];
  return [dos, hours, capacity ?? t("Reference.building"), cover ?? t("Reference.building"), testsText(BLUEPRINTS[id])];
}

/** Describes a blueprint that is not from greendoor's rules, but is Dig In's or the GM's own. */
interface OtherBlueprint {
  name: string;
  tag: string;
  sentences: string[];
}

function otherBlueprint(blueprint: Plan["blueprint"]): OtherBlueprint {
  const plan = { blueprint };
  const definition = blueprintOf(plan);
  const { dos, hours, capacity, materials } = quote(plan);
  const standingProtection = protection(plan, { position: "standing", wear: 0 }, rulings());
  const addons = addonsOf(definition).map((addon) =>
    t("Work.offer", { addon: t(`Addon.${addon}.name`), dos: definition.addons[addon] ?? 0 }),
  );
  const sentences = [
    t("Reference.price", { dos, hours: hoursText(hours), tests: testsText(definition) }),
    hasAny(materials) && t("Figure.materials", { materials: materialsText(materials) }),
    definition.form !== "obstacle" &&
      !needsBuilding(definition) &&
      t("Blast.has", { protection: protectionText(standingProtection) }),
    !!definition.capacity && t("Reference.holds", { capacity }),
    ...effectsOf(plan),
    addons.length > 0 && t("Reference.addons", { addons: list(addons) }),
  ];
  return {
    name: blueprintName(plan),
    tag: t(typeof blueprint === "string" ? "Reference.ours" : "Reference.own"),
    sentences: sentences.filter((sentence) => sentence !== false),
  };
}

/** This window shows the rules inside the game. Its figures come from the same data that the rules are played with. */
export class Reference extends Panel<ReferenceView> {
  #chapter: Chapter = "building";

  constructor() {
    super({
      key: "reference",
      template: template("reference"),
      icon: "book",
      position: { width: 680, top: 30 },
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
    const figures = ruleFigures();
    const chapter = this.#chapter;

    return {
      chapters: (Object.keys(CHAPTERS) as Chapter[]).map((id) => ({
        id,
        label: t(`Reference.chapter.${id}`),
        chosen: id === chapter,
      })),
      paragraphs: paragraphsOf(chapter),
      modes: chapter === "sitrep" && MODES.map((mode) => ({ name: presetName({ mode }), text: rulesText({ mode }) })),
      tables: chapter === "building" && {
        blueprints: GREENDOORS_IDS.map((id) => ({ name: t(`Blueprint.${id}.name`), cells: blueprintRow(id) })),
        others: [...OUR_IDS, ...library().blueprints].map(otherBlueprint),
        addons: ADDON_IDS.map((id) => ({
          name: t(`Addon.${id}.name`),
          hint: t(`Addon.${id}.hint`, figures),
          cells: GREENDOORS_IDS.map((blueprint) => ADDONS[id].dos[blueprint]).map((dos) =>
            dos === undefined ? "" : signed(dos),
          ),
        })),
      },
    };
  }
}
