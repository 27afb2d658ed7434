// Writes what `kim1 licences` prints. With `--check` it only says whether that is up to date.

import { readFileSync, writeFileSync } from "node:fs";
import { notices } from "./notices.ts";
import { crates, ROOT } from "./sources.ts";

const FILE = `${ROOT}/crates/cli/src/commands/notices.txt`;
const TARGETS = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "x86_64-pc-windows-gnu", "aarch64-apple-darwin"];

const text = `${notices(crates("kim1", TARGETS), [])}
==== The page that \`kim1 web\` writes

It has the notices of its own libraries, under Files.
`;

if (!process.argv.includes("--check")) {
  writeFileSync(FILE, text);
} else if (readFileSync(FILE, "utf8") !== text) {
  console.error("The libraries have changed: run `npm run notices` in crates/web");
  process.exitCode = 1;
}
