import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const languages = ["cuda-cpp", "hip", "cpp", "c"];
const bundledProgram = join(__dirname, "..", "bundled", "cutidy");

let client: LanguageClient | undefined;

interface Fault {
  message: string;
  setting: "path" | "arguments";
}

/** Why the program cannot serve with these arguments, or nothing if it can. */
async function faultOf(program: string, args: string[], cwd: string | undefined): Promise<Fault | undefined> {
  const inPath = (problem: string): Fault => ({
    message: `The program "${program}" ${problem}. Correct cutidy.path, or clear it to use the extension's own.`,
    setting: "path",
  });
  try {
    const { stdout } = await promisify(execFile)(program, ["lsp", "--version", ...args], { cwd, timeout: 30_000 });
    return stdout.startsWith("cutidy ") ? undefined : inPath("is not cutidy");
  } catch (error) {
    const { code, stderr } = error as NodeJS.ErrnoException & { stderr?: string };
    if (stderr?.startsWith("cutidy: ")) {
      return { message: `${stderr.trim()}. Correct cutidy.arguments.`, setting: "arguments" };
    }
    return inPath(code === "ENOENT" ? "was not found" : `does not run (${String(code)})`);
  }
}

async function report({ message, setting }: Fault): Promise<void> {
  if (await vscode.window.showErrorMessage(message, "Open the setting")) {
    // In a remote window, the page of the user's settings leaves out those of a machine.
    const isInWorkspace = vscode.workspace.getConfiguration("cutidy").inspect(setting)?.workspaceValue !== undefined;
    const page = isInWorkspace ? "Workspace" : vscode.env.remoteName ? "Remote" : "";
    await vscode.commands.executeCommand(`workbench.action.open${page}Settings`, { query: `cutidy.${setting}` });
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
  const cwd = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  const command = (settings.get<string>("path") || bundledProgram).replace("${workspaceFolder}", () => cwd ?? ".");
  const args = settings.get<string[]>("arguments", []);
  const fault = await faultOf(command, args, cwd);
  if (fault) {
    void report(fault);
    return;
  }
  client = new LanguageClient(
    "cutidy",
    { command, args: ["lsp", ...args], options: { cwd } },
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
