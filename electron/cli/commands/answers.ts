import type { Command } from 'commander';
import { WinnowError } from '#shared/errors.ts';
import {
  type ColumnAnswers,
  type ColumnReport,
  describeColumnReport,
} from '#shared/rubrics/column-answers.ts';
import { formatNumber, quote } from '#shared/wording.ts';
import { collectPair, filled, takesQuery } from '../arguments.ts';
import { backUpIfDue, printResult, queryFrom, run } from '../context.ts';
import { EXIT, firstRecordLines, tell } from '../output.ts';

interface AnswersFlags {
  from: string;
  reviewer?: string;
  judge?: string;
  ruling?: boolean;
  map?: [string, string][];
}

function answererFrom({ reviewer, judge, ruling }: AnswersFlags): ColumnAnswers['answerer'] {
  const name = reviewer ?? judge;
  if (name === undefined || (reviewer !== undefined && judge !== undefined))
    throw new WinnowError('usage', 'Give either --reviewer or --judge.');
  if (judge === undefined) return { role: ruling ? 'ruling' : 'person', name };
  if (ruling) throw new WinnowError('usage', 'Only a person gives a ruling. Use --reviewer.');
  return { role: 'judge', name };
}

function unreadableLines({ refused, unreadableValues }: ColumnReport): string[] {
  if (refused.length === 0) return [];
  const values = unreadableValues.map(
    ({ text, count }) => `${quote(text)} (${formatNumber(count)})`,
  );
  return [
    ...refused.flatMap(({ reason, count, records }) => [
      `${formatNumber(count)} not recorded: ${reason}`,
      ...firstRecordLines(records, count),
    ]),
    `To read a value as an answer, add --map FROM=TO. The commonest that do not fit: ${values.join(', ')}.`,
  ];
}

export function addAnswers(program: Command): void {
  takesQuery(program.command('answers').argument('<question>', "the id of a rubric's question"))
    .description("take a column as one person's or one judge's answers to a question")
    .requiredOption('--from <key>', 'an own or attached key of the records', filled)
    .option('--reviewer <name>', 'the person whose answers they are', filled)
    .option('--judge <name>', 'the model or program whose answers they are', filled)
    .option('--ruling', "the person's answers settle the question, whatever others said")
    .option('--map <from=to>', 'read this value as that answer; repeatable', collectPair)
    .action(async (question: string, words: string[], flags: AnswersFlags) => {
      const answerer = answererFrom(flags);
      const selection = { view: '-is:missing', query: await queryFrom(words) };
      await backUpIfDue();
      const request = { question, selection, column: flags.from, answerer, map: flags.map };
      const report = await run('takeColumnAnswers', request);
      const { recorded, unreadable, changed, empty, notAsked } = report;
      if (unreadable > 0) process.exitCode = EXIT.refused;
      tell(...unreadableLines(report));
      const unreadableValues = report.unreadableValues.map(({ text, count }) => ({ text, count }));
      await printResult({ recorded, unreadable, changed, empty, notAsked, unreadableValues }, [
        describeColumnReport(report),
      ]);
    });
}
