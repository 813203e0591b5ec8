// Uses the packaged extension in VS Code, as code-server serves it on loopback to headless Chromium.
//
//   scripts/build-extension
//   node tool/lsp/vscode/test/drive.mjs build/cutidy.vsix [SCREENSHOT.png]
//
// cmake, nvcc, chromium, code-server and the Node.js that it needs must be on PATH.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const [extension, screenshot] = process.argv.slice(2);
const scratch = fs.mkdtempSync(join(tmpdir(), "cutidy-vscode-"));
const project = join(scratch, "blur");
const settingsFile = join(scratch, "data/User/settings.json");
const password = randomUUID();
const environment = { ...process.env, PASSWORD: password, XDG_CONFIG_HOME: scratch, EXTENSIONS_GALLERY: "{}" };
const folders = ["--user-data-dir", join(scratch, "data"), "--extensions-dir", join(scratch, "extensions")];

const pathOf = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

function writeProjectSettings(program) {
  const settings = { "cutidy.path": program, "editor.codeActionsOnSave": { "source.fixAll.cutidy": "explicit" } };
  fs.writeFileSync(join(project, ".vscode/settings.json"), JSON.stringify(settings));
}

function writeSettings() {
  const settings = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": true,
    "editor.minimap.enabled": false,
    "files.autoSave": "off",
    "extensions.ignoreRecommendations": true,
    "telemetry.telemetryLevel": "off",
  };
  fs.mkdirSync(join(settingsFile, ".."), { recursive: true });
  fs.writeFileSync(settingsFile, JSON.stringify(settings));
}

async function addressOf(server) {
  for await (const line of createInterface({ input: server.stdout })) {
    const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line);
    if (address) {
      server.stdout.resume();
      return address[1];
    }
  }
  throw new Error("code-server did not start");
}

async function use(page, address) {
  await page.route(
    (url) => url.origin !== address,
    (route) => route.abort(),
  );
  await page.goto(`${address}/?folder=${project}`);
  await page.locator("input[type=password]").fill(password);
  await page.keyboard.press("Enter");
  await page.getByRole("treeitem", { name: "blur.cu" }).dblclick();

  const dismissComplaint = async () => {
    const complaint = page.locator(".notification-toast", { hasText: "was not found" });
    await complaint.waitFor();
    await page.keyboard.press("Escape");
    await complaint.waitFor({ state: "detached" });
  };
  await dismissComplaint();
  await page.keyboard.press("F1");
  await page.keyboard.type("cutidy: Restart");
  await page.locator(".quick-input-list .monaco-list-row", { hasText: "Restart the server" }).click();
  await dismissComplaint();
  // With no path, the extension runs its own program.
  writeProjectSettings("");

  await page.keyboard.press("Control+Shift+M");
  const problem = (check) => page.locator(".markers-panel .monaco-list-row", { hasText: check });
  await problem("cuda-unchecked-call").waitFor();
  await problem("cuda-unchecked-launch").click();
  await page.locator(".view-line", { hasText: "blur<<<" }).click();
  await page.locator(".lightBulbWidget, .codicon-gutter-lightbulb-auto-fix").first().waitFor();
  await page.keyboard.press("Control+.");
  await page.locator(".action-widget", { hasText: "CUTIDY_CHECK_LAUNCH" }).waitFor();
  if (screenshot) {
    await page.screenshot({ path: screenshot });
  }
  await page.keyboard.press("Enter");
  await problem("cuda-unchecked-launch").waitFor({ state: "detached" });

  // The other finding is fixed on save.
  await page.keyboard.press("Control+S");
  await problem("cuda-unchecked-call").waitFor({ state: "detached" });
  await page.locator(".tab.dirty").waitFor({ state: "detached" });
}

fs.cpSync(join(import.meta.dirname, "../../../../test/lsp/Inputs/blur"), project, { recursive: true });
fs.mkdirSync(join(project, ".vscode"));
writeProjectSettings(join(scratch, "missing"));
execFileSync("cmake", ["-B", "build"], { cwd: project });
writeSettings();
execFileSync("code-server", [...folders, "--install-extension", extension], { env: environment });

const browser = await chromium.launch({
  executablePath: pathOf("chromium"),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
const offline = ["--disable-telemetry", "--disable-update-check", "--disable-proxy", "--disable-workspace-trust"];
const server = spawn("code-server", [...folders, ...offline, "--bind-addr", "127.0.0.1:0"], {
  env: environment,
  stdio: ["ignore", "pipe", "inherit"],
  detached: true,
});
const page = await browser.newPage({ viewport: { width: 1100, height: 640 }, serviceWorkers: "block" });
page.setDefaultTimeout(60_000);
try {
  await use(page, await addressOf(server));
} catch (error) {
  await page.screenshot({ path: join(scratch, "failure.png") });
  throw new Error(`see ${scratch}/failure.png`, { cause: error });
} finally {
  await browser.close();
  process.kill(-server.pid);
  await once(server, "exit");
}

const fixed = fs.readFileSync(join(project, "blur.cu"), "utf8");
assert.match(fixed, /CUTIDY_CHECK\(cudaMemset.*\n.*<<<.*\n *CUTIDY_CHECK_LAUNCH\(\);/);
execFileSync("cmake", ["--build", "build"], { cwd: project });
fs.rmSync(scratch, { recursive: true });
process.stdout.write("VS Code showed both findings and fixed them, and the project still builds.\n");
