// Concealment and cover in the attack dialog of Warhammer 40,000 RPG.
import * as v from "valibot";
import { inTurn, signed, t } from "../../foundry/i18n.js";
import type { AdapterHost, Shelter } from "../adapter.js";
import { guarded } from "../guard.js";
import { callMethod, isMethod, needElement, needShape, onHook, valueAt, Whole } from "../untyped.js";
import { targetedOnCanvas, tokenOf } from "../viewed-tokens.js";

const AttackDialog = v.object({
  _customModifier: Whole,
  _activeCombatSituationals: v.set(v.string()),
  render: v.function(),
});
type AttackDialog = v.InferOutput<typeof AttackDialog>;

/** The system's own cover, which shields every location and never wears. */
const COVER_OPTIONS = [
  { key: "coverLight", armour: 4 },
  { key: "coverMedium", armour: 6 },
  { key: "coverHeavy", armour: 8 },
  { key: "coverSuperior", armour: 16 },
];
type CoverOption = (typeof COVER_OPTIONS)[number];

/** What Dig In has put into each open dialog. */
const entered = new WeakMap<object, { concealment: number; option: CoverOption | undefined }>();

export const autoApplySetting = (): unknown => callMethod(game.settings, "get", "wh40k-rpg", "auto-apply-damage");

/** The system then applies a GM's damage as it is rolled, which leaves no moment to put it through our cover. */
const appliesAtOnce = (): boolean => game.user.isGM && autoApplySetting() === true;

const nearestOption = (cover: number): CoverOption | undefined =>
  COVER_OPTIONS.findLast(({ armour }) => armour <= cover);

function coverText({ cover, source }: Shelter): string {
  if (!appliesAtOnce()) return t("System.coverIsOurs", { source, cover });
  const option = nearestOption(cover);
  if (!option) return t("System.coverTooThin", { source, cover });
  return t("System.coverIsTheirs", { source, cover, armour: option.armour });
}

function showNote(root: HTMLElement, shelter: Shelter | null): void {
  root.querySelector(".dig-in-shelter")?.remove();
  if (!shelter) return;
  const { cover, concealment, source } = shelter;
  const note = Object.assign(document.createElement("p"), { className: "dig-in dig-in-shelter" });
  note.style.margin = "0.5em 1.25em";
  const lines = [
    concealment < 0 && t("System.concealmentEntered", { source, modifier: signed(concealment) }),
    cover > 0 && coverText(shelter),
  ].filter((line) => line !== false);
  if (lines.length > 0) note.textContent = inTurn(lines);
  (root.querySelector(".window-content") ?? root).prepend(note);
}

/** Puts the shelter in, in place of the last target's. */
function enterShelter(dialog: AttackDialog, shelter: Shelter | null): void {
  const { cover = 0, concealment = 0 } = shelter ?? {};
  const before = entered.get(dialog) ?? { concealment: 0, option: undefined };
  const option = appliesAtOnce() ? nearestOption(cover) : undefined;
  entered.set(dialog, { concealment, option });

  // A modifier that the player has cleared no longer has the last target's concealment in it.
  if (concealment !== before.concealment) {
    dialog._customModifier += concealment - (dialog._customModifier === 0 ? 0 : before.concealment);
  }
  const ticked = dialog._activeCombatSituationals;
  // Where the hit goes through our cover afterwards, the system's would count twice.
  if (option !== before.option || (cover > 0 && !appliesAtOnce())) {
    for (const { key } of COVER_OPTIONS) ticked.delete(key);
    if (option) ticked.add(option.key);
  }
}

/** A blast that hits is centred on its target, so a wall makes it harder to hit but stops none of it. */
function againstWeapon(shelter: Shelter | null, rollData: unknown): Shelter | null {
  const isBlast =
    shelter?.directional && isMethod(rollData, "hasAttackSpecial") && callMethod(rollData, "hasAttackSpecial", "Blast");
  return isBlast ? { ...shelter, cover: 0 } : shelter;
}

/** The dialog draws itself again after every change, retargeting included. */
function enterDialog(host: AdapterHost, app: unknown, root: HTMLElement): void {
  if (valueAt(app, "rollType") !== "weapon" || valueAt(app, "rollData.weapon.isRanged") !== true) return;
  const dialog = needShape(AttackDialog, app);
  const attacker = tokenOf(valueAt(app, "rollData.sourceActor"));
  const target = tokenOf(valueAt(app, "rollData.targetActor"), targetedOnCanvas());
  const shelter = target ? againstWeapon(host.shelterOf(target, attacker), valueAt(app, "rollData")) : null;
  const isNew = !entered.has(dialog);
  const shown = (): string => [dialog._customModifier, ...dialog._activeCombatSituationals].join();
  const before = shown();
  enterShelter(dialog, shelter);
  showNote(root, shelter);
  if (shown() !== before) dialog.render();
  if (isNew && attacker) host.attacking(attacker);
}

export function enterAttacks(host: AdapterHost): void {
  const open = new Map<unknown, HTMLElement>();
  onHook("renderUnifiedRollDialog", "attack", (app, html) => {
    open.set(app, needElement(html));
    enterDialog(host, app, needElement(html));
  });
  host.onCoverChanged(() => {
    for (const [app, root] of open) if (!root.isConnected) open.delete(app);
    guarded("attack", () => {
      for (const [app, root] of open) enterDialog(host, app, root);
    });
  });
}
