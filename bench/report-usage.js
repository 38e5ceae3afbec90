// Has a process say what it has used, as it ends.
import { readFileSync } from 'node:fs';

/** On Linux, a process's `maxRSS` starts from that of the benchmark which spawned it. */
function peakKilobytes() {
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1]);
}

process.on('exit', () => {
  console.error(`\n${JSON.stringify({ ...process.resourceUsage(), maxRSS: peakKilobytes() })}`);
});
