import { type Command, Option } from 'commander';
import { WinnowError } from '#shared/errors.ts';
import {
  DECISIONS,
  type Decision,
  type Evidence,
  type Hit,
  isStanding,
  type ScannedRecord,
} from '#shared/evidence.ts';
import { countOf } from '#shared/wording.ts';
import { filled, takesQuery } from '../arguments.ts';
import { commonOptions, findRecord, queryFrom, run } from '../context.ts';
import { hitJson, hitLine } from '../hits.ts';
import { printLines, tell } from '../output.ts';
import { printChange } from '../record-json.ts';

/** Counts what was scanned and what could not be, so that silence is not taken for a clean result. */
class ScanSummary {
  secrets = 0;
  #records = 0;
  #withHits = 0;
  #hits = 0;
  #withMore = 0;
  readonly #unchecked = new Map<string, number>();
  /** Counts the records by what is said of their meaning. */
  readonly #meanings = new Map<string, number>();

  add({ checks, hits, meaning }: Evidence): void {
    if (meaning) this.#meanings.set(meaning.reason, (this.#meanings.get(meaning.reason) ?? 0) + 1);
    const undismissed = hits.filter(isStanding).length;
    this.#records += 1;
    this.#hits += undismissed;
    if (undismissed > 0) this.#withHits += 1;
    if (checks.some(({ hasMore }) => hasMore)) this.#withMore += 1;
    for (const { id, isChecked } of checks) {
      if (!isChecked) this.#unchecked.set(id, (this.#unchecked.get(id) ?? 0) + 1);
    }
  }

  print(): void {
    const matches = `${countOf(this.#hits, 'match', 'matches')} in ${countOf(this.#withHits, 'record')}`;
    const found = this.#hits === 0 ? 'no match' : matches;
    tell(`Scanned ${countOf(this.#records, 'record')}: ${found}. Heavy rewording is not found.`);
    if (this.#withMore > 0)
      tell(
        `${countOf(this.#withMore, 'record')}: Further matches are listed as these are dismissed.`,
      );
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

function linesOf({ id, kind }: ScannedRecord, hits: Hit[], withDismissed = false): string[] {
  const { json } = commonOptions();
  return hits
    .filter((hit) => withDismissed || isStanding(hit))
    .map((hit) =>
      json ? JSON.stringify({ id, kind, ...hitJson(hit) }) : `${id}: ${hitLine(hit)}`,
    );
}

/** Prints the leaks as they come, and the secrets after them. */
async function printScan(keys: number[], withDismissed?: boolean): Promise<void> {
  const summary = new ScanSummary();
  const secretLines: string[] = [];
  const onScanned = (records: ScannedRecord[]): Promise<void> => {
    for (const record of records) {
      if (record.evidence) summary.add(record.evidence);
      summary.secrets += record.secrets.filter(isStanding).length;
      for (const line of linesOf(record, record.secrets, withDismissed)) secretLines.push(line);
    }
    return printLines(
      records.flatMap((record) => linesOf(record, record.evidence?.hits ?? [], withDismissed)),
    );
  };
  await run('scanRecords', { keys }, { onScanned });
  await printLines(secretLines);
  summary.print();
}

export function addScan(program: Command): void {
  takesQuery(program.command('scan'))
    .description('look for leak evidence in answers and prompts, and for secrets')
    .option('--all', 'print dismissed matches too')
    .action(async (words: string[], flags: { all?: boolean }) => {
      const keys = await run('listKeysToScan', { query: await queryFrom(words) });
      if (keys.length === 0) return tell('No record matches the query, so nothing was scanned.');
      await printScan(keys, flags.all);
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
