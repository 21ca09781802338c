import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { optionsFrom } from "../foundry/options.js";

const PLAYER = { DIG_IN_PLAYER: " Alice " };

test.each([
  ["https://vtt.example/game", "https://vtt.example"],
  [" HTTP://vtt.example:30000/ ", "http://vtt.example:30000"],
  ["https://vtt.example/foundry/join?x=1", "https://vtt.example/foundry"],
])("the address %j is read as %s", (typed, address) => {
  expect(optionsFrom([typed], PLAYER)).toMatchObject({
    address,
    gm: { name: "Gamemaster" },
    player: { name: "Alice" },
  });
});

test.each([
  [[], PLAYER, /Give the address/],
  [["vtt.example:30000"], PLAYER, /must begin with http/],
  [["https://me:pw@vtt.example"], PLAYER, /Leave the name and the password out/],
  [["https://vtt.example"], {}, /Set DIG_IN_PLAYER/],
])("%j with %j is refused", (args, environment, message) => {
  expect(() => optionsFrom(args, environment)).toThrow(message);
});

test.each(["README.md", "dist/NOTICE.md"])(
  "%s has the notice of the Lancer Third Party License, and Valkyrion's link",
  (file) => {
    const text = readFileSync(file, "utf8");
    expect(text).toContain(
      "Dig In is not an official Lancer product; it is a third party work, and is not affiliated with Massif Press. Dig In is published via the Lancer Third Party License.",
    );
    expect(text).toContain("Lancer is copyright Massif Press");
    expect(text).toContain("https://valkyrion.itch.io/prototype-pattern-groups");
  },
);
