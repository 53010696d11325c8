import { h } from "../lib/dom.js";

/**
 * Sets the `code` in a description apart. The rest stays text.
 * @param {string} text
 */
export function prose(text) {
  return text.split("`").map((part, index) => (index % 2 === 1 ? h("code", {}, part) : part));
}

/**
 * Draws the schemas of an OpenAPI description as lists of fields.
 * @param {OpenAPI} api
 */
export function schemaReader(api) {
  /**
   * Follows a reference. What stands beside it, such as a description, wins.
   * @template {{$ref?: string}} T
   * @param {T} node
   * @returns {T}
   */
  function resolve(node) {
    const target = node.$ref
      ?.split("/")
      .slice(1)
      .reduce((/** @type {any} */ parent, key) => parent?.[key], api);
    return { ...target, ...node };
  }

  /** @type {(given: Schema) => string} */
  function typeName(given) {
    const schema = resolve(given);
    const variants = schema.oneOf ?? schema.anyOf;
    if (variants) return variants.map(typeName).join(" or ");
    if (schema.items) return `list of ${typeName(schema.items)}`;
    if (typeof schema.additionalProperties === "object" && !schema.properties)
      return `map of ${typeName(schema.additionalProperties)}`;
    return schema.format === "date-time" ? "instant" : [schema.type ?? "any"].flat().join(" or ");
  }

  /** @type {(given: Schema) => Schema | undefined} the object that a schema is, or is a list of */
  function objectIn(given) {
    const schema = resolve(given);
    if (schema.items) return objectIn(schema.items);
    if (schema.anyOf) return schema.anyOf.map(objectIn).find(Boolean);
    return schema.properties && schema;
  }

  /** @type {(name: string, given: Schema, notes: (string | false | undefined)[], description?: string) => HTMLElement} */
  function item(name, given, notes, description) {
    const schema = resolve(given);
    const about = description ?? schema.description;
    const values = schema.enum ?? (schema.items && resolve(schema.items).enum);
    const limits = [
      values && `One of ${values.map((value) => `\`${value}\``).join(", ")}.`,
      schema.minimum !== undefined && `At least ${schema.minimum}.`,
      schema.maximum !== undefined && `At most ${schema.maximum}.`,
      schema.default !== undefined && `Default \`${schema.default}\`.`,
    ];
    return h(
      "div",
      {},
      h("dt", {}, h("code", {}, name), h("small", {}, [typeName(schema), ...notes].filter(Boolean).join(" · "))),
      h("dd", {}, prose([about, ...limits].filter(Boolean).join(" ")), folded("Fields", schema)),
    );
  }

  /** @type {(given: Schema) => Child} */
  function fields(given) {
    const { properties, required = [] } = objectIn(given) ?? {};
    const items = Object.entries(properties ?? {})
      .sort(([a], [b]) => Number(required.includes(b)) - Number(required.includes(a)))
      .map(([name, schema]) => item(name, schema, [required.includes(name) && "required"]));
    return properties && h("dl", { class: "schema" }, items);
  }

  /**
   * Fields that are drawn when they are asked for, since a schema may contain itself.
   * @type {(label: Child, schema: Schema) => Child}
   */
  function folded(label, schema) {
    if (!objectIn(schema)) return undefined;
    const details = h("details", {}, h("summary", {}, label));
    details.addEventListener("toggle", () => details.append(h("div", {}, fields(schema))), { once: true });
    return details;
  }

  /** @param {Payload} payload */
  function contentOf(payload) {
    const { description = "", content = {} } = resolve(payload);
    const [mediaType, { schema = {} } = {}] = Object.entries(content)[0] ?? [];
    return { description, mediaType, schema };
  }

  return {
    resolve,
    /** @param {Parameter[]} list */
    parameters: (list) =>
      h(
        "dl",
        { class: "schema" },
        list.map((each) =>
          item(each.name, each.schema ?? {}, [each.in, each.required && "required"], each.description),
        ),
      ),
    /** @type {(title: string, payload: Payload) => Child} */
    payload(title, payload) {
      const { description, mediaType, schema } = contentOf(payload);
      return [h("h3", {}, title, h("small", {}, mediaType)), fields(schema) ?? h("p", {}, prose(description))];
    },
    /** @type {(replies: [status: string, reply: Payload][]) => Child} */
    errors(replies) {
      if (replies.length === 0) return undefined;
      const { mediaType, schema } = contentOf(replies[0][1]); // they all have one shape
      const items = replies.map(([status, reply]) =>
        h("div", {}, h("dt", {}, h("code", {}, status)), h("dd", {}, prose(contentOf(reply).description))),
      );
      return [
        h("h3", {}, "Errors", h("small", {}, mediaType)),
        h("dl", { class: "schema" }, items),
        folded("Fields of an error", schema),
      ];
    },
  };
}
