// Joins VS Code to `kim1 lsp` and `kim1 dap`, which do all the work.

import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const SETTING = "kim1.path";

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  context.subscriptions.push(
    vscode.debug.registerDebugConfigurationProvider("kim1", { resolveDebugConfiguration }),
    vscode.debug.registerDebugAdapterDescriptorFactory("kim1", {
      createDebugAdapterDescriptor: () => new vscode.DebugAdapterExecutable(command(), ["dap"]),
    }),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("kim1")) await startLanguageServer();
    }),
  );
  await startLanguageServer();
}

export async function deactivate(): Promise<void> {
  const old = client;
  client = undefined;
  if (old?.isRunning()) await old.dispose();
}

function command(): string {
  return vscode.workspace.getConfiguration().get<string>(SETTING) || "kim1";
}

function sourceOptions(): string[] {
  return vscode.workspace.getConfiguration().get<string[]>("kim1.sourceOptions", []);
}

/** Whether kim1 runs, and is new enough to have this server. If not, the user is told. */
async function canServe(server: "lsp" | "dap"): Promise<boolean> {
  try {
    await promisify(execFile)(command(), ["help", server], { timeout: 10_000 });
    return true;
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
    const fault = isMissing ? "was not found" : `can't be run as "kim1 ${server}"`;
    const message = `"${command()}" ${fault}. Install the latest kim1, or give its full path in the setting ${SETTING}.`;
    vscode.window.showErrorMessage(message, "Open Settings").then((choice) => {
      if (choice) vscode.commands.executeCommand("workbench.action.openSettings", SETTING);
    });
    return false;
  }
}

async function startLanguageServer(): Promise<void> {
  const isThere = await canServe("lsp");
  const stopped = deactivate();
  if (isThere) {
    const server = { command: command(), args: ["lsp", ...sourceOptions()] };
    const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "kim1" }));
    client = new LanguageClient("kim1", "KIM-1", server, { documentSelector });
  }
  await Promise.all([stopped, client?.start()]);
}

/** With no launch.json the configuration is empty, and the file in the editor is saved and run. */
async function resolveDebugConfiguration(
  folder: vscode.WorkspaceFolder | undefined,
  given: vscode.DebugConfiguration,
): Promise<vscode.DebugConfiguration | undefined> {
  if (!(await canServe("dap"))) return undefined;
  if (given.request) return { cwd: folder?.uri.fsPath, ...given };
  const document = vscode.window.activeTextEditor?.document;
  if (document?.languageId !== "kim1") {
    vscode.window.showErrorMessage("Open a 6502 source to run, or name a program in launch.json.");
    return undefined;
  }
  const program = (await vscode.workspace.save(document.uri))?.fsPath;
  if (!program) return undefined;
  const cwd = folder?.uri.fsPath ?? dirname(program);
  return { ...given, type: "kim1", request: "launch", name: "Run on the KIM-1", program, args: sourceOptions(), cwd };
}
