// This file creates the mark on one token, which shows its cover, that it is waiting for a slot, or who controls it.
import { formatSigned, t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { findShownShelter, type SeenCover } from "../../state/seen/cover.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import { system } from "../../systems/system.js";
import { describeCoverSource, formatProtection } from "../fighting/cover-text.js";
import { createElement, createIcon, setTooltip } from "../framework/element.js";
import { formatModifier } from "../rolls/dice-text.js";
import { getObjectiveStatus } from "../sitrep/objective-status.js";

const POSITION_ICONS = { standing: "shield", ducked: "angles-down", observer: "binoculars" };

function createLabelledImage(className: string, label: string, ...children: (Node | string)[]): HTMLElement {
  return Object.assign(setTooltip(createElement("div", className, ...children), label), { role: "img" });
}

/**
 * Maps each badge to the element that explains it. The explanations are created in advance, so that no rules are run
 * while the pointer drags a token across others.
 */
const explanations = new WeakMap<Element, HTMLElement>();

/** Shows or hides the explanation of where a badge's cover comes from. A targeted token's is always shown. */
export function toggleExplanation(badge: Element, isShown: boolean): void {
  const source = explanations.get(badge);
  if (source && isShown) badge.append(source);
  else source?.remove();
}

function attachExplanation(badge: HTMLElement, lines: string[], targeted: boolean): HTMLElement {
  const source = createElement("div", "dig-in-source", ...lines.map((line) => createElement("div", "", line)));
  if (targeted) badge.append(source);
  else explanations.set(badge, source);
  return badge;
}

const UNSHELTERED_ICONS = { queued: "hourglass-half", tooLarge: "maximize" };

function createCoverBadge(cover: SeenCover, targeted: boolean): HTMLElement {
  const grade = system.wording().gradeOf?.(cover);
  const concealment = cover.concealment < 0 ? [createIcon("eye-slash"), formatSigned(cover.concealment)] : [];
  const figures = grade ? [grade.short] : [String(cover.cover), ...concealment];
  const lines = [formatProtection(cover), describeCoverSource(cover)];
  if (cover.directional) lines.push(t("Cover.oneSided"));
  if (cover.awareness > 0) lines.push(t("Cover.awareness", { bonus: formatModifier(cover.awareness) }));
  const badge = createLabelledImage(
    "dig-in-badge",
    lines.reduce((first, second) => t("Common.labels", { first, second })),
    createIcon(cover.directional ? "shield-halved" : POSITION_ICONS[cover.position]),
    ...figures,
  );
  // The badge must stay within its token's space, or it would overlap a neighbour's badge.
  badge.classList.toggle("dig-in-long", figures.length > 1);
  badge.classList.toggle("dig-in-worn", cover.wear > 0);
  return attachExplanation(badge, lines, targeted);
}

export function createTokenBadge(token: TokenDocument): HTMLElement | null {
  const targeted = [...game.user.targets].some((target) => target.document === token);
  const shelter = findShownShelter(token, targeted);
  if (typeof shelter !== "string") return shelter && createCoverBadge(shelter, targeted);
  const reason = t(`Cover.${shelter}`);
  return attachExplanation(
    createLabelledImage("dig-in-badge dig-in-queued", reason, createIcon(UNSHELTERED_ICONS[shelter])),
    [reason],
    targeted,
  );
}

export function createControlMarker(inPlay: SeenInPlay, token: TokenDocument): HTMLElement {
  const { holding, icon: name, text, face } = getObjectiveStatus(inPlay, idOf(token));
  const marker = createLabelledImage(
    `dig-in-control dig-in-${holding}`,
    text,
    face === undefined ? createIcon(name) : createElement("b", "", String(face)),
  );
  marker.classList.toggle("dig-in-inset", token.width > 1);
  return marker;
}
