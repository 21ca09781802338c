export const memory = () => {};
