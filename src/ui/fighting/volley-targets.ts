// This file holds the GM's choice of what a volley is aimed at.
import { type Key, t, tn } from "../../foundry/i18n.js";
import { measureDistance } from "../../geometry/plane.js";
import { findTokenSide } from "../../state/characters/sides.js";
import type { BreakableTarget } from "../../state/seen/siege.js";
import type { PreviewOrder } from "../../state/seen/volleys.js";
import { findKnownWork, listKnownWorks, listSeenOccupants } from "../../state/seen/works.js";
import type { SeenWork } from "../../state/works/work.js";
import type { Choice } from "../framework/choices.js";
import { computeMiddleOfTokens, listSelectedTokens, listTargetedTokens } from "../framework/viewport.js";
import { listStandingTargets, type Target, TargetChoice } from "../siege/target-choice.js";

const EVERYONE = "everyone";
const TARGETED = "targeted";

/** A work's choices have one of these prefixes before the work's id. */
const OCCUPANTS = "occupants:";
const SECTIONS = "sections:";

export class VolleyTargets {
  /** Until the GM chooses, the targets are the targeted tokens if there are any, and otherwise everyone. */
  chosenId = "";
  readonly sections: TargetChoice<Target & BreakableTarget>;

  constructor(readonly scene: Scene) {
    this.sections = new TargetChoice(() => this.#listSections());
  }

  /** Lists the standing sections of the chosen work, with the one nearest to the attackers first. */
  #listSections(): (Target & BreakableTarget)[] {
    const { scene } = this;
    const work = findKnownWork(scene, this.#findChosenWorkId(SECTIONS) ?? "");
    if (!work) return [];
    const middle = computeMiddleOfTokens(scene, listSelectedTokens(scene));
    return listStandingTargets(work).sort((a, b) => measureDistance(a.at, middle) - measureDistance(b.at, middle));
  }

  /** The attackers' own works are left out. */
  #listOptions(): Omit<Choice, "chosen">[] {
    const { scene } = this;
    const { length: targetedCount } = listTargetedTokens(scene);
    const sides = new Set(listSelectedTokens(scene).map(findTokenSide));
    const works = listKnownWorks(scene).filter(({ built }) => built);
    const isHeldByOthers = (work: SeenWork): boolean =>
      listSeenOccupants(work).some(({ token }) => !sides.has(findTokenSide(token)));
    const toOption = (prefix: string, key: Key, { id, name }: SeenWork): Omit<Choice, "chosen"> => ({
      value: prefix + id,
      label: t(key, { name }),
    });
    return [
      ...(targetedCount > 0 ? [{ value: TARGETED, label: tn("Volley.target.targeted", targetedCount) }] : []),
      { value: EVERYONE, label: t("Volley.target.everyone") },
      ...works.filter(isHeldByOthers).map((work) => toOption(OCCUPANTS, "Volley.target.occupants", work)),
      ...works
        .filter((work) => !sides.has(work.side) && listStandingTargets(work).length > 0)
        .map((work) => toOption(SECTIONS, "Volley.target.sections", work)),
    ];
  }

  listChoices(): Choice[] {
    const options = this.#listOptions();
    const chosen = options.find(({ value }) => value === this.chosenId) ?? options[0];
    return options.map((option) => ({ ...option, chosen: option === chosen }));
  }

  #findChosenValue(): string {
    return this.listChoices().find(({ chosen }) => chosen)?.value ?? EVERYONE;
  }

  #findChosenWorkId(prefix: string): string | undefined {
    const value = this.#findChosenValue();
    return value.startsWith(prefix) ? value.slice(prefix.length) : undefined;
  }

  get order(): Pick<PreviewOrder, "targets" | "work"> & { section?: BreakableTarget } {
    if (this.#findChosenValue() === TARGETED) return { targets: listTargetedTokens(this.scene) };
    const section = this.sections.find();
    return { work: section?.work ?? this.#findChosenWorkId(OCCUPANTS), section };
  }
}
