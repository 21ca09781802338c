import { refuse } from "../../commands/refusal.js";
import { whyNotNow } from "../../commands/works/why-not-test.js";
import { readFlag, writeFlags } from "../../foundry/flags.js";
import { t } from "../../foundry/i18n.js";
import { idOf } from "../../foundry/ids.js";
import { template } from "../../foundry/module.js";
import { owns } from "../../foundry/tokens.js";
import { TRAP_MODIFIER } from "../../rules/works/addons.js";
import { characterOfToken } from "../../state/characters.js";
import { canAnswer } from "../../state/requests.js";
import { hasComrade } from "../../state/seen/comrades.js";
import { nameOf } from "../../state/seen/names.js";
import { type MyRequest, myRequests } from "../../state/seen/requests.js";
import { ownToken } from "../../state/seen/tokens.js";
import { ANY_PLAYER } from "../../state/seen/viewer.js";
import { knownWork } from "../../state/seen/works.js";
import { system } from "../../systems/system.js";
import { order } from "../framework/order.js";
import { type Actions, type Fields, Panel } from "../framework/panel.js";
import { comradeLabel, dig, testsFor } from "../works/building/digging.js";
import { storedSkill } from "./dice-text.js";
import { Opposition, type OppositionView } from "./opposition.js";
import { headingOf, hintOf } from "./request-text.js";
import { RollForm, type RollOption, type RollView } from "./roll-form.js";

const CHAPTERS = { call: "tests", contest: "sitrep", grenade: "hazards", trap: "hazards" };

/**
 * Lists the requests that this user can answer, on every scene. A call for tests leaves out builders who cannot test,
 * such as when the site has lost its tools or the builder's hours are spent.
 */
const wanted = (): MyRequest[] =>
  game.scenes.contents
    .flatMap(myRequests)
    .map((request) =>
      request.kind === "call"
        ? { ...request, tokens: request.tokens.filter((token) => !whyNotNow(request.work, characterOfToken(token))) }
        : request,
    )
    .filter(({ tokens, kind }) => tokens.length > 0 || kind === "contest");

function optionsFor(request: MyRequest, token: TokenDocument, comrade: boolean): RollOption[] {
  const { actor } = token;
  const character = characterOfToken(token);
  switch (request.kind) {
    case "call":
      return testsFor(knownWork(request.scene, request.work.id) ?? request.work, character, comrade);
    case "trap":
      return [
        {
          ...system.skill(actor, "awareness", token),
          modifiers: [{ label: t("Modifier.trap"), value: TRAP_MODIFIER }],
        },
      ];
    case "grenade":
      return (["dodge", "parry"] as const)
        .map((skill) => ({ ...system.skill(actor, skill, token), modifiers: [] }))
        .sort((a, b) => (b.total ?? -1000) - (a.total ?? -1000));
    case "contest":
      return system.contestSkills(actor, token).map((skill) => ({ ...skill, modifiers: [] }));
  }
}

/** Tells the GM which player is being asked for a roll, so that the GM does not make that roll by mistake. */
function askedText({ kind }: MyRequest, { actor }: TokenDocument): string | false {
  const player = game.users.find((user) => user.active && !user.isGM && owns(user, actor));
  return game.user.isGM && kind !== "trap" && !!player && t("Request.asked", { player: player.name });
}

function mayCancel(request: MyRequest): boolean {
  if (game.user.isGM || request.kind !== "contest") return game.user.isGM;
  const { answers, who } = request.contest;
  return answers.length === 0 && !!ownToken(request.scene, who.token ?? "");
}

interface RequestSection extends Partial<OppositionView> {
  id: string;
  heading: string;
  hint: string;
  rows: {
    name: string;
    comrade: { token: string; label: string; on: boolean } | false;
    asked: string | false;
    form: RollView;
  }[];
  rollAll: string | false;
  mayCancel: boolean;
  mayDecline: boolean;
}

interface RollsView {
  requests: RequestSection[];
  chapter: string;
}

/**
 * This window shows every roll that is requested of this user, on any scene. The window is built from stored requests,
 * so it survives a reload.
 */
export class RollsWindow extends Panel<RollsView> {
  readonly #forms = new Map<string, RollForm>();
  readonly #comrades = new Map<string, boolean>();
  readonly #opposition = new Opposition();

  constructor() {
    super({
      key: "rolls",
      template: template("rolls"),
      icon: "dice",
      position: { width: 400, top: 60, left: 110 },
      dependsOn: ["selection", "occupants", "sheets"],
    });
  }

  override get title(): string {
    return t("Request.title");
  }

