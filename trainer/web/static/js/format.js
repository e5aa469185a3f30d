// Numbers and words as players read them.

export const signed = (value, digits = 2) => {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : (value < 0 ? "−" : "+") + size;
};
export const percent = (chance, digits = 0) => `${(100 * chance).toFixed(digits)}%`;
/** Only what is certain shows as 100%, and only what never happens as 0%. */
export function chance(share, digits = 0) {
  if (share <= 0 || share >= 1) return percent(share, digits);
  const shown = [digits, 1].map((places) => percent(share, places)).find((text) => parseFloat(text) % 100);
  return shown ?? (share < 0.5 ? "<0.1%" : ">99.9%");
}
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
/** Among several games, a hand names its own. */
export const handName = ({ name }, number) => (name ? `${name}, hand ${number}` : `Hand ${number}`);
export const longDate = (day) => new Date(`${day}T12:00`).toLocaleDateString("en", { dateStyle: "full" });
export const mediumDate = (day) => new Date(`${day}T12:00`).toLocaleDateString("en", { dateStyle: "medium" });
export const shortDate = (day) => new Date(`${day}T12:00`).toLocaleDateString("en", { month: "short", day: "numeric" });
