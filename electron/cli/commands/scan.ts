import { type Command, Option } from 'commander';
import { WinnowError } from '#shared/errors.ts';
import { DECISIONS, type Decision, isStanding, type RecordHits } from '#shared/evidence.ts';
import { countOf } from '#shared/wording.ts';
import { filled, takesQuery } from '../arguments.ts';
import { commonOptions, findRecord, queryFrom, run } from '../context.ts';
import { hitJson, hitLine } from '../hits.ts';
import { printLines, showProgress, tell } from '../output.ts';
import { printChange } from '../record-json.ts';

const BATCH = 2000;

/** Counts what was scanned and what could not be, so that silence is not taken for a clean result. */
class ScanSummary {
  secrets = 0;
  #records = 0;
  #withHits = 0;
  #hits = 0;
  readonly #unchecked = new Map<string, number>();
  /** Counts the records by what is said of their meaning. */
  readonly #meanings = new Map<string, number>();

  add({ checks, hits, meaning }: RecordHits): void {
    if (meaning) this.#meanings.set(meaning.reason, (this.#meanings.get(meaning.reason) ?? 0) + 1);
    const undismissed = hits.filter(isStanding).length;
    this.#records += 1;
    this.#hits += undismissed;
    if (undismissed > 0) this.#withHits += 1;
    for (const { id, isChecked } of checks) {
      if (!isChecked) this.#unchecked.set(id, (this.#unchecked.get(id) ?? 0) + 1);
    }
  }

  print(): void {
    const matches = `${countOf(this.#hits, 'match', 'matches')} in ${countOf(this.#withHits, 'record')}`;
    const found = this.#hits === 0 ? 'no match' : matches;
    tell(`Scanned ${countOf(this.#records, 'record')}: ${found}. Heavy rewording is not found.`);
    for (const [reason, count] of this.#meanings) tell(`${countOf(count, 'record')}: ${reason}`);
    if (this.secrets > 0)
      tell(`Found ${countOf(this.secrets, 'secret')}, which no export takes until dismissed.`);
    const unchecked = [...this.#unchecked].map(
      ([flag, count]) => `${flag} in ${countOf(count, 'record')}`,
    );
    if (unchecked.length > 0)
      tell(`Not checked: ${unchecked.join(', ')}. "winnow show ID" says why.`);
  }
}

/** Results are printed as they come, since a workspace may hold more than memory does. */
export function* batchesOf(keys: number[], label: string): Generator<number[]> {
  for (let done = 0; done < keys.length; done += BATCH) {
    showProgress({ label, done, total: keys.length });
    yield keys.slice(done, done + BATCH);
  }
}

function printHits(records: RecordHits[], withDismissed = false): Promise<void> {
  const { json } = commonOptions();
  const lines = records.flatMap(({ id, kind, hits }) =>
    hits
      .filter((hit) => withDismissed || isStanding(hit))
      .map((hit) =>
        json ? JSON.stringify({ id, kind, ...hitJson(hit) }) : `${id}: ${hitLine(hit)}`,
      ),
  );
  return printLines(lines);
}

async function printLeaks(
  keys: number[],
  summary: ScanSummary,
  withDismissed = false,
): Promise<void> {
  for (const batch of batchesOf(keys, 'Scanning for leaks')) {
    const scanned = await run('scanRecords', { keys: batch });
    for (const record of scanned) summary.add(record);
    await printHits(scanned, withDismissed);
  }
}

export function addScan(program: Command): void {
  takesQuery(program.command('scan'))
    .description('look for leak evidence in answers and prompts, and for secrets')
    .option('--all', 'print dismissed matches too')
    .action(async (words: string[], flags: { all?: boolean }) => {
      const summary = new ScanSummary();
      const keys = await run('listKeysToScan', { query: await queryFrom(words) });
      if (keys.length === 0) return tell('No record matches the query, so nothing was scanned.');
      const [secrets] = await Promise.all([
        run('findSecrets', { keys }),
        printLeaks(keys, summary, flags.all),
      ]);
      summary.secrets = secrets.flatMap(({ hits }) => hits).filter(isStanding).length;
      await printHits(secrets, flags.all);
      summary.print();
    });
}

const MEANINGS: Record<Decision, string> = {
  confirm: 'set its flag, and add a note that quotes it',
  dismiss: 'call it a false alarm',
  reopen: 'take a dismissal back',
};

export function addEvidence(program: Command): void {
  const command = program
    .command('evidence')
    .description('decide on a match that scan found')
    .argument('<id>', "the record's own id, or its path")
    .requiredOption('--reviewer <name>', 'who decides', filled);
  for (const name of DECISIONS) {
    const others = DECISIONS.filter((other) => other !== name);
    command.addOption(new Option(`--${name} <match>`, MEANINGS[name]).conflicts(others));
  }
  command.action(async (id: string, flags: Partial<Record<Decision, string>>) => {
    const decision = DECISIONS.find((name) => flags[name] !== undefined);
    if (!decision)
      throw new WinnowError(
        'usage',
        'Give --confirm, --dismiss or --reopen, with the match that scan printed.',
      );
    const request = { ...(await findRecord(id)), hit: flags[decision] ?? '', decision };
    await printChange(id, await run('decideEvidence', request));
  });
}
