import { h } from "./dom.js";

const form = document.querySelector("#world");

function show({ users, systems, grids, system, generation, grid }) {
  const seat = ({ _id, name }) => h("button", { name: "user", value: _id }, name);
  document.querySelector("#users").replaceChildren(...users.map(seat));
  const offer = (name, values, chosen, label = String) => {
    form.elements[name].replaceChildren(...values.map((value) => new Option(label(value), value)));
    form.elements[name].value = chosen;
  };
  const key = (id, variant) => (variant ? `${id} / ${variant}` : id);
  const doubles = systems.flatMap(({ id, variants = [null] }) => variants.map((variant) => key(id, variant)));
  offer("system", doubles, key(system.id, system.variant));
  offer("generation", [13, 14], generation, (number) => `v${number}`);
  offer("grid", grids, grid);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const chosen = Object.fromEntries(new FormData(form));
  const [system, variant] = chosen.system.split(" / ");
  const body = JSON.stringify({ system, variant, grid: chosen.grid, generation: Number(chosen.generation) });
  show(await (await fetch("/world", { method: "POST", body })).json());
  form.querySelector("[role=status]").textContent = "The new world is ready. Reload any tabs that are open.";
});

show(await (await fetch("/world")).json());
