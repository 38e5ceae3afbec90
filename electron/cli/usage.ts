// Catches two slips of scripts in every command, before it does anything.
import { isDeepStrictEqual } from 'node:util';
import type { Command } from 'commander';
import { WinnowError } from '#shared/errors.ts';

/** These arguments choose among records or notes, and choose all of them when empty. */
const FILTERS = ['query', 'words'];
const PATH_OPTION = /<(file|dir|path)>$/;

function refuseIfEmpty(name: string, value: unknown): void {
  if (![value].flat().includes('')) return;
  throw new WinnowError('usage', `${name} cannot be empty. Is a variable in the command unset?`);
}

/** An empty path would otherwise mean the working folder, or the default workspace. */
export function refuseEmptyValues(command: Command): void {
  for (const [index, argument] of command.registeredArguments.entries())
    if (!FILTERS.includes(argument.name()))
      refuseIfEmpty(`<${argument.name()}>`, command.processedArgs[index]);
  const values = command.optsWithGlobals();
  for (const option of command.options.filter(({ flags }) => PATH_OPTION.test(flags)))
    refuseIfEmpty(`--${option.name()}`, values[option.attributeName()]);
}

/** An option that may be repeated adds to its list, and so still holds what it held. */
function stillHolds(now: unknown, earlier: unknown): boolean {
  const isList = Array.isArray(now) && Array.isArray(earlier);
  return isDeepStrictEqual(isList ? now.slice(0, earlier.length) : now, earlier);
}

/** Commander keeps one of two values, and says nothing. One may stand before the command. */
export function refuseRepeatedOptions(commands: Command[]): void {
  const given = new Map<string, unknown>();
  for (const command of commands) {
    for (const option of command.options.filter(({ required }) => required)) {
      const name = option.name();
      command.on(`option:${name}`, () => {
        const value: unknown = command.getOptionValue(option.attributeName());
        if (given.has(name) && !stillHolds(value, given.get(name)))
          throw new WinnowError('usage', `--${name} takes one value, and was given two.`);
        given.set(name, value);
      });
    }
  }
}
