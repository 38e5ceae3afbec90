// The table of commands, and what holds for all of them.

import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { addAgreement } from './commands/agreement.ts';
import { addAnswers } from './commands/answers.ts';
import { addAttach, addDetach } from './commands/attach.ts';
import { addAssign, addBulk, addUndo } from './commands/bulk.ts';
import { addCorrect } from './commands/correct.ts';
import { addExport } from './commands/export.ts';
import { addExports, addRecipes, addReport } from './commands/exports.ts';
import { addHide, addUnhide } from './commands/hidden.ts';
import { addImport, addRelocate } from './commands/import.ts';
import { addKeys, addTrust } from './commands/keys.ts';
import { addList } from './commands/list.ts';
import { addNearest } from './commands/nearest.ts';
import { addOpen } from './commands/open.ts';
import { addResolve } from './commands/resolve.ts';
import { addReview } from './commands/review.ts';
import { addRubrics } from './commands/rubrics.ts';
import { addEvidence, addScan } from './commands/scan.ts';
import { addShow } from './commands/show.ts';
import { addSignals } from './commands/signals.ts';
import { addSample, addStats, addViews } from './commands/stats.ts';
import { addPick, addSync, addTeam } from './commands/team.ts';
import { addBackup, addDoctor, addRemove, addRestore } from './commands/upkeep.ts';
import { addValidate } from './commands/validate.ts';
import { addVerify } from './commands/verify.ts';
import { addWriteBack } from './commands/write-back.ts';
import { startCommand } from './context.ts';
import { FAMILY_COMMANDS } from './families/index.ts';
import { refuseEmptyValues, refuseRepeatedOptions } from './usage.ts';

const COMMANDS = [
  addValidate,
  addImport,
  addAttach,
  addDetach,
  addList,
  addShow,
  addReview,
  addCorrect,
  addRubrics,
  addAnswers,
  addBulk,
  addUndo,
  addViews,
  addSample,
  addStats,
  addPick,
  addSync,
  addAssign,
  addTeam,
  addAgreement,
  addScan,
  addNearest,
  addSignals,
  addEvidence,
  addHide,
  addUnhide,
  addResolve,
  addWriteBack,
  addExport,
  addRecipes,
  addExports,
  addReport,
  addVerify,
  addKeys,
  addTrust,
  ...FAMILY_COMMANDS,
  addRelocate,
  addDoctor,
  addBackup,
  addRestore,
  addRemove,
  addOpen,
];

function withCommonOptions(command: Command): Command {
  return command
    .option(
      '-w, --workspace <file>',
      "the workspace (or WINNOW_WORKSPACE); without it, the window's default",
    )
    .option('--root <dir>', 'where refs resolve, and what paths are relative to')
    .option('--json', 'print results as JSON')
    .option('--debug', 'show stack traces');
}

export const everyCommand = (command: Command): Command[] => [
  command,
  ...command.commands.flatMap(everyCommand),
];

export async function createProgram(): Promise<Command> {
  const program = new Command('winnow')
    .description(manifest.description)
    .version(manifest.version, '--version')
    // Each command reads its own arguments, so that a note such as "-well" is not taken for -w.
    .enablePositionalOptions()
    .hook('preAction', (_program, command) => refuseEmptyValues(command))
    .hook('preAction', (_program, command) => startCommand(command))
    .exitOverride();
  for (const add of COMMANDS) await add(program);
  const commands = everyCommand(program);
  for (const command of commands) withCommonOptions(command);
  refuseRepeatedOptions(commands);
  return program;
}
