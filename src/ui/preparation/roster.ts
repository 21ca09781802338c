// This file converts the board to the roster that the rules work with, with each builder's dice as they would roll
// them.
import type { Args } from "../../commands/transport/send.js";
import { workable, type Hand, type Roster } from "../../rules/preparation/roster.js";
import { hasAny } from "../../rules/preparation/stores.js";
import { suggest } from "../../rules/preparation/suggest.js";
import {
  mostShiftsAt,
  projectOf,
  shiftsAt,
  type Board,
  type BoardBuilder,
  type BoardSite,
} from "../../state/seen/board.js";
import { counting } from "../../systems/system.js";
import { usualForm } from "../works/building/digging.js";
import { attemptOf } from "../works/planning/forecast.js";

function handOf(board: Board, site: BoardSite, { character }: BoardBuilder): Hand {
  const most = board.preparation.attacked ? 0 : mostShiftsAt(site, character.key);
  const attempt = most > 0 ? attemptOf(usualForm(site.work, character)) : null;
  return { attempt, most, shifts: shiftsAt(board, site, character.key) };
}

/**
 * Builds the board's roster. The roster's projects and builders are the board's sites and builders, in the same order.
 */
export const rosterOf = (board: Board): Roster =>
  workable({
    hoursLeft: board.builders.map(({ hours, spent }) => hours - spent),
    projects: board.sites.map((site) =>
      projectOf(
        site,
        board.builders.map((builder) => handOf(board, site, builder)),
      ),
    ),
    counting: counting(),
  });

/** Suggests a roster. Works that the stores cannot supply get only the hours that the other works leave over. */
export function suggestionFor({ sites }: Board, roster: Roster): Roster {
  const rankByShortage = (index: number): number =>
    Number(sites.some((site, siteIndex) => siteIndex === index && hasAny(site.short)));
  const priorityOrder = [...roster.projects.keys()].sort((a, b) => rankByShortage(a) - rankByShortage(b));
  const { projects } = suggest({ ...roster, projects: priorityOrder.flatMap((index) => roster.projects[index] ?? []) });
  return {
    ...roster,
    projects: roster.projects.map((project, index) => projects[priorityOrder.indexOf(index)] ?? project),
  };
}

export interface Cell {
  site: BoardSite;
  builder: BoardBuilder;
  hand: Hand;
}

/** Lists the board's cells, indexed first by site and then by builder. */
export const cellsOf = ({ sites, builders }: Board, { projects }: Roster): Cell[][] =>
  sites.map((site, row) =>
    builders.flatMap((builder, column) => {
      const hand = projects[row]?.hands[column];
      return hand ? { site, builder, hand } : [];
    }),
  );

export const assignmentOf = ({ site, builder }: Cell, shifts: number): Args<"assignShifts">["assignments"][number] => ({
  work: site.work.id,
  builder: builder.character.key,
  shifts,
});
