/** Bundles the page into build/bundle. Every file in assets/ has its content's hash in its name. */

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { OLDEST } from "../src/runtime/browsers.js";
import { wheelListing } from "./wheels.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const OUT = "../build/bundle";
const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/**
 * @param {string[]} entryPoints
 * @param {import("esbuild").BuildOptions} options
 * @returns {Promise<Record<string, {script: string, style?: string}>>} file names, by entry name
 */
async function bundle(entryPoints, options) {
  const { metafile } = await build({
    entryPoints,
    absWorkingDir: process.cwd(),
    outdir: `${OUT}/assets`,
    entryNames: "[name]-[hash]",
    bundle: true,
    minify: true,
    format: "esm",
    // Newer syntax, in scripts and styles alike, is rewritten for these.
    target: Object.entries(OLDEST).map(([browser, version]) => browser.toLowerCase() + version),
    preserveSymlinks: true,
    loader: { ".woff2": "file", ".svg": "file" },
    external: ["node:*", "ws"],
    ...options,
    metafile: true,
  }).catch(() => process.exit(1)); // esbuild has printed the cause
  return Object.fromEntries(
    Object.entries(metafile.outputs)
      .filter(([, { entryPoint }]) => entryPoints.includes(entryPoint ?? ""))
      .map(([path, { entryPoint = "", cssBundle }]) => [
        basename(entryPoint, ".js"),
        { script: basename(path), style: cssBundle && basename(cssBundle) },
      ]),
  );
}

const workerEntries = readdirSync("src").filter((name) => name.endsWith("worker.js"));
const workers = await bundle(
  workerEntries.map((name) => `src/${name}`),
  { define: { RUNTIME: readFileSync("../build/runtime.json", "utf8") } },
);
const { main } = await bundle(["src/main.js"], {
  splitting: true,
  jsx: "automatic",
  jsxImportSource: "preact",
  define: { WORKERS: JSON.stringify(workers) },
});
const { guard } = await bundle(["src/runtime/guard.js"], { format: "iife", target: "es2015" });
await bundle(["src/offline/service-worker.js"], { outdir: OUT, entryNames: "[name]" });

const head = [
  `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />`,
  `<link rel="icon" href="icon-64.png" />`,
  `<link rel="apple-touch-icon" href="icon-180.png" />`,
  `<link rel="license" href="licences.txt" />`,
  `<link rel="manifest" href="manifest.json" />`,
  `<link rel="stylesheet" href="assets/${main.style}" />`,
  `<script defer src="assets/${guard.script}"></script>`,
  `<script type="application/json" id="wheels">${wheelListing()}</script>`,
  `<script type="module" src="assets/${main.script}"></script>`,
].join("\n    ");
writeFileSync(
  `${OUT}/index.html`,
  readFileSync("index.html", "utf8").replace("<!-- head -->", head),
);
