import { hash } from 'node:crypto';
import { WinnowError } from '#shared/errors.ts';
import type { ExportRecipe } from '#shared/training.ts';
import { quote } from '#shared/wording.ts';

function checkSplits(splits: [string, number][]): void {
  for (const [name, share] of splits) {
    // The `datasets` loader refuses any other name.
    if (!/^[a-z]\w*$/i.test(name) || name.toLowerCase() === 'all') {
      throw new WinnowError(
        'usage',
        `A split cannot be named ${quote(name)}. Use letters, digits and underscores, and not "all".`,
      );
    }
    if (!(share > 0))
      throw new WinnowError('usage', `The share of the split "${name}" must be above 0.`);
  }
  const total = splits.reduce((sum, [, share]) => sum + share, 0);
  if (Math.abs(total - 1) > 1e-6) {
    throw new WinnowError(
      'usage',
      `The shares of the splits add up to ${Number(total.toFixed(6))}, not to 1.`,
    );
  }
}

/** Assigns a split by a seeded hash of the prompt: answers to one prompt stay together, and stay put. */
export function splitAssigner({ splits, seed }: ExportRecipe): (prompt: string) => string {
  const shares = Object.entries(splits).sort(([a], [b]) => (a < b ? -1 : 1));
  checkSplits(shares);
  return (prompt) => {
    let point =
      shares.length === 1
        ? 0
        : hash('sha256', `${seed}\n${prompt}`, 'buffer').readUIntBE(0, 6) / 2 ** 48;
    let chosen = '';
    for (const [name, share] of shares) {
      if (point >= 0) chosen = name;
      point -= share;
    }
    return chosen;
  };
}
