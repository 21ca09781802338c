// This file handles the Roll button of a work's card or page.
import { whyNoTime } from "../../../commands/preparation/objections.js";
import { refuse } from "../../../commands/refusal.js";
import { whyNotTest } from "../../../commands/works/why-not-test.js";
import { t } from "../../../foundry/i18n.js";
import { idOf } from "../../../foundry/ids.js";
import { ownsActor } from "../../../foundry/ownership.js";
import { type Character, getActorCharacter, listCharacters } from "../../../state/characters/identity.js";
import { formatCharacterName } from "../../../state/seen/names.js";
import { listSeenTokens } from "../../../state/seen/tokens.js";
import { listKnownWorks } from "../../../state/seen/works.js";
import type { SeenWork } from "../../../state/works/work.js";
import { listBuilderTests } from "../../../state/works/works.js";
import { CharacterPage } from "../../character/character-page.js";
import { askQuestion } from "../../framework/ask.js";
import { listSelectedTokens } from "../../framework/viewport.js";
import { rollBuildingTest } from "./rolling.js";
import { createUsualTestForm } from "./test-options.js";

/**
 * Chooses the character that a Roll button rolls for: the selected token, or else the user's own character, or else one
 * of their tokens on the scene. The user is asked to pick if there are several.
 */
async function chooseRollingCharacter({ scene, name }: SeenWork): Promise<Character | undefined> {
  const listOwnedCharacters = (tokens: TokenDocument[]): Character[] =>
    listCharacters(tokens.filter(({ actor }) => ownsActor(game.user, actor)));
  const { character, isGM } = game.user;
  const selected = listOwnedCharacters(listSelectedTokens(scene));
  const onScene = isGM ? [] : listOwnedCharacters(listSeenTokens(scene));
  const assigned = character && !isGM ? [getActorCharacter(scene, character)] : [];
  const candidates = [selected, assigned, onScene].find(({ length }) => length > 0) ?? refuse("no-roller");
  if (candidates.length === 1) return candidates[0];
  const answers = Object.fromEntries(
    candidates.map((candidate, index) => [`${index}`, formatCharacterName(candidate)]),
  );
  const answer = await askQuestion({ title: name, text: [t("Character.whoRolls")], answers });
  return answer === null ? undefined : candidates[Number(answer)];
}

export async function rollOnWork(work: SeenWork, showOptions: boolean): Promise<unknown> {
  const character = await chooseRollingCharacter(work);
  return character && rollAsCharacter(work, character, showOptions);
}

/**
 * Rolls a character's test, or opens their page with its options. The character's first test on a scene shows the
 * options, and later tests take one click.
 */
export function rollAsCharacter(work: SeenWork, character: Character, showOptions: boolean): Promise<unknown> {
  const refusal = whyNotTest(work, character);
  // A builder who has already made their test is shown it, because they may still spend Fate on it.
  if (refusal && refusal.code !== "already-tested" && !showOptions) throw refusal;
  const isOutOfHours =
    !game.user.isGM && !!whyNoTime(work, character) && listBuilderTests([work], character.key).length > 0;
  const hasTestedOnScene = listBuilderTests(listKnownWorks(work.scene), character.key).length > 0;
  const canRollAtOnce = !refusal && !isOutOfHours && !showOptions && hasTestedOnScene;
  const form = createUsualTestForm(work, character);
  if (canRollAtOnce && form.option.total !== undefined) return rollBuildingTest(work, form);
  const { token, actor } = character;
  return new CharacterPage(work.scene, token ? { token: idOf(token) } : { actor: actor ?? refuse("no-token") }).showOn(
    work.id,
  );
}
