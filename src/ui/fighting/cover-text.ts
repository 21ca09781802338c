// This file describes in words what cover a token has and where the cover comes from.
import { formatSigned, t } from "../../foundry/i18n.js";
import type { Protection } from "../../rules/works/protection.js";
import type { SeenCover } from "../../state/seen/cover.js";
import { system } from "../../systems/system.js";

export function formatProtection({ cover, concealment }: Pick<Protection, "cover" | "concealment">): string {
  const grade = system.wording().gradeOf?.({ cover, concealment });
  if (grade) return grade.name;
  if (cover === 0 && concealment < 0) return t("Cover.concealedOnly", { concealment: formatSigned(concealment) });
  return t(concealment < 0 ? "Cover.withConcealment" : "Cover.alone", {
    cover,
    concealment: formatSigned(concealment),
  });
}

export const formatShelter = (shelter: Pick<Protection, "cover" | "concealment"> | null): string =>
  shelter ? formatProtection(shelter) : t("Cover.none");

/**
 * Describes where a token's cover comes from. If the user does not know the works, they learn only the protection that
 * the token gets, so the source is not named.
 */
export function describeCoverSource({ work, position, wear, directional }: SeenCover): string {
  if (!work) return t("Cover.unknownSource");
  if (directional) return wear > 0 ? t("Cover.wornWall", { work: work.name, wear }) : work.name;
  return t(wear > 0 ? "Cover.wornSource" : "Cover.source", {
    work: work.name,
    position: t(`Position.${position}`),
    wear,
  });
}
