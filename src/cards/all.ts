// This file lists every type of chat card.
import type { CardType } from "./card-type.js";
import { blastCard } from "./fighting/blast.js";
import { breachCard } from "./fighting/breach.js";
import { grenadeCard } from "./fighting/grenade.js";
import { hitCard } from "./fighting/hit.js";
import { incompleteUndoCard } from "./fighting/incomplete-undo.js";
import { trapCard } from "./fighting/trap.js";
import { volleyCard } from "./fighting/volley.js";
import { preparationCard } from "./preparation/preparation.js";
import { attemptCard } from "./siege/attempt.js";
import { blowCard } from "./siege/blow.js";
import { closingCard } from "./sitrep/closing.js";
import { eventCard } from "./sitrep/event.js";
import { interactCard } from "./sitrep/interact.js";
import { openingCard } from "./sitrep/opening.js";
import { roundCard } from "./sitrep/round.js";
import { sightCard } from "./sitrep/sight.js";
import { waveCard } from "./sitrep/wave.js";
import { clockCard } from "./works/clock.js";
import { workCard } from "./works/work.js";

/** Cards that are posted together follow the order of this list, unless their `time` puts them in another order. */
export const CARD_TYPES: CardType[] = [
  preparationCard,
  workCard,
  trapCard,
  breachCard,
  blowCard,
  attemptCard,
  hitCard,
  grenadeCard,
  blastCard,
  volleyCard,
  incompleteUndoCard,
  clockCard,
  openingCard,
  eventCard,
  interactCard,
  waveCard,
  sightCard,
  roundCard,
  closingCard,
];
