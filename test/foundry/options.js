// `npm run test:foundry` reads its address from the command line, and its users from the environment.
import { Stop } from "../../scripts/package/files.js";

const USAGE = "Give the address of your own Foundry: npm run test:foundry -- <address>";

/** Returns the address without a page such as `/game`, which comes along when it is copied from the browser. */
function addressFrom(typed) {
  const url = /^https?:\/\//i.test(typed) && URL.canParse(typed) && new URL(typed);
  if (!url) throw new Stop(`The address must begin with http:// or https://, as in your browser.\n${USAGE}`);
  if (url.username || url.password) throw new Stop("Leave the name and the password out of the address.");
  return url.origin + url.pathname.replace(/(\/(game|join|setup|auth))?\/*$/, "");
}

export function optionsFrom(args, environment) {
  if (args.length !== 1) throw new Stop(USAGE);
  const address = addressFrom(args[0].trim());
  const userFrom = (variable) => ({
    variable,
    name: environment[variable]?.trim(),
    password: environment[`${variable}_PASSWORD`] ?? "",
  });
  const gm = userFrom("DIG_IN_GM");
  const player = userFrom("DIG_IN_PLAYER");
  gm.name ||= "Gamemaster";
  if (!player.name) throw new Stop("Set DIG_IN_PLAYER to the name of a player in your world.");
  return { address, gm, player };
}
