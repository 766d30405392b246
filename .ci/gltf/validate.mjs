// Holds each file named to Khronos's glTF validator. A warning fails too.
import { readFile } from "node:fs/promises";
import validator from "gltf-validator";

const files = process.argv.slice(2);
if (files.length === 0) throw new Error("usage: validate.mjs FILE...");

const checks = files.map(async (file) => {
  const { issues } = await validator.validateBytes(new Uint8Array(await readFile(file)));
  console.log(`${file}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
  if (issues.numErrors + issues.numWarnings > 0) {
    console.error(issues.messages.slice(0, 20));
    process.exitCode = 1;
  }
});
await Promise.all(checks);
