// The plain card that several types use: an icon, a heading and some lines.

export interface NoteCardView {
  icon: string;
  heading: string;
  lines: string[];
  /** The card has a button for a roll that is still wanted. */
  rolls?: boolean;
}
