import { refuse } from "../../commands/refusal.js";
import { readFlag, writeFlags } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { template } from "../../foundry/module.js";
import { getTokenCharacter } from "../../state/characters/identity.js";
import { canAnswerRequest } from "../../state/requests.js";
import { storeHasComrade } from "../../state/seen/comrades.js";
import { formatTokenName } from "../../state/seen/names.js";
import type { OwnRequest } from "../../state/seen/requests.js";
import { findOwnToken } from "../../state/seen/tokens.js";
import { ANY_PLAYER } from "../../state/seen/viewer.js";
import { system } from "../../systems/system.js";
import type { Actions, Fields } from "../framework/panel.js";
import { Prompt } from "../framework/prompt.js";
import { submitCommand } from "../framework/submit-command.js";
import { buildComradeView, type ComradeView } from "../works/building/comrade-checkbox.js";
import { rollBuildingTest } from "../works/building/rolling.js";
import { toStoredSkill } from "./dice-text.js";
import { Opposition, type OppositionView } from "./opposition.js";
import { getRequestedSaveTerms, listRequestOptions } from "./request-options.js";
import { formatRequestHeading, getRequestHint } from "./request-text.js";
import { rollAndSubmit } from "./roll-and-submit.js";
import { RollForm, type RollView } from "./roll-form.js";
import { findConnectedPlayer, listWantedRolls } from "./wanted-rolls.js";

const HELP_CHAPTERS = { call: "tests", contest: "sitrep", grenade: "hazards", trap: "hazards", save: "cover" };

/** Tells the GM which player is being asked for a roll, so that the GM does not make that roll by mistake. */
function describeAskedPlayer({ kind }: OwnRequest, token: TokenDocument): string | false {
  const player = findConnectedPlayer(token);
  return game.user.isGM && kind !== "trap" && !!player && t("Request.asked", { player: player.name });
}

function mayCancelRequest(request: OwnRequest): boolean {
  if (game.user.isGM || request.kind !== "contest") return game.user.isGM;
  const { answers, who } = request.contest;
  return answers.length === 0 && !!findOwnToken(request.scene, who.token ?? "");
}

interface RequestSection extends Partial<OppositionView> {
  id: string;
  heading: string;
  hint: string;
  rows: {
    name: string;
    comrade: (ComradeView & { token: string }) | false;
    asked: string | false;
    form: RollView;
  }[];
  rollAll: string | false;
  /** This is the label of the button that calls the request off, or false if this user may not. */
  cancel: string | false;
  mayDecline: boolean;
}

interface RollsView {
  requests: RequestSection[];
  chapter: string;
}

/**
 * This prompt shows every roll that is requested of this user, on any scene. The prompt is built from stored requests,
 * so it survives a reload.
 */
export class RollsPrompt extends Prompt<RollsView> {
  readonly #forms = new Map<string, RollForm>();

  readonly #opposition = new Opposition();

  constructor({ isUnprompted = false } = {}) {
    super({
      key: "rolls",
      template: template("rolls"),
      isUnprompted,
      dependsOn: ["selection", "occupants", "sheets"],
    });
  }

  override get title(): string {
    return t("Request.title");
  }

