// A preparation's one card, which stands for those of the squad's works.
import { idOf } from "../../foundry/ids.js";
import { isSince } from "../../state/preparation/spending.js";
import { boardOf } from "../../state/seen/board.js";
import { named } from "../../state/seen/names.js";
import { ANY_PLAYER } from "../../state/seen/viewer.js";
import type { Facts } from "../../storage/cards.js";
import { openJob } from "../../storage/works/record.js";
import type { Card } from "./card.js";
import { finishedIn, workFacts } from "./works.js";

export function preparationCards(scene: Scene): Card[] {
  const board = boardOf(scene, ANY_PLAYER);
  if (!board) return [];
  const { preparation } = board;
  const { id, hours, attacked } = preparation;
  const told = board.works.filter((work) => openJob(work) ?? isSince(preparation, id, finishedIn(work)));
  const facts: Facts = {
    kind: "preparation",
    hours,
    attacked,
    stores: board.stores,
    builders: board.builders
      .filter((builder) => Number.isFinite(builder.hours))
      .map(({ character, hours: given, spent }) => ({
        who: named(scene, character.who, ANY_PLAYER),
        left: given - spent,
      })),
    works: told.flatMap((work) => {
      const own = workFacts(work, ANY_PLAYER);
      return own ? { id: work.id, ...own } : [];
    }),
    proposals: board.proposals.map(({ id: proposal, user, name, plan }) => ({ id: proposal, user, name, plan })),
  };
  const subject = idOf(scene);
  return [{ subject, within: id, key: `preparation-${id}`, audience: "everyone", facts, open: !attacked }];
}
