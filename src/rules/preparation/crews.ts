// This file shares out a crew's shifts on one project among its members.
import { listOneTo, sum } from "../arithmetic.js";
import type { Counting } from "../dice/model.js";
import { computeExpectedDos } from "../dice/odds.js";
import type { Hand } from "./roster.js";

export interface CrewMember {
  hand: Hand;
  /** The member has this many hours that are neither spent nor assigned. */
  freeHours: number;
}

export const countAssignedShifts = (members: CrewMember[]): number => sum(members.map(({ hand }) => hand.shifts));

/** Counts the shifts that a member could have on the project in all, with those that they have already. */
export const countPossibleShifts = ({ hand, freeHours }: CrewMember, shiftHours: number): number =>
  Math.min(hand.most, hand.shifts + Math.floor(Math.max(0, freeHours) / shiftHours));

/**
 * Returns each member's shifts when the crew works `total` of them, or as many as it can. Ruling: nobody gets a second
 * shift while another could have a first. The abler members go first, and then those with more free hours.
 */
export function shareOutShifts(members: CrewMember[], shiftHours: number, total: number, counting: Counting): number[] {
  const openings = members.flatMap((member, index) => {
    const { attempt, shifts } = member.hand;
    const dos = attempt ? computeExpectedDos(attempt, counting) : 0;
    return listOneTo(countPossibleShifts(member, shiftHours)).map((nth) => ({
      index,
      nth,
      dos,
      isAssigned: nth <= shifts,
      freeHours: member.freeHours,
    }));
  });
  // Shifts that are assigned come first, so that a change of the total moves no shift from one member to another.
  const taken = openings
    .sort(
      (a, b) =>
        Number(b.isAssigned) - Number(a.isAssigned) || a.nth - b.nth || b.dos - a.dos || b.freeHours - a.freeHours,
    )
    .slice(0, total);
  return members.map((_, index) => taken.filter((opening) => opening.index === index).length);
}