  #requireRequest(id: string): OwnRequest {
    return listWantedRolls().find((request) => request.id === id) ?? refuse("no-request");
  }

  /** Lists the tokens that roll for a request. Only one of a contest's opponents rolls. */
  #listRollers(request: OwnRequest): TokenDocument[] {
    if (request.kind !== "contest") return request.tokens;
    return this.#opposition.listRollers(request, (token) => this.#getForm(request, token).option.total);
  }

  #getForm(request: OwnRequest, token: TokenDocument): RollForm {
    const key = `${request.id}-${idOf(token)}`;
    let form = this.#forms.get(key);
    if (!form) {
      const lastSkill = readFlag(token, "lastSkill");
      form = new RollForm(getTokenCharacter(token), () => listRequestOptions(request, token));
      if (request.kind === "contest" && typeof lastSkill === "string") form.skill = lastSkill;
      if (request.kind === "save") {
        const { dc, coverModifier } = getRequestedSaveTerms(request, token);
        Object.assign(form, { dc, save: { coverModifier } });
      }
      this.#forms.set(key, form);
    }
    return form;
  }

  async #answer(key: string, throughSystem?: boolean): Promise<boolean> {
    const [id = "", tokenId] = key.split("-");
    const request = this.#requireRequest(id);
    const token = request.tokens.find((other) => other.id === tokenId) ?? refuse("no-request");
    const form = this.#getForm(request, token);
    if (request.kind === "call") return rollBuildingTest(request.work, form, { throughSystem });
    const { option } = form;
    if (!canAnswerRequest(request.scene, id, token)) refuse("out-of-reach");
    const contested = request.kind === "contest";
    if (contested && request.contest.answers.some(({ check }) => check.dice !== system.dice())) refuse("other-dice");
    const { scene, audience } = request;
    const roll = { scene, title: formatRequestHeading(request, ANY_PLAYER), audience, contested, throughSystem };
    const answer = { request: id, token: idOf(token), skill: toStoredSkill(option) };
    const wasRolled = await rollAndSubmit(form, roll, (check, commandId) =>
      submitCommand(scene, "answerRequest", { ...answer, check }, commandId),
    );
    if (!wasRolled) return false;
    if (contested && readFlag(token, "lastSkill") !== option.id) await writeFlags(token, { lastSkill: option.id });
    return true;
  }

  protected override readonly fields: Fields = {
    roll: (text, name) => {
      const [key = "", part = ""] = name.split(":");
      return this.#forms.get(key)?.edit(part, text);
    },
    comrade: (text, id) => {
      const token = listWantedRolls()
        .flatMap(({ tokens }) => tokens)
        .find((other) => other.id === id);
      return storeHasComrade(getTokenCharacter(token ?? refuse("no-request")), !!text);
    },
    opponent: (text, name) => {
      const [id = "", token = ""] = name.split(":");
      const request = this.#requireRequest(id);
      return request.kind === "contest" && this.#opposition.setOpponent(request, token, !!text);
    },
    champion: (token, id) => {
      this.#opposition.chooseRoller(id, token);
    },
  };

  protected override readonly actions: Actions = {
    roll: (key) => this.#answer(key),
    rollThroughSystem: (key) => this.#answer(key, true),
    // The rolls are made one at a time, because each answer may make the next one unnecessary.
    rollAll: async (id) => {
      for (const token of this.#listRollers(this.#requireRequest(id))) {
        const stillWanted = listWantedRolls().some((request) => request.id === id && request.tokens.includes(token));
        const canRoll = stillWanted && canAnswerRequest(this.#requireRequest(id).scene, id, token);
        if (canRoll && !(await this.#answer(`${id}-${idOf(token)}`))) return;
      }
    },
    unopposed: (id) => submitCommand(this.#requireRequest(id).scene, "setOpponents", { request: id, opponents: [] }),
    withdraw: (id) => submitCommand(this.#requireRequest(id).scene, "cancelRequest", { request: id }),
    decline: (id) => {
      const { scene, tokens } = this.#requireRequest(id);
      return submitCommand(scene, "keepReaction", { request: id, tokens: tokens.map(idOf) });
    },
  };

  protected override view(): RollsView | null {
    const requests = listWantedRolls().map((request): RequestSection => {
      const { id, kind } = request;
      const tokens = this.#listRollers(request);
      return {
        id,
        heading: formatRequestHeading(request),
        hint: getRequestHint(request),
        rows: tokens.map((token) => ({
          name: formatTokenName(token),
          comrade: kind === "call" && {
            token: idOf(token),
            ...buildComradeView(request.scene, getTokenCharacter(token)),
          },
          asked: describeAskedPlayer(request, token),
          form: this.#getForm(request, token).view(`${id}-${idOf(token)}`, kind === "contest"),
        })),
        ...(request.kind === "contest" && this.#opposition.view(request, tokens)),
        rollAll: tokens.length > 1 && t(kind === "contest" ? "Request.rollBoth" : "Request.rollAll"),
        cancel: mayCancelRequest(request) && t(kind === "save" ? "Request.noSave" : "Request.cancel"),
        mayDecline: kind === "grenade" && !game.user.isGM,
      };
    });
    const [first] = listWantedRolls();
    return first ? { requests, chapter: HELP_CHAPTERS[first.kind] } : null;
  }
}
