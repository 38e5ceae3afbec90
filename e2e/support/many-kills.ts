// Kills each job at seeded random points, until as many kills as were asked for have landed.
import { hash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { newFolder } from '../../electron/engine/testing/folders.ts';
import { JOBS, prepareJob } from './kills.ts';

const KILLS = Number(process.argv[2] ?? 204);
const SEED = process.argv[3] ?? '0';
const NAMES = process.argv[4]?.split(',') ?? Object.keys(JOBS);
const WAYS = ['file', 'database', 'clock'];

const scratch = newFolder();
for (const name of NAMES) {
  const killAt = await prepareJob(name, scratch);
  let landed = 0;
  for (let trial = 0; landed < KILLS / NAMES.length; trial += 1) {
    const [how, when] = [
      WAYS[trial % 3],
      Number.parseInt(hash('sha1', `${SEED} ${name} ${trial}`).slice(0, 8), 16) / 2 ** 32,
    ];
    landed += await killAt(how, when).catch((error) => {
      console.error(
        `Failed: ${name}, killed by ${how} at ${when}. What was left is in ${scratch}.`,
      );
      throw error;
    });
  }
  console.log(`${name}: ${landed} kills, and nothing was lost.`);
}
rmSync(scratch, { recursive: true });
