import type { Command } from 'commander';
import { describeFault, type Rubric } from '#shared/rubrics/rubric.ts';
import { printResult, run } from '../context.ts';
import { EXIT } from '../output.ts';

function linesOf({ name, appliesTo, questions }: Rubric): string[] {
  return [
    `${name}, for ${appliesTo || 'every record'}`,
    ...questions.map(({ id, type, required, options, min, max }) => {
      const values = options?.join(', ') ?? (min === undefined ? undefined : `${min} to ${max}`);
      return `  ${[id, type, values, required && 'required'].filter(Boolean).join('  ')}`;
    }),
  ];
}

export function addRubrics(program: Command): void {
  program
    .command('rubrics')
    .description('list the rubrics with their questions')
    .action(async () => {
      const { rubrics, faults } = await run('listRubrics', {});
      if (faults.length > 0) process.exitCode = EXIT.refused;
      const json = {
        rubrics: rubrics.map(({ name, appliesTo, questions }) => ({ name, appliesTo, questions })),
        faults: faults.map(({ name, message }) => ({ name, message })),
      };
      const lines = [...rubrics.flatMap(linesOf), ...faults.map(describeFault)];
      await printResult(json, lines.length > 0 ? lines : ['There are no rubrics.']);
    });
}
