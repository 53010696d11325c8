// laurel.js is the TypeScript client in one file, so it has the same types.
export * from "../../clients/typescript/src/index.js";
