// This file converts the board to the roster that the rules work with, with each builder's dice as they would roll
// them.
import type { Args } from "../../commands/transport/send.js";
import { type Hand, type Roster, trimToWorkableShifts } from "../../rules/preparation/roster.js";
import { suggestRoster } from "../../rules/preparation/suggest.js";
import { hasAnyMaterial } from "../../rules/works/materials.js";
import {
  type Board,
  type BoardBuilder,
  type BoardSite,
  buildRosterProject,
  countAllowedShifts,
  countShiftsLeft,
} from "../../state/seen/board.js";
import { getWorldCounting } from "../../systems/system.js";
import { createUsualTestForm } from "../works/building/digging.js";
import { toAttempt } from "../works/planning/forecast.js";

function buildHand(board: Board, site: BoardSite, { character }: BoardBuilder): Hand {
  const most = board.preparation.attacked ? 0 : countAllowedShifts(site, character.key);
  const attempt = most > 0 ? toAttempt(createUsualTestForm(site.work, character)) : null;
  return { attempt, most, shifts: countShiftsLeft(board, site, character.key) };
}

/**
 * Builds the board's roster. The roster's projects and builders are the board's sites and builders, in the same order.
 */
export const buildRoster = (board: Board): Roster =>
  trimToWorkableShifts({
    hoursLeft: board.builders.map(({ hours, spent }) => hours - spent),
    projects: board.sites.map((site) =>
      buildRosterProject(
        site,
        board.builders.map((builder) => buildHand(board, site, builder)),
      ),
    ),
    counting: getWorldCounting(),
  });

/** Suggests a roster. Works that the stores cannot supply get only the hours that the other works leave over. */
export function suggestBoardRoster({ sites }: Board, roster: Roster): Roster {
  const rankByShortage = (index: number): number =>
    Number(sites.some((site, siteIndex) => siteIndex === index && hasAnyMaterial(site.short)));
  const priorityOrder = [...roster.projects.keys()].sort((a, b) => rankByShortage(a) - rankByShortage(b));
  const { projects } = suggestRoster({
    ...roster,
    projects: priorityOrder.flatMap((index) => roster.projects[index] ?? []),
  });
  return {
    ...roster,
    projects: roster.projects.map((project, index) => projects[priorityOrder.indexOf(index)] ?? project),
  };
}

export interface BoardCell {
  site: BoardSite;
  builder: BoardBuilder;
  hand: Hand;
}

/** Lists the board's cells, indexed first by site and then by builder. */
export const listBoardCells = ({ sites, builders }: Board, { projects }: Roster): BoardCell[][] =>
  sites.map((site, row) =>
    builders.flatMap((builder, column) => {
      const hand = projects[row]?.hands[column];
      return hand ? { site, builder, hand } : [];
    }),
  );

export const toAssignment = (
  { site, builder }: BoardCell,
  shifts: number,
): Args<"assignShifts">["assignments"][number] => ({
  work: site.work.id,
  builder: builder.character.key,
  shifts,
});
