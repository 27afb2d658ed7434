// The notices that must go with a build.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { type Crate, ROOT } from "./sources.ts";

/** `packages` are the folders of the JavaScript libraries. A text that several share comes once. */
export function notices(linked: Crate[], packages: string[]): string {
  const owners = new Map<string, Set<string>>();
  const add = (owner: string, text: string): void => {
    const plain = text
      .replace(/\r/g, "")
      .replace(/^[ \t]+/gm, "")
      .trim();
    owners.set(plain, (owners.get(plain) ?? new Set<string>()).add(owner));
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
  for (const { name, licence, authors, folder } of linked.filter((crate) => !crate.isOurs)) {
    const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((file) => /^(licen[cs]e|copying|copyright|notice)/i.test(file) && statSync(`${folder}/${file}`).isFile())
      .sort();
    // Where a crate gives a choice we take MIT, whose text is the shortest.
    const mit = licence.includes("AND") ? [] : files.filter((file) => /mit/i.test(file));
    for (const file of mit.length > 0 ? mit : files) addFile(name, `${folder}/${file}`);
    if (files.length === 0 || licence.includes("MPL")) {
      const by = authors.length > 0 ? `, by ${authors.join(", ").replace(/ <.*?>/g, "")}` : "";
      add(name, `${licence}${by}. The source is published as a crate of that name.`);
    }
  }
  return [...owners].map(([text, names]) => `==== ${[...names].join(", ")}\n\n${text}\n`).join("\n");
}
