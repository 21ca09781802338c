/** Made up, and like none that Dig In ships: a foxhole's art, a house's skill, and a firing step on an enclosure. */
export const SANGAR = {
  name: "Sangar",
  form: "enclosure",
  art: "holes",
  dos: 3,
  hours: 5,
  capacity: 2,
  cover: 14,
  tests: { technomat: 10 },
  repeatable: false,
  bareHands: null,
  addons: { "firing-step": 2, concealment: 1 },
};
