import {
  ADDON_IDS,
  ADDONS,
  BLUEPRINT_IDS,
  BLUEPRINTS,
  CONCEALMENT,
  DUCKED_COVER,
  DURATIONS,
  HOLDOUT_SIZE,
} from "../../rules/index.js";
import {
  LANCER_SKILLS,
  LANCER_TARGET,
  MODES,
  MODIFIER_LIMIT,
  OBSERVER_AWARENESS,
  POINTS_A_PC,
} from "../../rules/index.js";
import {
  SCORELESS_LIMIT,
  SKILLS,
  SUMP_METRES,
  TRAP_MODIFIER,
  WIRE_MOVEMENT_COST,
  type BlueprintId,
} from "../../rules/index.js";
import { counting } from "../../state/characters.js";
import { system } from "../../systems/system.js";
import { template } from "../../foundry/module.js";
import { rulings } from "../../foundry/settings.js";
import { list, signed, t, type Params } from "../../foundry/i18n.js";
import { Panel, type Actions } from "../framework/panel.js";

const CHAPTERS = {
  building: ["pool", "shifts*", "comrades*", "tools*", "surplus*", "upgrades*", "clock*"],
  tests: ["d100", "naturals*", "fate", "lancer*"],
  cover: ["armour", "penetration*", "concealment*", "wear", "places*", "ducked", "observer", "lancerCover*"],
  hazards: ["sumps", "traps", "trapSecrets*", "wire*", "holes", "barricades", "stairs"],
  sitrep: ["victory", "interact", "contests*", "adjacency*", "rounds*", "removed*"],
};
type Chapter = keyof typeof CHAPTERS;

/** The rules' own figures, for the sentences that quote them. */
export const ruleFigures = (): Params => ({
  ...rulings(),
  limit: MODIFIER_LIMIT,
  counting: t(`Counting.${counting()}`),
  lancerTarget: LANCER_TARGET,
  lancerSkills: list(
    SKILLS.map((skill) =>
      t("Reference.standsFor", { skill: t(`Skill.${skill}`), stat: t(`Hase.${LANCER_SKILLS[skill]}`) }),
    ),
  ),
  bareHands: signed(BLUEPRINTS.foxhole.bareHands ?? 0),
  concealed: signed(CONCEALMENT.concealment),
  holes: signed(CONCEALMENT["firing-holes"]),
  duckedCover: DUCKED_COVER,
  ducked: signed(CONCEALMENT.ducked),
  observer: signed(CONCEALMENT.observer),
  awareness: signed(OBSERVER_AWARENESS),
  metres: SUMP_METRES,
  trap: signed(TRAP_MODIFIER),
  wireCost: WIRE_MOVEMENT_COST,
  size: HOLDOUT_SIZE,
  scoreless: SCORELESS_LIMIT,
  ...Object.fromEntries(DURATIONS.map((duration) => [duration, POINTS_A_PC[duration]])),
});

function blueprintRow(id: BlueprintId): (string | number)[] {
  const { dos, hours, capacity, cover, tests } = BLUEPRINTS[id];
  const allowed = Object.entries(tests).map(([skill, modifier]) =>
    t("Reference.test", { skill: t(`Skill.${skill}`), modifier: signed(modifier) }),
  );
  return [dos, hours, capacity ?? t("Reference.building"), cover ?? t("Reference.building"), allowed.join(", ")];
}

/** The rules in the game, from the data that they are played by. A star in CHAPTERS marks a ruling of ours. */
export class Reference extends Panel {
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

  protected override view(): object {
    const figures = ruleFigures();
    const chapter = this.#chapter;
    const topics = CHAPTERS[chapter].filter((topic) => system.dice() === "lancer" || !topic.startsWith("lancer"));
    return {
      chapters: Object.keys(CHAPTERS).map((id) => ({
        id,
        label: t(`Reference.chapter.${id}`),
        chosen: id === chapter,
      })),
      paragraphs: topics.map((topic) => ({
        text: t(`Reference.rule.${topic.replace("*", "")}`, figures),
        ours: topic.endsWith("*"),
      })),
      modes:
        chapter === "sitrep" &&
        MODES.map((mode) => ({ name: t(`Mode.${mode}.name`), text: t(`Mode.${mode}.rules`, figures) })),
      tables: chapter === "building" && {
        blueprints: BLUEPRINT_IDS.map((id) => ({ name: t(`Blueprint.${id}.name`), cells: blueprintRow(id) })),
        addons: ADDON_IDS.map((id) => ({
          name: t(`Addon.${id}.name`),
          hint: t(`Addon.${id}.hint`, figures),
          cells: BLUEPRINT_IDS.map((blueprint) => ADDONS[id].dos[blueprint]).map((dos) =>
            dos === undefined ? "" : signed(dos),
          ),
        })),
      },
    };
  }
}
