// The commands with which a stranger checks a bundle or an export, in a POSIX shell and in PowerShell.
import type { Claim } from './allowed-signers.ts';

/** Each command prints what it found, and fails if that is not as it should be. */
export interface Check {
  posix: string;
  powerShell: string;
}

const inShell = (word: string): string =>
  /^[\w@./=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** PowerShell takes curly quotes for straight ones. */
const inPowerShell = (word: string): string => `'${word.replace(/['\u2018-\u201B]/g, '$&$&')}'`;

/** .NET takes a program's arguments as one line, which it splits by the rules of Windows. */
const inArgumentLine = (word: string): string =>
  /^[\w@./=-]+$/.test(word) ? word : `"${word.replace(/(\\*)("|$)/g, escapeBeforeQuote)}"`;

function escapeBeforeQuote(_match: string, backslashes: string, quote: string): string {
  return `${backslashes}${backslashes}${quote && '\\"'}`;
}

/** Checks a file against its `.sig`, in a folder that holds both and an `allowed_signers`. */
export function signatureCheck({ signer, namespace, signedAt }: Claim, path: string): Check {
  // It verifies at the time of signing, or a key that has since expired would fail.
  const time = `verify-time=${signedAt.replace(/[-:T]/g, '')}`;
  const words = ['-Y', 'verify', '-f', 'allowed_signers', '-I', signer, '-n', namespace];
  words.push('-O', time, '-s', `${path}.sig`);
  const line = words.map(inArgumentLine).join(' ');
  return {
    posix: `ssh-keygen ${words.map(inShell).join(' ')} < ${inShell(path)}`,
    powerShell: `Test-Signature ${inPowerShell(path)} ${inPowerShell(line)}`,
  };
}

/** Checks that a file has this hash, and that the signed file `listedIn` names the hash. */
export function hashCheck(file: { path: string; sha256: string }, listedIn: string): Check {
  const { path, sha256 } = file;
  const line = inShell(`${sha256}  ${path}`);
  return {
    posix: `grep -q ${sha256} < ${inShell(listedIn)} && printf '%s\\n' ${line} | sha256sum -c`,
    powerShell: `Test-Listed ${inPowerShell(path)} ${inPowerShell(listedIn)}`,
  };
}

/** Checks each file that an export's manifest lists. `awk` relies on the layout that Winnow writes. */
export function listedFilesCheck(manifest: string): Check {
  const program = `/^  "files"/ { on = 1 } on && $2 == "sha256" { print $4 "  " name } { name = $2 }`;
  const files = `(Get-Content -Raw -Encoding UTF8 ${inPowerShell(manifest)} | ConvertFrom-Json).files`;
  return {
    posix: `awk -F '"' '${program}' ${inShell(manifest)} | sha256sum -c`,
    powerShell: `${files}.PSObject.Properties | ForEach-Object { Test-Hash $_.Name $_.Value.sha256 }`,
  };
}

/** PowerShell has no `<`, and before 7.4 its pipes alter bytes, so .NET feeds `ssh-keygen`. */
const POWERSHELL_FUNCTIONS = {
  'Test-Signature': [
    'function Test-Signature($file, $arguments) {',
    '  $bytes = [IO.File]::ReadAllBytes((Convert-Path -LiteralPath $file))',
    "  $start = [Diagnostics.ProcessStartInfo]::new('ssh-keygen', $arguments)",
    "  $start.WorkingDirectory = Convert-Path -LiteralPath '.'",
    '  $start.UseShellExecute = $false',
    '  $start.RedirectStandardInput = $true',
    '  $process = [Diagnostics.Process]::Start($start)',
    '  $process.StandardInput.BaseStream.Write($bytes, 0, $bytes.Length)',
    '  $process.StandardInput.Close()',
    '  $process.WaitForExit()',
    '  if ($process.ExitCode -ne 0) { throw "FAILED: $file" }',
    '}',
  ],
  'Test-Listed': [
    'function Test-Listed($file, $list) {',
    '  $hash = (Get-FileHash -LiteralPath $file).Hash',
    '  if (Select-String -Quiet $hash -LiteralPath $list) { "OK: $file" } else { throw "FAILED: $file" }',
    '}',
  ],
  'Test-Hash': [
    'function Test-Hash($file, $hash) {',
    '  if ((Get-FileHash -LiteralPath $file).Hash -eq $hash) { "OK: $file" } else { throw "FAILED: $file" }',
    '}',
  ],
};

/** It is one block, so that pasting it stops at the first failure and leaves no setting behind. */
function powerShellScript(commands: string[]): string[] {
  const functions = Object.entries(POWERSHELL_FUNCTIONS).flatMap(([name, lines]) =>
    commands.some((command) => command.includes(name)) ? lines : [],
  );
  const body = ["$ErrorActionPreference = 'Stop'", ...functions, ...commands];
  return ['& {', ...body.map((line) => `  ${line}`), '}'];
}

/** Gives lines of Markdown. No name in a check may hold a line break. */
export function checksInMarkdown(checks: Check[]): string[] {
  return [
    'In a POSIX shell, run each line in this folder. Each must print `Good` or `OK`. Where there is no `sha256sum`, write `shasum -a 256`.',
    '',
    ...checks.map(({ posix }) => `    ${posix}`),
    '',
    'In PowerShell, paste this whole. It stops at the first failure.',
    '',
    '```powershell',
    ...powerShellScript(checks.map(({ powerShell }) => powerShell)),
    '```',
  ];
}
