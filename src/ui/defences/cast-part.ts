// This file builds the part of a page on which the GM chooses an actor of this world for each actor of a defence.
import { BLANK_ACTOR } from "../../commands/sitrep/wave-actors.js";
import { findWorldActor, isNpcAvailable, listNpcActors, matchActor, toActorReference } from "../../foundry/actors.js";
import { t } from "../../foundry/i18n.js";
import { type Defence, getActorKey, listDefenceActors } from "../../storage/defences/defence.js";
import type { ActorReference } from "../../storage/sitrep/wave-entries.js";
import type { Choice } from "../framework/choices.js";
import type { Fields } from "../framework/panel.js";

export interface CastRow {
  key: string;
  name: string;
  choices: Choice[];
}

/** Lists the world's actors that a wave can be made of, by name. */
export const listActorChoices = (chosen?: string): Choice[] =>
  listNpcActors()
    .map(toActorReference)
    .map(({ uuid, name }) => ({ value: uuid, label: name, chosen: uuid === chosen }))
    .sort((a, b) => a.label.localeCompare(b.label));

export class CastPart {
  /** The GM's own choices are keyed by `getActorKey`. */
  readonly #choices = new Map<string, string>();

  readonly fields: Fields = { actor: (actor, key) => this.#choices.set(key, actor) };

  /** An actor that was chosen may have been deleted since. */
  #getChoice(reference: ActorReference): string {
    const chosen = this.#choices.get(getActorKey(reference));
    return chosen && (chosen === BLANK_ACTOR || isNpcAvailable(chosen))
      ? chosen
      : (matchActor(reference) ?? BLANK_ACTOR);
  }

  /** Returns the `actors` argument of `importDefence`. */
  getActors(defence: Defence): Record<string, string> {
    return Object.fromEntries(
      listDefenceActors(defence).map((reference) => [getActorKey(reference), this.#getChoice(reference)]),
    );
  }

  listRows(defence: Defence): CastRow[] {
    return listDefenceActors(defence).map((reference) => {
      const chosen = this.#getChoice(reference);
      const matched = matchActor(reference);
      const inCompendium =
        matched && !findWorldActor(matched)
          ? [{ value: matched, label: t("Defence.fromCompendium", { name: reference.name }) }]
          : [];
      const others = [{ value: BLANK_ACTOR, label: t("Defence.blank") }, ...inCompendium];
      return {
        key: getActorKey(reference),
        name: reference.name,
        choices: [
          ...others.map((choice) => ({ ...choice, chosen: choice.value === chosen })),
          ...listActorChoices(chosen),
        ],
      };
    });
  }
}
