// The board as the rules take it, with each builder's dice as they would roll them.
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

/** Its projects are the board's sites, and its builders the board's, in the same order. */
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

/** Works that the stores cannot supply get only the hours that the others leave. */
export function suggestionFor({ sites }: Board, roster: Roster): Roster {
  const isShort = (at: number): number => Number(sites.some((site, other) => other === at && hasAny(site.short)));
  const order = [...roster.projects.keys()].sort((a, b) => isShort(a) - isShort(b));
  const { projects } = suggest({ ...roster, projects: order.flatMap((at) => roster.projects[at] ?? []) });
  return { ...roster, projects: roster.projects.map((project, at) => projects[order.indexOf(at)] ?? project) };
}

export interface Cell {
  site: BoardSite;
  builder: BoardBuilder;
  hand: Hand;
}

/** By site, then by builder. */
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
