// This file lists what a token can roll in answer to each kind of request.
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { TRAP_MODIFIER } from "../../rules/works/addons.js";
import { getTokenCharacter } from "../../state/characters/identity.js";
import { hasComrade } from "../../state/seen/comrades.js";
import type { OwnRequest } from "../../state/seen/requests.js";
import { findKnownWork } from "../../state/seen/works.js";
import { getSaveSkill, getSaveTerms, type SaveTerms } from "../../systems/blast-saves.js";
import { system } from "../../systems/system.js";
import { listTestOptions } from "../works/building/test-options.js";
import type { RollOption } from "./roll-form.js";
import { listSkillOptions, sortBestFirst } from "./skill-options.js";

export const getRequestedSaveTerms = (
  { save, shelters }: OwnRequest & { kind: "save" },
  token: TokenDocument,
): SaveTerms => getSaveTerms(save, shelters.get(idOf(token)) ?? null);

export function listRequestOptions(request: OwnRequest, token: TokenDocument): RollOption[] {
  const { actor } = token;
  const character = getTokenCharacter(token);
  switch (request.kind) {
    case "call":
      return listTestOptions(
        findKnownWork(request.scene, request.work.id) ?? request.work,
        character,
        hasComrade(request.scene, character),
      );
    case "trap":
      return [
        {
          ...system.skill(actor, "awareness", token),
          modifiers: [{ label: t("Modifier.trap"), value: TRAP_MODIFIER }],
        },
      ];
    case "grenade":
      return sortBestFirst(listSkillOptions(token, ["dodge", "parry"]));
    case "save": {
      const { coverModifier, weaponModifier } = getRequestedSaveTerms(request, token);
      const modifiers = [
        { label: t("Modifier.cover"), value: coverModifier },
        { label: request.weapon, value: weaponModifier },
      ];
      return [{ ...getSaveSkill(token, request.save), modifiers: modifiers.filter(({ value }) => value !== 0) }];
    }
    case "contest":
      return system.contestSkills(actor, token).map((skill) => ({ ...skill, modifiers: [] }));
  }
}
