import { eitherOf, signed, t, type KeyIn } from "../../foundry/i18n.js";
import { template } from "../../foundry/module.js";
import type { Skill } from "../../rules/dice/skills.js";
import { MODES, presetOf, type Mode } from "../../rules/sitrep/presets.js";
import { ADDON_IDS } from "../../rules/works/addons.js";
import { ADDONS, BLUEPRINT_IDS, BLUEPRINTS, type BlueprintId } from "../../rules/works/blueprints.js";
import { system } from "../../systems/system.js";
import { Panel, type Actions } from "../framework/panel.js";
import { addonHint, ruleFigures } from "./rule-figures.js";

type Topic = KeyIn<"Reference.rule">;
type Chapter = KeyIn<"Reference.chapter">;

const CHAPTERS: Record<Chapter, Topic[]> = {
  building: ["pool", "shifts", "comrades", "tools", "surplus", "upgrades", "clock"],
  preparation: ["deadline", "attack", "stores", "odds", "proposals"],
  tests: ["percentile", "naturals", "fate"],
  cover: ["armour", "penetration", "concealment", "wear", "slots", "large", "ducked", "observer"],
  hazards: ["sumps", "traps", "trapSecrets", "wire", "holes", "barricades", "stairs"],
  sitrep: ["victory", "interact", "again", "sides", "contests", "adjacency", "rounds", "removed"],
};

/** The topics that are the authors' own. The rest are marked as our rulings. */
const AS_WRITTEN: Topic[] = [
  "pool",
  "percentile",
  "fate",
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
      }
    | false;
}

function paragraphsOf(chapter: Chapter): ReferenceView["paragraphs"] {
  const ofSystem: Partial<Record<Chapter, string[]>> = system.wording().rulings?.() ?? {};
  const figures = ruleFigures();
  return [
    ...CHAPTERS[chapter].map((topic) => ({
      text: t(`Reference.rule.${topic}`, figures),
      ours: !AS_WRITTEN.includes(topic),
    })),
    ...(ofSystem[chapter] ?? []).map((text) => ({ text, ours: true })),
  ];
}

function modeRules(mode: Mode): string {
  const { objectives, scorelessLimit } = presetOf({ mode });
  return t(`Mode.${mode}.rules`, { size: objectives.size, scoreless: scorelessLimit ?? "" });
}

function blueprintRow(id: BlueprintId): (string | number)[] {
  const { dos, hours, capacity, cover, tests } = BLUEPRINTS[id];
  const allowed = (Object.keys(tests) as Skill[]).map((skill) =>
    t("Reference.test", { skill: t(`Skill.${skill}`), modifier: signed(tests[skill] ?? 0) }),
  );
  return [dos, hours, capacity ?? t("Reference.building"), cover ?? t("Reference.building"), eitherOf(allowed)];
}

/** The rules in the game, from the data that they are played by.  */
export class Reference extends Panel<ReferenceView> {
  #chapter: Chapter = "building";

  constructor() {
    super({ key: "reference", template: template("reference"), icon: "book", position: { width: 680, top: 30 } });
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
      modes: chapter === "sitrep" && MODES.map((mode) => ({ name: t(`Mode.${mode}.name`), text: modeRules(mode) })),
      tables: chapter === "building" && {
        blueprints: BLUEPRINT_IDS.map((id) => ({ name: t(`Blueprint.${id}.name`), cells: blueprintRow(id) })),
        addons: ADDON_IDS.map((id) => ({
          name: t(`Addon.${id}.name`),
          hint: addonHint(id, figures),
          cells: BLUEPRINT_IDS.map((blueprint) => ADDONS[id].dos[blueprint]).map((dos) =>
            dos === undefined ? "" : signed(dos),
          ),
        })),
      },
    };
  }
}
