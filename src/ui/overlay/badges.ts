// This file creates the mark on one token, which shows its cover, that it is waiting for a slot, or who controls it.
import { signed, t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { type SeenCover, shelterShown } from "../../state/seen/cover.js";
import type { SeenInPlay } from "../../state/sitrep/sitrep.js";
import { system } from "../../systems/system.js";
import { protectionText, sourceText } from "../fighting/cover-text.js";
import { element, icon, labelled } from "../framework/element.js";
import { modifierText } from "../rolls/dice-text.js";
import { objectiveStatus } from "../sitrep/objective-status.js";

const POSITION_ICONS = { standing: "shield", ducked: "angles-down", observer: "binoculars" };

function picture(className: string, label: string, ...children: (Node | string)[]): HTMLElement {
  return Object.assign(labelled(element("div", className, ...children), label), { role: "img" });
}

/**
 * Maps each badge to the element that explains it. The explanations are created in advance, so that no rules are run
 * while the pointer drags a token across others.
 */
const explanations = new WeakMap<Element, HTMLElement>();

/** Shows or hides the explanation of where a badge's cover comes from. A targeted token's is always shown. */
export function explain(badge: Element, isShown: boolean): void {
  const source = explanations.get(badge);
  if (source && isShown) badge.append(source);
  else source?.remove();
}

function explained(badge: HTMLElement, lines: string[], targeted: boolean): HTMLElement {
  const source = element("div", "dig-in-source", ...lines.map((line) => element("div", "", line)));
  if (targeted) badge.append(source);
  else explanations.set(badge, source);
  return badge;
}

const UNSHELTERED_ICONS = { queued: "hourglass-half", tooLarge: "maximize" };

function coverBadge(cover: SeenCover, targeted: boolean): HTMLElement {
  const grade = system.wording().gradeOf?.(cover);
  const concealment = cover.concealment < 0 ? [icon("eye-slash"), signed(cover.concealment)] : [];
  const figures = grade ? [grade.short] : [String(cover.cover), ...concealment];
  const lines = [protectionText(cover), sourceText(cover)];
  if (cover.directional) lines.push(t("Cover.oneSided"));
  if (cover.awareness > 0) lines.push(t("Cover.awareness", { bonus: modifierText(cover.awareness) }));
  const badge = picture(
    "dig-in-badge",
    lines.reduce((first, second) => t("Common.labels", { first, second })),
    icon(cover.directional ? "shield-halved" : POSITION_ICONS[cover.position]),
    ...figures,
  );
  // The badge must stay within its token's space, or it would overlap a neighbour's badge.
  badge.classList.toggle("dig-in-long", figures.length > 1);
  badge.classList.toggle("dig-in-worn", cover.wear > 0);
  return explained(badge, lines, targeted);
}

export function badgeFor(token: TokenDocument): HTMLElement | null {
  const targeted = [...game.user.targets].some((target) => target.document === token);
  const shelter = shelterShown(token, targeted);
  if (typeof shelter !== "string") return shelter && coverBadge(shelter, targeted);
  const reason = t(`Cover.${shelter}`);
  return explained(picture("dig-in-badge dig-in-queued", reason, icon(UNSHELTERED_ICONS[shelter])), [reason], targeted);
}

export function controlMarker(inPlay: SeenInPlay, token: TokenDocument): HTMLElement {
  const { holding, icon: name, text, face } = objectiveStatus(inPlay, idOf(token));
  const marker = picture(
    `dig-in-control dig-in-${holding}`,
    text,
    face === undefined ? icon(name) : element("b", "", String(face)),
  );
  marker.classList.toggle("dig-in-inset", token.width > 1);
  return marker;
}
