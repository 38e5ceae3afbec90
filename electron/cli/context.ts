// Every command gets its common options, and its way to the engine, from here.

import type { Command } from 'commander';
import { type Caller, Engine, Job } from '#engine/engine.ts';
import type { EngineOperation, RequestOf, ResponseOf } from '#shared/contract.ts';
import { toFailure } from '#shared/errors.ts';
import type { RecordVersion } from '#shared/records.ts';
import { toQuery } from './arguments.ts';
import { printJson, printLines, showProgress, tell } from './output.ts';

interface CommonOptions {
  workspace?: string;
  root?: string;
  json?: boolean;
  /** Where a command has this option, it names the author of what the command does. */
  reviewer?: string;
}

export const interruption = new AbortController();

// A process runs one command, so these are set once, when its arguments have been read.
let options: CommonOptions = {};
let engine = new Engine();

export function startCommand(command: Command): void {
  options = { workspace: process.env.WINNOW_WORKSPACE, ...command.optsWithGlobals() };
  engine = new Engine(options.workspace);
}

export function endCommand(): void {
  engine[Symbol.dispose]();
}

export const commonOptions = (): CommonOptions => options;

/** Standard input is opened only when an operation reads from it. */
const input: AsyncIterable<Buffer> = {
  [Symbol.asyncIterator]: () => process.stdin[Symbol.asyncIterator](),
};

export async function run<Name extends EngineOperation>(
  name: Name,
  request: RequestOf<Name>,
  caller: Partial<Caller> = {},
): Promise<ResponseOf<Name>> {
  const job = new Job({ signal: interruption.signal, onProgress: showProgress });
  return await engine.run(name, request, { author: options.reviewer, input, job, ...caller });
}

/** A command that may change much calls this first. A backup that fails does not stop it. */
export async function backUpIfDue(): Promise<void> {
  await run('backUpIfDue', {}).catch((error) => {
    const { code, message } = toFailure(error);
    if (code === 'cancelled') throw error;
    tell(`Warning: ${message}`);
  });
}

export function findRecord(id: string): Promise<RecordVersion> {
  return run('findRecord', { id, root: options.root });
}

export async function withinRoot(query: string): Promise<string> {
  const { root } = options;
  return root === undefined ? query : await run('limitToRoot', { query, root });
}

export const queryFrom = (words: string[]): Promise<string> => withinRoot(toQuery(words));

export function printResult(json: unknown, lines: string[]): Promise<void> {
  return options.json ? printJson(json) : printLines(lines);
}

/** With --json, each item is one line of JSON. */
export function printEach<Item>(
  items: Item[],
  linesOf: (item: Item) => string | string[],
): Promise<void> {
  return printLines(items.flatMap((item) => (options.json ? JSON.stringify(item) : linesOf(item))));
}
