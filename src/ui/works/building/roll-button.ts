// What the Roll button of a work's card or window does.
import { whyNoTime } from "../../../commands/preparation/objections.js";
import { refuse } from "../../../commands/refusal.js";
import { whyNotTest } from "../../../commands/works/why-not-test.js";
import { t } from "../../../foundry/i18n.js";
import { idOf } from "../../../foundry/ids.js";
import { owns } from "../../../foundry/tokens.js";
import { type Character, characterOfActor, charactersOf } from "../../../state/characters.js";
import { nameOfCharacter } from "../../../state/seen/names.js";
import { seenTokens } from "../../../state/seen/tokens.js";
import type { SeenWork } from "../../../state/works/work.js";
import { testsBy } from "../../../state/works/works.js";
import { CharacterWindow } from "../../character/character-window.js";
import { ask } from "../../framework/ask.js";
import { selectedTokens } from "../../framework/viewport.js";
import { dig, testsOn, usualForm } from "./digging.js";

/** Whom a Roll button means: the selected token, else the user's own character, else whoever they pick. */
async function whoRolls({ scene, name }: SeenWork): Promise<Character | undefined> {
  const mine = (tokens: TokenDocument[]): Character[] =>
    charactersOf(tokens.filter(({ actor }) => owns(game.user, actor)));
  const { character, isGM } = game.user;
  const selected = mine(selectedTokens(scene));
  const onScene = isGM ? [] : mine(seenTokens(scene));
  const own = character && !isGM ? [characterOfActor(scene, character)] : [];
  const candidates = [selected, own, onScene].find(({ length }) => length > 0) ?? refuse("no-roller");
  if (candidates.length === 1) return candidates[0];
  const answers = Object.fromEntries(candidates.map((one, at) => [`${at}`, nameOfCharacter(one)]));
  const answer = await ask({ title: name, text: [t("Character.whoRolls")], answers });
  return answer === null ? undefined : candidates[Number(answer)];
}

export async function rollOn(work: SeenWork, showOptions: boolean): Promise<unknown> {
  const character = await whoRolls(work);
  return character && rollAs(work, character, showOptions);
}

/** A character's first test on a scene shows its options. Later ones are one click. */
export function rollAs(work: SeenWork, character: Character, showOptions: boolean): Promise<unknown> {
  const refusal = whyNotTest(work, character);
  // One who has had their test is shown it, as they may still spend Fate on it.
  if (refusal && refusal.code !== "already-tested" && !showOptions) throw refusal;
  const spent = !game.user.isGM && !!whyNoTime(work, character) && testsBy([work], character.key).length > 0;
  const practised = !refusal && !spent && !showOptions && testsOn(work.scene, character).length > 0;
  const form = usualForm(work, character);
  if (practised && form.option.total !== undefined) return dig(work, form);
  const { token, actor } = character;
  return new CharacterWindow(
    work.scene,
    token ? { token: idOf(token) } : { actor: actor ?? refuse("no-token") },
  ).showOn(work.id);
}
