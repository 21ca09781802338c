// A page to sign in at, for `npm run test:foundry`. Users are picked from a list on v13, and typed on late v14.
import { h } from "./dom.js";

const { users, generation } = await (await fetch("/world")).json();

const user =
  generation >= 14
    ? h("input", { type: "text", name: "username" })
    : h(
        "select",
        { name: "userid" },
        users.map(({ name }) => h("option", {}, name)),
      );
const password = h("input", { type: "password", name: "password" });

async function join(event) {
  event.preventDefault();
  const body = JSON.stringify({ name: user.value, password: password.value });
  const { id } = await (await fetch("/join", { method: "POST", body })).json();
  if (id) location.assign(`/game?user=${id}`);
  else document.body.append(h("p", { class: "notification error" }, "The user or the password is wrong."));
}

document.body.append(h("form", { onsubmit: join }, user, password, h("button", { name: "join" }, "Join")));
