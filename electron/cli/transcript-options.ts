// These options tell `validate` and `import` how to read transcripts.
import type { Command } from 'commander';
import { NUMBERINGS, type ReadingOptions } from '#shared/reading-options.ts';
import { choice, collect } from './arguments.ts';

export interface TranscriptFlags {
  turns?: ReadingOptions['numbering'];
  modelRole?: string[];
  interviewerRole?: string[];
}

export function readsTranscripts(command: Command): Command {
  const turnsHelp = 'how transcripts without turn numbers are counted';
  const modelHelp = "a role in a transcript that is the model's; repeatable";
  return command
    .addOption(choice('--turns <numbering>', turnsHelp, NUMBERINGS))
    .option('--model-role <name>', modelHelp, collect)
    .option('--interviewer-role <name>', "a role that is the interviewer's; repeatable", collect);
}

export function readingOptionsFrom(flags: TranscriptFlags): ReadingOptions | undefined {
  const { turns, modelRole = [], interviewerRole = [] } = flags;
  const roles = [
    ...modelRole.map((name) => [name, 'model']),
    ...interviewerRole.map((name) => [name, 'interviewer']),
  ];
  if (!turns && roles.length === 0) return undefined;
  return { numbering: turns, roles: Object.fromEntries(roles) };
}
