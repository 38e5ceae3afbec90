import type { Command } from 'commander';
import { WinnowError } from '#shared/errors.ts';
import { BY_ID } from '#shared/queue.ts';
import {
  type Bar,
  describeOverview,
  describeSample,
  type Overview,
  percent,
  type SampleReport,
  sampleQuery,
} from '#shared/queues.ts';
import { formatNumber } from '#shared/wording.ts';
import { filled, takesQuery, wholeNumber } from '../arguments.ts';
import { printEach, printResult, queryFrom, run } from '../context.ts';
import { moreLine, tell } from '../output.ts';

function barLine({ label, count, of }: Bar, width: number): string {
  const share = of ? ` of ${formatNumber(of)} (${percent(count / of)})` : '';
  return `  ${label.padEnd(width)}  ${formatNumber(count)}${share}`;
}

function overviewLines(overview: Overview): string[] {
  const charts = overview.charts.flatMap(({ title, bars, omitted }) => {
    const width = Math.max(...bars.map(({ label }) => label.length));
    return ['', title, ...bars.map((bar) => barLine(bar, width)), ...moreLine(omitted)];
  });
  return [`${overview.kind}: ${describeOverview(overview)}`, ...charts];
}

const sampleLine = (sample: SampleReport): string => `${sample.name}: ${describeSample(sample)}`;

export function addStats(program: Command): void {
  takesQuery(program.command('stats'))
    .description('print the overview of the first kind that the query finds')
    .action(async (words: string[]) => {
      const query = await queryFrom(words);
      const overview = await run('readOverview', { query });
      const samples = (await run('listSamples', {})).filter(({ kind }) => kind === overview.kind);
      await printResult({ ...overview, samples }, [
        ...overviewLines(overview),
        ...samples.flatMap((each) => ['', sampleLine(each)]),
      ]);
    });
}

interface SampleFlags {
  draw?: string;
  size?: number;
  seed?: number;
  by?: string;
  delete?: string;
}

export function addSample(program: Command): void {
  takesQuery(program.command('sample'))
    .description('draw a seeded sample of the matches, or say what the samples show')
    .option('--draw <name>', 'draw one, and call it this', filled)
    .option('--size <n>', 'how many records', wholeNumber)
    .option('--seed <n>', 'decides which; the default is a random one', wholeNumber)
    .option('--by <field>', 'stratify by this column, $.path or query field, or by file')
    .option('--delete <name>', 'forget a sample; its verdicts stay')
    .action(async (words: string[], { draw: name, size, seed, by, ...flags }: SampleFlags) => {
      if (name === undefined ? words.length > 0 || size !== undefined : !size)
        throw new WinnowError(
          'usage',
          'To draw a sample, give --draw NAME and a --size above zero.',
        );
      if (flags.delete !== undefined) await run('deleteSample', { name: flags.delete });
      const selection = { query: await queryFrom(words) };
      const samples =
        name && size
          ? [await run('drawSample', { name, size, seed, by, selection })]
          : await run('listSamples', {});
      await printEach(samples, sampleLine);
      if (name) tell(`The query ${sampleQuery(name)} finds its records.`);
    });
}

export function addViews(program: Command): void {
  takesQuery(program.command('views'))
    .description('list the saved views with their counts, or save the query as one')
    .option('--save <name>', 'save the query under this name', filled)
    .option('--delete <name>', 'delete a view')
    .action(async (words: string[], flags: { save?: string; delete?: string }) => {
      if (flags.save === undefined && words.length > 0)
        throw new WinnowError('usage', 'To save the query, give --save NAME.');
      if (flags.delete !== undefined) await run('deleteView', { name: flags.delete });
      const query = await queryFrom(words);
      if (flags.save)
        await run('saveView', { name: flags.save, selection: { query }, sort: BY_ID });
      for (const { name, selection } of await run('listViews', {})) {
        const count = await run('countRecords', selection);
        const line = [name, count, selection.query].join('\t');
        await printResult({ name, count, ...selection }, [line]);
      }
    });
}
