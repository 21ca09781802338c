// This file puts concealment and cover into the attack dialog of Warhammer 40,000 RPG.
import * as v from "valibot";
import { formatSigned, joinSentences, t } from "../../foundry/i18n.js";
import type { AdapterHost, Shelter } from "../adapter.js";
import { runGuarded } from "../guard.js";
import { watchSystemHook } from "../hooking.js";
import { callMethod, hasMethod, Integer, readPath, requireHtmlElement, requireShape } from "../untyped.js";
import { findTokenOnCanvas, listTargetedOnCanvas } from "../viewed-tokens.js";

const AttackDialog = v.object({
  _customModifier: Integer,
  _activeCombatSituationals: v.set(v.string()),
  render: v.function(),
});
type AttackDialog = v.InferOutput<typeof AttackDialog>;

/** These are the system's own cover options. Such cover shields every location and never wears. */
const COVER_OPTIONS = [
  { key: "coverLight", armour: 4 },
  { key: "coverMedium", armour: 6 },
  { key: "coverHeavy", armour: 8 },
  { key: "coverSuperior", armour: 16 },
];
type CoverOption = (typeof COVER_OPTIONS)[number];

/** This map records what Dig In has entered into each open dialog. */
const enteredByDialog = new WeakMap<object, { concealment: number; option: CoverOption | undefined }>();

export const readAutoApplySetting = (): unknown => callMethod(game.settings, "get", "wh40k-rpg", "auto-apply-damage");

/**
 * Returns whether the system applies this user's damage as soon as it is rolled, as it can for a GM. There is then no
 * chance to put the hit through Dig In's cover.
 */
const appliesDamageAtOnce = (): boolean => game.user.isGM && readAutoApplySetting() === true;

const findBestCoverOption = (cover: number): CoverOption | undefined =>
  COVER_OPTIONS.findLast(({ armour }) => armour <= cover);

function describeCover({ cover, source }: Shelter): string {
  if (!appliesDamageAtOnce()) return t("System.coverIsOurs", { source, cover });
  const option = findBestCoverOption(cover);
  if (!option) return t("System.coverTooThin", { source, cover });
  return t("System.coverIsTheirs", { source, cover, armour: option.armour });
}

function showShelterNote(root: HTMLElement, shelter: Shelter | null): void {
  root.querySelector(".dig-in-shelter")?.remove();
  if (!shelter) return;
  const { cover, concealment, source } = shelter;
  const note = Object.assign(document.createElement("p"), { className: "dig-in dig-in-shelter" });
  note.style.margin = "0.5em 1.25em";
  const lines = [
    concealment < 0 && t("System.concealmentEntered", { source, modifier: formatSigned(concealment) }),
    cover > 0 && describeCover(shelter),
  ].filter((line) => line !== false);
  if (lines.length > 0) note.textContent = joinSentences(lines);
  (root.querySelector(".window-content") ?? root).prepend(note);
}

/** Enters a shelter into the dialog, replacing that of the previous target. */
function enterShelter(dialog: AttackDialog, shelter: Shelter | null): void {
  const { cover = 0, concealment = 0 } = shelter ?? {};
  const before = enteredByDialog.get(dialog) ?? { concealment: 0, option: undefined };
  const option = appliesDamageAtOnce() ? findBestCoverOption(cover) : undefined;
  enteredByDialog.set(dialog, { concealment, option });

  // If the player has cleared the modifier, the previous target's concealment is gone and must not be subtracted.
  if (concealment !== before.concealment) {
    dialog._customModifier += concealment - (dialog._customModifier === 0 ? 0 : before.concealment);
  }
  const ticked = dialog._activeCombatSituationals;
  // If the hit will go through Dig In's cover afterwards, the system's cover is unticked, or cover would count twice.
  if (option !== before.option || (cover > 0 && !appliesDamageAtOnce())) {
    for (const { key } of COVER_OPTIONS) ticked.delete(key);
    if (option) ticked.add(option.key);
  }
}

/** A weapon's own qualities are ids such as `blast-3`. Those that its ammunition and upgrades add are known by name. */
function hasWeaponQuality(rollData: unknown, name: string): boolean {
  const ids = v.parse(
    v.optional(v.set(v.string()), new Set<string>()),
    readPath(rollData, "weapon.system.effectiveSpecial"),
  );
  return (
    [...ids].some((id) => id.split("-")[0] === name.toLowerCase()) ||
    (hasMethod(rollData, "hasAttackSpecial") && !!callMethod(rollData, "hasAttackSpecial", name))
  );
}

/**
 * Removes a wall's cover against a blast that is lobbed over it. Ruling: a blast that is thrown or fired indirectly
 * lands on its target's side of a wall. One that is fired directly meets the wall, as any shot does.
 */
function adjustShelterForWeapon(shelter: Shelter | null, rollData: unknown): Shelter | null {
  if (!shelter?.directional) return shelter;
  const hasQuality = (name: string): boolean => hasWeaponQuality(rollData, name);
  const isLobbed = readPath(rollData, "isThrown") === true || hasQuality("Indirect");
  return hasQuality("Blast") && isLobbed ? { ...shelter, cover: 0 } : shelter;
}

/**
 * Brings an attack dialog up to date with its target's shelter. This runs on every render, and the dialog renders again
 * after every change, including a change of target.
 */
function updateAttackDialog(host: AdapterHost, app: unknown, root: HTMLElement): void {
  if (readPath(app, "rollType") !== "weapon" || readPath(app, "rollData.weapon.isRanged") !== true) return;
  const dialog = requireShape(AttackDialog, app);
  const attacker = findTokenOnCanvas(readPath(app, "rollData.sourceActor"));
  const target = findTokenOnCanvas(readPath(app, "rollData.targetActor"), listTargetedOnCanvas());
  const shelter = target ? adjustShelterForWeapon(host.shelterOf(target, attacker), readPath(app, "rollData")) : null;
  const isNew = !enteredByDialog.has(dialog);
  const takeSnapshot = (): string => [dialog._customModifier, ...dialog._activeCombatSituationals].join();
  const before = takeSnapshot();
  enterShelter(dialog, shelter);
  showShelterNote(root, shelter);
  if (takeSnapshot() !== before) dialog.render();
  if (isNew && attacker) host.attacking(attacker);
}

export function watchWh40kAttackDialogs(host: AdapterHost): void {
  const openDialogs = new Map<unknown, HTMLElement>();
  watchSystemHook("renderUnifiedRollDialog", "attack", (app, html) => {
    openDialogs.set(app, requireHtmlElement(html));
    updateAttackDialog(host, app, requireHtmlElement(html));
  });
  host.onCoverChanged(() => {
    for (const [app, root] of openDialogs) if (!root.isConnected) openDialogs.delete(app);
    runGuarded("attack", () => {
      for (const [app, root] of openDialogs) updateAttackDialog(host, app, root);
    });
  });
}
