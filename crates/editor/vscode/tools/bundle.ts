// Makes out/extension.js, and out/NOTICES.txt with the licence of everything in it.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const { metafile } = buildSync({
  entryPoints: ["src/extension.ts"],
  outfile: "out/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  external: ["vscode"],
  metafile: true,
});

function notice(folder: string): string {
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|thirdpartynotices)/i.test(file));
  if (files.length === 0) throw new Error(`${folder} has no licence`);
  const texts = files.map((file) => readFileSync(`${folder}/${file}`, "utf8").trim());
  return `==== ${folder.split("node_modules/").at(-1)}\n\n${texts.join("\n\n")}\n`;
}

const libraries = Object.keys(metafile.inputs).flatMap(
  (path) => path.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
);
const own = `==== kim1, under this licence or Apache-2.0 as you choose\n\n${readFileSync("../../../LICENSE-MIT", "utf8")}`;
writeFileSync("out/NOTICES.txt", [own, ...[...new Set(libraries)].sort().map(notice)].join("\n"));