  #requireRequest(id: string): MyRequest {
    return wanted().find((request) => request.id === id) ?? refuse("no-request");
  }

  /** Lists the tokens that roll for a request. Only one of a contest's opponents rolls. */
  #listRollers(request: MyRequest): TokenDocument[] {
    if (request.kind !== "contest") return request.tokens;
    return this.#opposition.rollers(request, (token) => this.#getForm(request, token).option.total);
  }

  #hasComradeHelp({ scene, kind }: MyRequest, token: TokenDocument): boolean {
    return kind === "call" && (this.#comrades.get(idOf(token)) ?? hasComrade(scene, characterOfToken(token)));
  }

  #getForm(request: MyRequest, token: TokenDocument): RollForm {
    const key = `${request.id}-${idOf(token)}`;
    let form = this.#forms.get(key);
    if (!form) {
      const lastSkill = readFlag(token, "lastSkill");
      form = new RollForm(characterOfToken(token), () =>
        optionsFor(request, token, this.#hasComradeHelp(request, token)),
      );
      if (request.kind === "contest" && typeof lastSkill === "string") form.skill = lastSkill;
      this.#forms.set(key, form);
    }
    return form;
  }

  async #answer(key: string, throughSystem?: boolean): Promise<boolean> {
    const [id = "", tokenId] = key.split("-");
    const request = this.#requireRequest(id);
    const token = request.tokens.find((other) => other.id === tokenId) ?? refuse("no-request");
    const form = this.#getForm(request, token);
    if (request.kind === "call")
      return dig(request.work, form, { throughSystem, comrade: this.#hasComradeHelp(request, token) });
    const { option } = form;
    if (!canAnswer(request.scene, id, token)) refuse("out-of-reach");
    const contested = request.kind === "contest";
    if (contested && request.contest.answers.some(({ check }) => check.dice !== system.dice())) refuse("other-dice");
    const occasion = { title: headingOf(request, ANY_PLAYER), audience: request.audience, contested };
    const check = await form.roll(occasion, { throughSystem });
    if (!check) return false;
    await order(request.scene, "answerRequest", {
      request: id,
      token: idOf(token),
      skill: storedSkill(option),
      check,
    });
    if (contested && readFlag(token, "lastSkill") !== option.id) await writeFlags(token, { lastSkill: option.id });
    return true;
  }

  protected override readonly fields: Fields = {
    roll: (text, name) => {
      const [key = "", part = ""] = name.split(":");
      return this.#forms.get(key)?.edit(part, text);
    },
    comrade: (text, token) => this.#comrades.set(token, !!text),
    opponent: (text, name) => {
      const [id = "", token = ""] = name.split(":");
      const request = this.#requireRequest(id);
      return request.kind === "contest" && this.#opposition.tick(request, token, !!text);
    },
    champion: (token, id) => {
      this.#opposition.choose(id, token);
    },
  };

  protected override readonly actions: Actions = {
    roll: (key) => this.#answer(key),
    rollThroughSystem: (key) => this.#answer(key, true),
    // The rolls are made one at a time, because each answer may make the next one unnecessary.
    rollAll: async (id) => {
      for (const token of this.#listRollers(this.#requireRequest(id))) {
        const stillWanted = wanted().some((request) => request.id === id && request.tokens.includes(token));
        const canRoll = stillWanted && canAnswer(this.#requireRequest(id).scene, id, token);
        if (canRoll && !(await this.#answer(`${id}-${idOf(token)}`))) return;
      }
    },
    unopposed: (id) => order(this.#requireRequest(id).scene, "setOpponents", { request: id, opponents: [] }),
    withdraw: (id) => order(this.#requireRequest(id).scene, "cancelRequest", { request: id }),
    decline: (id) => {
      const { scene, tokens } = this.#requireRequest(id);
      return order(scene, "keepReaction", { request: id, tokens: tokens.map(idOf) });
    },
  };

  protected override view(): RollsView | null {
    const requests = wanted().map((request): RequestSection => {
      const { id, kind } = request;
      const tokens = this.#listRollers(request);
      return {
        id,
        heading: headingOf(request),
        hint: hintOf(request),
        rows: tokens.map((token) => ({
          name: nameOf(token),
          comrade: kind === "call" && {
            token: idOf(token),
            label: comradeLabel(),
            on: this.#hasComradeHelp(request, token),
          },
          asked: askedText(request, token),
          form: this.#getForm(request, token).view(`${id}-${idOf(token)}`, kind === "contest"),
        })),
        ...(request.kind === "contest" && this.#opposition.view(request, tokens)),
        rollAll: tokens.length > 1 && t(kind === "contest" ? "Request.rollBoth" : "Request.rollAll"),
        mayCancel: mayCancel(request),
        mayDecline: kind === "grenade" && !game.user.isGM,
      };
    });
    const [first] = wanted();
    return first ? { requests, chapter: CHAPTERS[first.kind] } : null;
  }
}
