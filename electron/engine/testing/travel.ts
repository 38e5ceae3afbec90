// What happens to a signed folder on its way to a stranger, and how the stranger checks it.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './corpus.ts';

const SETTINGS = [
  'core.autocrlf=true',
  'core.safecrlf=false',
  'user.name=t',
  'user.email=t@example.com',
];

/** Runs Git with the settings that it has on Windows. */
function git(cwd, ...words) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  execFileSync('git', [...SETTINGS.flatMap((each) => ['-c', each]), ...words], {
    cwd,
    env,
    stdio: 'pipe',
  });
}

export function commitAll(folder) {
  git(folder, 'init');
  git(folder, 'add', '--all');
  git(folder, 'commit', '--message', 'Add');
}

export function cloneOf(folder) {
  const clone = join(scratchFolder(), "a [stranger's] clone");
  commitAll(folder);
  git(folder, 'clone', '.', clone);
  return clone;
}

const readmeIn = (cwd) => readFileSync(join(cwd, 'README.md'), 'utf8').split(/^## Verify/m)[1];

export function checkInShell(cwd) {
  const lines = readmeIn(cwd)
    .split(/^```/m)[0]
    .match(/(?<=^ {4}).+/gm);
  return spawnSync('sh', ['-c', lines.join(' &&\n')], { cwd, encoding: 'utf8' });
}

export const hasPowerShell = () => spawnSync('pwsh', ['-Version']).status === 0;

export function checkInPowerShell(cwd) {
  const [, script] = /^```powershell\n(.*?)^```$/ms.exec(readmeIn(cwd));
  const env = { ...process.env, POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' };
  return spawnSync('pwsh', ['-NoProfile', '-Command', script], { cwd, env, encoding: 'utf8' });
}
