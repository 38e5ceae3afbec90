import { runWithDisplay } from './setup/display.ts';
import { stop } from './setup/run.ts';

const [program = stop('Usage: with-display PROGRAM [ARGUMENT...]'), ...args] =
  process.argv.slice(2);
process.exitCode = runWithDisplay(program, args) ? 0 : 1;
