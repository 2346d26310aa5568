// Starts `seamlint server`, which does all the work.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

async function deactivate() {
  if (client?.isRunning()) await client.stop();
}

async function restart() {
  await deactivate();
  const command = vscode.workspace.getConfiguration("seamlint").get("path");
  // Any file can be one end of a seam.
  client = new LanguageClient("seamlint", { command, args: ["server"] }, { documentSelector: [{ scheme: "file" }] });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Could not start "${command} server". Install seamlint, or set "seamlint.path".`);
  }
}

function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("seamlint.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("seamlint") && restart()),
  );
  return restart();
}

module.exports = { activate, deactivate };
