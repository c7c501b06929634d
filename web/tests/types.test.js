// src/api/types.ts is made from the server's OpenAPI description. UPDATE=1 writes it anew.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { serve } from "./harness.js";

const FILE = new URL("../src/api/types.ts", import.meta.url);
const USED = ["Adopted", "Claimed", "Egg", "Keeper", "Pet", "Problem", "Settings"];
const HEADING = "// Made from /openapi.json by tests/types.test.js. Don't edit it by hand.\n";

function typeOf(schema) {
  if (schema.enum) return schema.enum.map((word) => JSON.stringify(word)).join(" | ");
  return schema.type === "integer" ? "number" : schema.type;
}

function declare(name, { properties, required }) {
  const lines = Object.entries(properties).map(
    ([key, schema]) => `  ${key}${required.includes(key) ? "" : "?"}: ${typeOf(schema)};\n`,
  );
  return `\nexport interface ${name} {\n${lines.join("")}}\n`;
}

test("the pages' types are the server's", async (t) => {
  const { schemas } = (await (await serve(t)).get("/openapi.json")).components;
  const types = HEADING + USED.map((name) => declare(name, schemas[name])).join("");
  if (process.env.UPDATE) writeFileSync(FILE, types);
  assert.equal(readFileSync(FILE, "utf8"), types);
});
