// Builds docs/kim1.html. With `--check` it only says whether that is up to date.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { encode } from "../page/base85.ts";
import { notices } from "./notices.ts";
import { crates, digest, PAGE, ROOT, TARGET, WEB } from "./sources.ts";

const OUT = `${ROOT}/target/page`;

/** What the module's functions take and return. It is kept, so that checking types needs no build. */
const TYPES = `${WEB}/page/kim1_web.d.ts`;

function buildModule(): Buffer {
  // Panic messages name their source files. Later prefixes win.
  const registries = new Set(crates().flatMap(({ folder, isOurs }) => (isOurs ? [] : [dirname(folder)])));
  const prefixes = [`${homedir()}=~`, `${ROOT}=kim1`, ...[...registries].map((folder) => `${folder}=crates`)];
  const CARGO_ENCODED_RUSTFLAGS = prefixes.map((prefix) => `--remap-path-prefix=${prefix}`).join("\x1f");
  const cargo = (words: string[], env: NodeJS.ProcessEnv): void => {
    execFileSync("cargo", words, { cwd: ROOT, env, stdio: "inherit" });
  };
  const profile = process.argv.includes("--quick") ? "web-quick" : "web";
  const build = ["build", "--locked", "--package=kim1-web", `--target=${TARGET}`, `--profile=${profile}`];
  cargo([...build, `--target-dir=${OUT}`], { ...process.env, CARGO_ENCODED_RUSTFLAGS });
  const bind = [
    "run",
    "--quiet",
    "--locked",
    `--manifest-path=${WEB}/.bind/Cargo.toml`,
    `--target-dir=${ROOT}/target/bind`,
  ];
  cargo([...bind, `${OUT}/${TARGET}/${profile}/kim1_web.wasm`, OUT], process.env);
  const types = readFileSync(`${OUT}/kim1_web.d.ts`, "utf8");
  // The module's raw exports are of no use to the page, and their names change with each build.
  writeFileSync(TYPES, types.replace(/(export interface InitOutput \{)[^}]*/, "$1"));
  return readFileSync(`${OUT}/kim1_web_bg.wasm`);
}

/** With the folders of the packages that it takes in. */
function bundle(entry: string): [string, string[]] {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [`${WEB}/page/${entry}`],
    absWorkingDir: WEB,
    alias: { "#module": `${OUT}/kim1_web.js` },
    target: ["chrome111", "firefox121", "safari16.5"],
    bundle: true,
    minify: true,
    legalComments: "none",
    metafile: true,
    write: false,
  });
  const packages = Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  return [outputFiles[0]?.text.trim() ?? "", [...new Set(packages)].sort()];
}

function build(): void {
  const hash = (script: string): string => `'sha256-${createHash("sha256").update(script).digest("base64")}'`;
  // Browsers unpack only gzip by themselves, and the module would be a third larger in that.
  const xz = ["--check=crc32", "--lzma2=preset=9e,dict=4MiB,pb=0"];
  const module = encode(execFileSync("xz", xz, { input: buildModule(), maxBuffer: 1 << 28 }));
  const [[script, packages], [loader], [style]] = [bundle("main.ts"), bundle("loader.ts"), bundle("styles/all.css")];
  const policy = [
    "default-src 'none'",
    `script-src ${hash(loader)} ${hash(script)} 'wasm-unsafe-eval'`,
    // CodeMirror writes a style sheet of its own.
    "style-src 'unsafe-inline'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");
  const escaped = notices(crates(), packages).replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const stamp = process.argv.includes("--quick") ? "quick" : digest();
  const parts: Record<string, string> = {
    policy,
    digest: stamp,
    style,
    notices: escaped,
    module,
    main: encode(gzipSync(script, { level: 9 })),
    loader,
  };
  const template = readFileSync(`${WEB}/page/page.html`, "utf8");
  const page = template.replace(/(?:\/\*)?\{\{(\w+)\}\}(?:\*\/)?/g, (_, name: string) => parts[name] ?? "");
  writeFileSync(PAGE, page);
  console.log(`docs/kim1.html has ${Buffer.byteLength(page)} bytes`);
}

if (!process.argv.includes("--check")) {
  build();
} else if (!readFileSync(PAGE, "utf8").includes(`content="${digest()}"`)) {
  console.error("docs/kim1.html is older than its sources: run crates/web/build");
  process.exitCode = 1;
}
