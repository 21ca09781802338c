// This file builds the part of the library that saves the scene's defence, and undoes the one that was laid last.
import { refuse } from "../../commands/refusal.js";
import { hasFlag } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import type { Weapon } from "../../rules/fighting/weapon.js";
import { LIMITS } from "../../rules/limits.js";
import { findUndoableDefence, hasBeenPlayed, hasChangedSinceLaid } from "../../state/defences/play.js";
import { getSceneDefence } from "../../state/defences/snapshot.js";
import { getLibrary } from "../../state/library/library.js";
import { type Defence, isDefenceEmpty } from "../../storage/defences/defence.js";
import { askToConfirm } from "../framework/ask.js";
import type { Checkbox } from "../framework/choices.js";
import type { Actions, Fields } from "../framework/panel.js";
import { parseText } from "../framework/parse-fields.js";
import { submitCommand } from "../framework/submit-command.js";
import { exportDefence } from "../library/files.js";
import { saveLibraryEntry } from "../library/saving.js";

export interface DefencesPartView {
  /** This is false while the scene has nothing that a defence could hold. */
  saving: { name: string; placeholder: string; weapons: Checkbox[] } | false;
  laid: { id: string; text: string } | false;
  mayPlayAgain: boolean;
}

const listOtherWeapons = ({ weapons }: Defence): Weapon[] =>
  getLibrary().weapons.filter(({ name }) => weapons.every(({ weapon }) => weapon.name !== name));

export class DefencesPart {
  #name = "";
  /** The GM has ticked these weapons of the library, to go with those that the defence uses anyway. */
  readonly #weaponNames = new Set<string>();

  constructor(readonly scene: Scene) {}

  /** A defence that is saved again under the scene's name replaces the earlier one, once the GM agrees. */
  #buildDefence(): Defence {
    const defence = getSceneDefence(this.scene);
    const ticked = listOtherWeapons(defence).filter(({ name }) => this.#weaponNames.has(name));
    return {
      ...defence,
      name: this.#name || defence.name,
      weapons: [...defence.weapons, ...ticked.map((weapon) => ({ weapon, everyRound: false }))],
    };
  }

  readonly fields: Fields = {
    defenceName: (text) => (this.#name = parseText(text, LIMITS.name, false)),
    defenceWeapon: (text, name) => (text ? this.#weaponNames.add(name) : this.#weaponNames.delete(name)),
  };

  readonly actions: Actions<"keepDefence" | "exportDefence" | "undoDefence"> = {
    keepDefence: () => saveLibraryEntry(this.scene, "defences", this.#buildDefence()),
    exportDefence: () => {
      exportDefence(this.#buildDefence());
    },
    undoDefence: async (defence) => {
      const laid = findUndoableDefence(this.scene) ?? refuse("defence-played");
      const isConfirmed =
        !hasChangedSinceLaid(this.scene, laid) ||
        (await askToConfirm(t("Defence.undo"), [t("Defence.undoChanged", { name: laid.name })]));
      if (isConfirmed) await submitCommand(this.scene, "undoDefence", { defence });
    },
  };

  buildView(): DefencesPartView {
    const { scene } = this;
    const defence = getSceneDefence(scene);
    // A ready-made defence came with its scene, so it is undone by deleting that.
    const laid = !hasFlag(scene, "readyMade") && findUndoableDefence(scene);
    return {
      saving: !isDefenceEmpty(defence) && {
        name: this.#name,
        placeholder: defence.name,
        weapons: listOtherWeapons(defence).map(({ name }) => ({
          id: name,
          label: name,
          on: this.#weaponNames.has(name),
        })),
      },
      laid: !!laid && { id: laid.id, text: t("Defence.laid", { name: laid.name }) },
      mayPlayAgain: hasBeenPlayed(scene),
    };
  }
}
