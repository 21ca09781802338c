// This file converts the board to the roster that the rules work with, with each builder's dice as they would roll
// them.
import type { Args } from "../../commands/transport/send.js";
import { formatCrewName } from "../../foundry/interface/numbering.js";
import { ownsActor } from "../../foundry/ownership.js";
import type { Attempt } from "../../rules/dice/odds.js";
import { groupBy } from "../../rules/group-by.js";
import type { CrewMember } from "../../rules/preparation/crews.js";
import { computeFreeHours, type Hand, type Roster, trimToWorkableShifts } from "../../rules/preparation/roster.js";
import { canBuildWith } from "../../rules/works/building.js";
import { getBlueprint } from "../../rules/works/plan.js";
import type { Character } from "../../state/characters/identity.js";
import {
  type Board,
  type BoardBuilder,
  type BoardSite,
  buildRosterProject,
  countAllowedShifts,
  countShiftsLeft,
} from "../../state/seen/board.js";
import { formatCharacterName } from "../../state/seen/names.js";
import { getWorldCounting } from "../../systems/system.js";
import { createUsualTestForm } from "../works/building/test-options.js";
import { toAttempt } from "../works/planning/forecast.js";

/** Returns a builder's usual test at a site, or null while their total is unknown or they lack the tools. */
export const findUsualAttempt = ({ work }: BoardSite, character: Character): Attempt | null =>
  canBuildWith(getBlueprint(work.plan), work.tools) ? toAttempt(createUsualTestForm(work, character)) : null;

function buildHand(board: Board, site: BoardSite, { character }: BoardBuilder): Hand {
  const most = board.preparation.attacked ? 0 : countAllowedShifts(site, character.key);
  const attempt = most > 0 ? findUsualAttempt(site, character) : null;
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
    stores: Object.fromEntries(board.stores.map(({ material, left }) => [material, left])),
    counting: getWorldCounting(),
  });

export interface BoardCell extends CrewMember {
  site: BoardSite;
  builder: BoardBuilder;
}

/** Lists the board's cells, indexed first by site and then by builder. */
export function listBoardCells({ sites, builders }: Board, roster: Roster): BoardCell[][] {
  const freeHours = computeFreeHours(roster);
  return sites.map((site, row) =>
    builders.flatMap((builder, column) => {
      const hand = roster.projects[row]?.hands[column];
      return hand ? { site, builder, hand, freeHours: freeHours[column] ?? 0 } : [];
    }),
  );
}

/** Lists all of the board's cells in one list, with the shifts that are assigned now. */
export const listCurrentCells = (board: Board): BoardCell[] => listBoardCells(board, buildRoster(board)).flat();

/** A crew cell is one cell of the board's table. It stands for its first member, who is often the only one. */
export interface CrewCell extends BoardCell {
  members: BoardCell[];
}

export const groupByCrew = (cells: BoardCell[]): CrewCell[] =>
  [...groupBy(cells, ({ site, builder }) => `${site.work.id} ${builder.crew}`).values()].map((members) => ({
    ...members[0],
    members,
  }));

export const formatBuilderNames = (builders: Pick<BoardBuilder, "character">[]): string =>
  formatCrewName(builders.map(({ character }) => formatCharacterName(character)));

export type Assignment = Args<"assignShifts">["assignments"][number];

export const toAssignment = ({ site, builder }: BoardCell, shifts: number): Assignment => ({
  work: site.work.id,
  builder: builder.character.key,
  shifts,
});

/** A lone builder who can work only one shift has a button that assigns it and removes it again. */
export const isToggle = ({ members, hand }: CrewCell): boolean => members.length === 1 && hand.most === 1;

export const getCellId = ({ site, builder }: BoardCell): string => `${site.work.id}:${builder.character.key}`;

export const isMyBuilder = ({ character }: BoardBuilder): boolean => ownsActor(game.user, character.actor);

export const listMyAssignedMembers = ({ members }: CrewCell): BoardCell[] =>
  members.filter(({ builder, hand }) => hand.shifts > 0 && isMyBuilder(builder));
