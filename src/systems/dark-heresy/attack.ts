// This file puts concealment into Dark Heresy's ranged attack dialog. That dialog names neither the attacker nor the
// target, and has no hook of its own.
import { t } from "../../foundry/i18n.js";
import type { AdapterHost, Shelter } from "../adapter.js";
import { runGuarded } from "../guard.js";
import { watchSystemHook } from "../hooking.js";
import { callMethod, hasMethod, requireHtmlElement } from "../untyped.js";
import { listTargetedOnCanvas } from "../viewed-tokens.js";
import { trackDialogAttacker } from "./attacker.js";

/** This map holds the function that updates each open dialog, keyed by the dialog's modifier field. */
const dialogUpdaters = new Map<HTMLElement, () => void>();

const handledDialogs = new WeakSet<HTMLElement>();

/**
 * Adds a Concealment row to the dialog, and returns a function that shows a shelter in it. The system reads only one
 * number, from `field`. That field is hidden and holds the sum of a visible copy and the Concealment field, so that
 * typing a modifier cannot wipe out the concealment.
 */
function addConcealmentRow(field: HTMLInputElement): (shelter: Shelter | null) => void {
  const modifier = field.cloneNode() as HTMLInputElement;
  modifier.id = "dig-in-modifier";
  modifier.value = field.value;
  for (const label of field.labels ?? []) label.htmlFor = modifier.id;
  field.type = "hidden";
  field.after(modifier);

  const concealment = Object.assign(document.createElement("input"), { type: "number", id: "dig-in-concealment" });
  const label = Object.assign(document.createElement("label"), { htmlFor: concealment.id });
  label.textContent = t("System.concealment");
  const source = document.createElement("small");
  const row = document.createElement("div");
  row.className = field.parentElement?.className ?? "";
  row.append(label, concealment);
  const section = Object.assign(document.createElement("div"), { className: "dig-in dig-in-concealment" });
  section.style.width = "100%";
  section.append(row, source);
  field.parentElement?.after(section);

  const writeSum = (): void => {
    field.value = String((parseInt(modifier.value, 10) || 0) + (parseInt(concealment.value, 10) || 0));
  };
  for (const input of [modifier, concealment]) {
    input.addEventListener("input", writeSum);
    // The text is selected on focus, as in the system's own fields, so that typing replaces the 0.
    input.addEventListener("focusin", () => {
      input.select();
    });
  }
  return (shelter) => {
    concealment.value = String(shelter?.concealment ?? 0);
    source.textContent = shelter?.source ?? "";
    writeSum();
  };
}

function onDialogRendered(host: AdapterHost, app: unknown, root: HTMLElement): void {
  const hasField = (id: string): boolean => !!root.querySelector(`#${id}`);
  // A Spray weapon makes no test, so its dialog has no target number for concealment to lower.
  const isSpray = !hasField("target");
  if (!hasField("damageFormula") || handledDialogs.has(root)) return;
  handledDialogs.add(root);
  const attacker = trackDialogAttacker(root);
  if (!hasField("range") && !isSpray) return;
  if (attacker) host.attacking(attacker);
  if (isSpray) return;
  const field = requireHtmlElement(root.querySelector("input#modifier")) as HTMLInputElement;
  let showShelter: ReturnType<typeof addConcealmentRow> | undefined;
  let shownKey = "";
  const update = (): void => {
    const [target] = listTargetedOnCanvas();
    const shelter = target ? host.shelterOf(target, attacker) : null;
    const currentKey = [target?.id, shelter?.concealment].join();
    // While the target and its concealment are unchanged, the value that the player typed is left alone.
    if (currentKey === shownKey) return;
    shownKey = currentKey;
    if (shelter?.concealment) showShelter ??= addConcealmentRow(field);
    showShelter?.(shelter);
    // A V1 dialog keeps the height that it opened with, which would push its buttons out of sight.
    if (showShelter && hasMethod(app, "setPosition")) callMethod(app, "setPosition", { height: "auto" });
  };
  dialogUpdaters.set(field, update);
  update();
}

function updateDialogs(): void {
  for (const [field, update] of dialogUpdaters) {
    if (field.isConnected) update();
    else dialogUpdaters.delete(field);
  }
}

export function offerConcealment(host: AdapterHost): void {
  for (const hook of ["renderDialog", "renderDialogV2"]) {
    watchSystemHook(hook, "attack", (app, html) => {
      onDialogRendered(host, app, requireHtmlElement(html));
    });
  }
  watchSystemHook("targetToken", "attack", (user) => {
    if (user === game.user) updateDialogs();
  });
  host.onCoverChanged(() => {
    runGuarded("attack", updateDialogs);
  });
}
