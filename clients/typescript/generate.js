// Reads Laurel's OpenAPI description from standard input, and prints src/schema.ts.
// scripts/generate-types, at the root of the repository, runs it.
import { json } from "node:stream/consumers";
import openapiTS, { astToString } from "openapi-typescript";

/** @type {any} */
const description = await json(process.stdin);
delete description.paths["/embed/{board}"]; // a page for people

/** @type {string[]} */
const routes = [];
for (const [path, methods] of Object.entries(description.paths)) {
  for (const [method, operation] of Object.entries(methods)) {
    routes.push(`  ${operation.operationId}: ["${method.toUpperCase()}", "${path}"],`);
    // The client itself sees to paths, headers and failures.
    operation.parameters = operation.parameters?.filter((/** @type {{in: string}} */ each) => each.in === "query");
    const content = (operation.responses[200] ?? operation.responses[201])?.content;
    operation.responses = content ? { 200: { content } } : { 204: {} };
  }
}

const declarations = await openapiTS(description, { rootTypes: true, rootTypesNoSchemaPrefix: true, silent: true });
const unused = ["paths", "webhooks", "$defs"];
const used = declarations.filter((/** @type {any} */ each) => !unused.includes(each.name?.escapedText));

console.log(`// Generated from the OpenAPI description by scripts/generate-types. Do not edit.

export const routes = {
${routes.join("\n")}
} as const;

${astToString(used).trimEnd()}`);
