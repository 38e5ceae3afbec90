import { CommanderError } from 'commander';
import { type FailureCode, toFailure } from '#shared/errors.ts';
import { endCommand, interruption } from './context.ts';
import { EXIT, tell } from './output.ts';
import { createProgram } from './program.ts';

const REFUSALS: FailureCode[] = ['refused', 'stale', 'not-found'];
const INTERRUPTED = 130;
const CANCEL_GRACE_MS = 2000;

function report(error: unknown): number {
  // Commander has already said what is wrong.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.couldNotRun;
  const { code, message, details } = toFailure(error);
  tell(`winnow: ${message}`, ...details.map((detail) => `  ${detail}`));
  if (process.argv.includes('--debug') && error instanceof Error) tell(error.stack ?? '');
  if (code === 'cancelled') return INTERRUPTED;
  return REFUSALS.includes(code) ? EXIT.refused : EXIT.couldNotRun;
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // Whoever was reading has had enough, as with `| head`.
  process.exit(error.code === 'EPIPE' ? undefined : report(error));
});
function interrupt(): void {
  // A job stops between two pieces of work, and cleans up. One that is waiting for input never gets there.
  interruption.abort();
  setTimeout(() => process.exit(INTERRUPTED), CANCEL_GRACE_MS).unref();
}
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, interrupt);

try {
  const program = await createProgram();
  await program.parseAsync();
} catch (error) {
  process.exitCode = report(error);
} finally {
  endCommand();
}
