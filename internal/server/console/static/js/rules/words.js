// What the console calls the values of rules.

export const operators = {
  best: "Counts if it is better",
  latest: "Replaces the last",
  first: "Counts only the first time",
  sum: "Adds to the total",
  decay: "Adds, then fades",
};

export const orders = { desc: "Higher is better", asc: "Lower is better" };
export const types = { integer: "Whole numbers", decimal: "Exact decimals", float: "Floating point" };
export const formats = { number: "A number", time: "A time, from seconds" };
export const rankStyles = { ordinal: "1 2 3 4", competition: "1 2 2 4", dense: "1 2 2 3" };
