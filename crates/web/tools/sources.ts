// What the page is made of: a digest of that, and the notices that must go with it.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";

export const WEB = resolve(".");
export const ROOT = resolve("../..");
export const PAGE = `${ROOT}/docs/kim1.html`;
export const TARGET = "wasm32-unknown-unknown";

export interface Crate {
  name: string;
  version: string;
  licence: string;
  folder: string;
  isOurs: boolean;
}

function output(program: string, ...words: string[]): string {
  return execFileSync(program, words, { cwd: ROOT, encoding: "utf8", maxBuffer: 1 << 28 });
}

/** Those that are linked into the module. */
export function crates(): Crate[] {
  const tree = [
    "tree",
    "--locked",
    "--package=kim1-web",
    `--target=${TARGET}`,
    "--edges=normal,no-proc-macro",
    "--prefix=none",
  ];
  const linked = new Set(output("cargo", ...tree).match(/^\S+ v\S+/gm));
  const metadata = output("cargo", "metadata", "--locked", "--format-version=1", `--filter-platform=${TARGET}`);
  const packages: { name: string; version: string; license: string; manifest_path: string; source: unknown }[] =
    JSON.parse(metadata).packages;
  return packages
    .filter(({ name, version }) => linked.has(`${name} v${version}`))
    .map(({ name, version, license, manifest_path, source }) => ({
      name,
      version,
      licence: license,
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

/** `packages` are the folders of the JavaScript libraries. A text that several share comes once. */
export function notices(packages: string[]): string {
  const owners = new Map<string, string[]>();
  const add = (owner: string, text: string): void => {
    const plain = text
      .replace(/\r/g, "")
      .replace(/^[ \t]+/gm, "")
      .trim();
    owners.set(plain, [...(owners.get(plain) ?? []), owner]);
  };
  const addFile = (owner: string, path: string): void => add(owner, readFileSync(path, "utf8"));
  addFile("kim1, under this licence or Apache-2.0 as you choose", `${ROOT}/LICENSE-MIT`);
  addFile("The DejaVu fonts", `${ROOT}/crates/panel/FONT-LICENSE`);
  addFile("The word lists, from SCOWL", `${ROOT}/programs/SCOWL-COPYRIGHT`);
  add("Rust's standard library", "MIT OR Apache-2.0. Copyright (c) The Rust Project Contributors");
  for (const folder of packages) {
    const { name, license, main } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    // A package with no file for its licence has its notices at the top of its code.
    const heading = (): string => readFileSync(`${folder}/${main}`, "utf8").match(/^\/\*![\s\S]*?\*\//)?.[0] ?? "";
    if (existsSync(`${folder}/LICENSE`)) addFile(name, `${folder}/LICENSE`);
    else add(name, `${license}\n${heading()}`);
  }
  for (const { name, version, licence, folder } of crates().filter((crate) => !crate.isOurs)) {
    const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((file) => /^(licen[cs]e|copying|copyright|notice)/i.test(file) && statSync(`${folder}/${file}`).isFile())
      .sort();
    // Where a crate gives a choice we take MIT, whose text is the shortest.
    const mit = licence.includes("AND") ? [] : files.filter((file) => /mit/i.test(file));
    const owner = `${name} ${version}`;
    for (const file of mit.length > 0 ? mit : files) addFile(owner, `${folder}/${file}`);
    if (files.length === 0 || licence.includes("MPL"))
      add(owner, `${licence}. The source is published as a crate of that name.`);
  }
  return [...owners].map(([text, names]) => `==== ${names.join(", ")}\n\n${text}\n`).join("\n");
}
