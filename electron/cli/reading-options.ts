// These options tell `validate` and `import` how to read a file, where its format leaves that open.
import type { Command } from 'commander';
import { NUMBERINGS, type ReadingOptions } from '#shared/reading-options.ts';
import { choice, collect } from './arguments.ts';

export interface ReadingFlags {
  encoding?: string;
  sheet?: string[];
  header?: boolean;
  turns?: ReadingOptions['numbering'];
  modelRole?: string[];
  interviewerRole?: string[];
}

export function readsTables(command: Command): Command {
  return command
    .option('--encoding <name>', 'that of a CSV or TSV file which is not UTF-8')
    .option('--sheet <name>', 'the sheet to read from a workbook; repeatable', collect)
    .option('--no-header', 'read the first row of a table as data');
}

export function readsFiles(command: Command): Command {
  const turnsHelp = 'how transcripts without turn numbers are counted';
  const modelHelp = "a role in a transcript that is the model's; repeatable";
  return readsTables(command)
    .addOption(choice('--turns <numbering>', turnsHelp, NUMBERINGS))
    .option('--model-role <name>', modelHelp, collect)
    .option('--interviewer-role <name>', "a role that is the interviewer's; repeatable", collect);
}

export function readingOptionsFrom(flags: ReadingFlags): ReadingOptions {
  const { encoding, sheet, turns, modelRole = [], interviewerRole = [] } = flags;
  const roles = [
    ...modelRole.map((name) => [name, 'model']),
    ...interviewerRole.map((name) => [name, 'interviewer']),
  ];
  return {
    encoding,
    sheets: sheet,
    hasNoHeader: flags.header === false || undefined,
    numbering: turns,
    roles: roles.length > 0 ? Object.fromEntries(roles) : undefined,
  };
}
