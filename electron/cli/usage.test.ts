// Goes through the table of commands, so that a new command or option is tested without being named.
import { expect, test } from 'vitest';
import { createProgram, everyCommand } from './program.ts';

const commands = everyCommand(await createProgram()).filter((each) => each.commands.length === 0);
const wordsOf = (command) => (command.parent ? [...wordsOf(command.parent), command.name()] : []);

/** Gives the options that the command would have run with, or the failure. No command really runs. */
async function parse(args) {
  const program = await createProgram();
  program.configureOutput().writeErr = () => {};
  let options = null;
  for (const command of everyCommand(program).filter((each) => each.commands.length === 0))
    command.action(() => {
      options = command.optsWithGlobals();
    });
  try {
    await program.parseAsync(args, { from: 'user' });
    return { options };
  } catch (error) {
    return { failure: error.failure ?? error };
  }
}

const SPECIAL_VALUES = {
  'question=value': ['a=1', 'b=2'],
  'from=to': ['a=1', 'b=2'],
  day: ['2027-01-01', '2027-01-02'],
  json: ['{"a":1}', '{"a":2}'],
  share: ['0.1', '0.2'],
  shares: ['a=1', 'b=1'],
  'id,id': ['a,b', 'c,d'],
};
const valuesFor = ({ argChoices, flags = '' }) =>
  argChoices ?? SPECIAL_VALUES[/<(.*)>/.exec(flags)?.[1]] ?? ['1', '2'];

function soundLine(command, { emptyArgument, without }) {
  const values = command.registeredArguments.map((each) =>
    each === emptyArgument ? '' : valuesFor(each)[0],
  );
  const needed = command.options.filter((each) => each.mandatory && each !== without);
  return [...wordsOf(command), ...values, ...needed.flatMap((each) => [each.long, '1'])];
}

test('an empty path is wrong usage in every argument and every option', async () => {
  const lines = commands.flatMap((command) => [
    ...command.registeredArguments
      .filter((each) => !each.parseArg && !['query', 'words'].includes(each.name()))
      .map((emptyArgument) => soundLine(command, { emptyArgument })),
    ...command.options
      .filter(({ flags }) => /<.*(file|dir|path|folder).*>/.test(flags))
      .map((option) => [...soundLine(command, { without: option }), option.long, '']),
  ]);
  lines.push(['-w', '', 'list'], ['kb', '--root=', 'types'], ['import', 'a', '']);
  expect(lines).toContainEqual(['remove', '']);
  for (const line of lines)
    expect((await parse(line)).failure?.message, line.join(' ')).toMatch(/cannot be (empty|blank)/);
  expect(await parse(['list', ''])).toEqual({ options: {} });
});

test('an option that is given twice keeps both values, or is wrong usage', async () => {
  const repeatable = [];
  for (const command of commands) {
    const isCommon = ({ long }) => ['--workspace', '--root'].includes(long);
    for (const option of command.options.filter((each) => each.required && !isCommon(each))) {
      const [first, second] = valuesFor(option);
      const line = soundLine(command, { without: option });
      const { options, failure } = await parse([...line, option.long, first, option.long, second]);
      const name = `${command.name()} ${option.long}`;
      if (options) {
        expect(options[option.attributeName()], name).toHaveLength(2);
        repeatable.push(name);
      } else
        expect(failure.message, name).toBe(`${option.long} takes one value, and was given two.`);
    }
  }
  expect(repeatable).toEqual(expect.arrayContaining(['review --note', 'bulk --note']));
  expect(repeatable).not.toContain('review --status');
});

test('a workspace before the command and another after it are wrong usage, and the same twice is not', async () => {
  expect((await parse(['-w', 'a', 'list', '-w', 'b'])).failure.code).toBe('usage');
  expect(await parse(['-w', 'a', 'list', '-w', 'a'])).toEqual({ options: { workspace: 'a' } });
});
