import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const languages = ["cuda-cpp", "hip", "cpp", "c"];
const bundledProgram = join(__dirname, "..", "bundled", "cutidy");

let client: LanguageClient | undefined;

/** Why the program cannot serve, or nothing if it can. */
async function faultOf(program: string, cwd: string | undefined): Promise<string | undefined> {
  try {
    await promisify(execFile)(program, ["--version"], { cwd, timeout: 30_000 });
    return undefined;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return code === "ENOENT"
      ? `The program "${program}" was not found. Correct cutidy.path, or clear it to use the extension's own.`
      : `The program "${program}" does not run: ${message}`;
  }
}

async function report(fault: string): Promise<void> {
  if (await vscode.window.showErrorMessage(fault, "Open the setting")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "cutidy.path");
  }
}

async function stop(): Promise<void> {
  const running = client;
  client = undefined;
  if (running?.isRunning()) {
    await running.stop();
  }
}

async function start(outputChannel: vscode.OutputChannel, fileEvents: vscode.FileSystemWatcher): Promise<void> {
  const settings = vscode.workspace.getConfiguration("cutidy");
  const command = settings.get<string>("path") || bundledProgram;
  const cwd = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  const fault = await faultOf(command, cwd);
  if (fault) {
    void report(fault);
    return;
  }
  client = new LanguageClient(
    "cutidy",
    { command, args: ["lsp", ...settings.get<string[]>("arguments", [])], options: { cwd } },
    {
      documentSelector: languages.map((language) => ({ scheme: "file", language })),
      synchronize: { fileEvents },
      outputChannel,
    },
  );
  await client.start();
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const output = vscode.window.createOutputChannel("cutidy");
  // The server itself watches what it has read. Any other source file may become a caller.
  const sources = vscode.workspace.createFileSystemWatcher("**/*.{cu,cuh,c,cc,cpp,cxx,h,hpp}");

  // Restarts take turns, or two quick changes of a setting would leave two servers.
  let latest = Promise.resolve();
  const restart = (): Promise<void> =>
    (latest = latest
      .then(stop)
      .then(() => start(output, sources))
      .catch((error: unknown) => {
        output.appendLine(String(error));
      }));

  context.subscriptions.push(
    output,
    sources,
    vscode.commands.registerCommand("cutidy.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("cutidy")) {
        void restart();
      }
    }),
  );
  await restart();
}

export const deactivate = stop;
