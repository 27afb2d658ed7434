// What the page is made of, and a digest of that.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";

export const WEB = resolve(".");
export const ROOT = resolve("../..");
export const PAGE = `${ROOT}/docs/kim1.html`;
export const TARGET = "wasm32-unknown-unknown";

export interface Crate {
  name: string;
  version: string;
  licence: string;
  authors: string[];
  folder: string;
  isOurs: boolean;
}

/** As `cargo metadata` gives it. */
interface Package {
  name: string;
  version: string;
  license: string;
  authors: string[];
  manifest_path: string;
  source: unknown;
}

function output(program: string, ...words: string[]): string {
  return execFileSync(program, words, { cwd: ROOT, encoding: "utf8", maxBuffer: 1 << 28 });
}

/** Those that are linked into one of our packages, on any of these targets. */
export function crates(ours = "kim1-web", targets = [TARGET]): Crate[] {
  const each = (option: string): string[] => targets.map((target) => `${option}=${target}`);
  const tree = ["tree", "--locked", `--package=${ours}`, "--edges=normal,no-proc-macro", "--prefix=none"];
  const linked = new Set(output("cargo", ...tree, ...each("--target")).match(/^\S+ v\S+/gm));
  const metadata = output("cargo", "metadata", "--locked", "--format-version=1", ...each("--filter-platform"));
  const packages: Package[] = JSON.parse(metadata).packages;
  return packages
    .filter(({ name, version }) => linked.has(`${name} v${version}`))
    .map(({ name, version, license, authors, manifest_path, source }) => ({
      name,
      version,
      licence: license,
      authors,
      folder: dirname(manifest_path),
      isOurs: source === null,
    }));
}

/** The files in a crate's folder that can go into the page. */
function shipped(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const isRusts = entry.name === "examples" && folder !== `${ROOT}/programs`;
    if (isRusts || /^(tests|benches|node_modules|target|\.DS_Store)$/.test(entry.name)) return [];
    return entry.isDirectory() ? shipped(`${folder}/${entry.name}`) : [`${folder}/${entry.name}`];
  });
}

/** It covers every file that goes into the page, and the versions of the libraries. */
export function digest(): string {
  const [all, hash] = [crates(), createHash("sha256")];
  for (const path of all.flatMap(({ isOurs, folder }) => (isOurs ? shipped(folder) : [])).sort()) {
    hash.update(`${relative(ROOT, path)}\0`).update(readFileSync(path));
  }
  const profile = readFileSync(`${ROOT}/Cargo.toml`, "utf8").match(/^\[profile\.(web|release)[\].](.+\n)+/gm);
  return hash.update(JSON.stringify([profile, all.map(({ name, version }) => [name, version])])).digest("hex");
}
