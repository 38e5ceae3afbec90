import { type Command, InvalidArgumentError, Option } from 'commander';
import { isDay } from '#shared/days.ts';
import { WinnowError } from '#shared/errors.ts';

export function collect(value: string, earlier?: string[] | false): string[] {
  return [...(earlier || []), value];
}

export const collectFilled = (value: string, earlier?: string[]): string[] =>
  collect(filled(value), earlier);

/** Collects values that are written NAME=VALUE. The value may be empty, or have "=" in it. */
export function collectPair(written: string, earlier: [string, string][] = []): [string, string][] {
  const [name = '', ...rest] = written.split('=');
  if (name.trim() === '' || rest.length === 0)
    throw new InvalidArgumentError('Give a name, then "=", and then the value.');
  return [...earlier, [name.trim(), rest.join('=')]];
}

export const choice = (flags: string, description: string, choices: readonly string[]): Option =>
  new Option(flags, description).choices(choices);

export function wholeNumber(value: string): number {
  if (!/^\d{1,15}$/.test(value)) throw new InvalidArgumentError('Give a whole number.');
  return Number(value);
}

export function filled(value: string): string {
  if (value.trim() === '') throw new InvalidArgumentError('It cannot be blank.');
  return value.trim();
}

/** A query may begin with "-" for "not", which would otherwise be taken for an option. */
export function takesQuery(command: Command): Command {
  const parseOptions = command.parseOptions.bind(command);
  // The leading space keeps "-word" from being read as "-w ord", and means nothing in a query.
  command.parseOptions = (args) =>
    parseOptions(args.map((arg) => (/^-w./.test(arg) ? ` ${arg}` : arg)));
  return command
    .argument('[query...]', 'which records; all of them when left out')
    .allowUnknownOption();
}

export function toQuery(words: string[]): string {
  const option = words.find((word) => word.startsWith('--'));
  if (option) throw new WinnowError('usage', `Unknown option "${option}". See --help.`);
  return words.join(' ');
}

export function calendarDay(value: string): string {
  if (!isDay(value)) throw new InvalidArgumentError('Give a real date like 2027-01-31.');
  return value;
}
