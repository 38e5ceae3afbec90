import { type Command, Option } from 'commander';
import { decideEvidence } from '#engine/operations/evidence.ts';
import { findSecrets, type ScannedRecord, scanRecords } from '#engine/operations/scan.ts';
import { WinnowError } from '#shared/errors.ts';
import { DECISIONS, type Decision, isStanding } from '#shared/evidence.ts';
import { countOf } from '#shared/wording.ts';
import { filled, takesQuery, toQuery } from '../arguments.ts';
import { globalOptions, newJob, targetOf, withinRoot, workspaceFor } from '../context.ts';
import { hitJson, hitLine } from '../hits.ts';
import { print, printJson, printLines, tell } from '../output.ts';
import { recordJson } from '../record-json.ts';

/** Counts what was scanned and what could not be, so that silence is not taken for a clean result. */
class ScanSummary {
  secrets = 0;
  #records = 0;
  #withHits = 0;
  #hits = 0;
  readonly #unchecked = new Map<string, number>();

  add({ checks, hits }: ScannedRecord): void {
    const standing = hits.filter(isStanding).length;
    this.#records += 1;
    this.#hits += standing;
    if (standing > 0) this.#withHits += 1;
    for (const { id, isChecked } of checks) {
      if (!isChecked) this.#unchecked.set(id, (this.#unchecked.get(id) ?? 0) + 1);
    }
  }

  toString(): string {
    const found =
      this.#hits === 0
        ? 'no match'
        : `${countOf(this.#hits, 'match', 'matches')} in ${countOf(this.#withHits, 'record')}`;
    const unchecked = [...this.#unchecked].map(
      ([flag, count]) => `${flag} in ${countOf(count, 'record')}`,
    );
    return [
      `Scanned ${countOf(this.#records, 'record')}: ${found}. Paraphrase is not found.`,
      ...(this.secrets > 0
        ? [`Found ${countOf(this.secrets, 'secret')}, which no export takes until dismissed.`]
        : []),
      ...(unchecked.length > 0
        ? [`Not checked: ${unchecked.join(', ')}. "winnow show ID" says why.`]
        : []),
    ].join('\n');
  }
}

export function addScan(program: Command): void {
  takesQuery(program.command('scan'))
    .description('look for leak evidence in answers and prompts, and for secrets')
    .option('--all', 'print dismissed matches too')
    .action(async (words: string[], flags: { all?: boolean }, command: Command) => {
      const options = globalOptions(command);
      using workspace = await workspaceFor(options);
      const summary = new ScanSummary();
      const query = withinRoot(workspace, toQuery(words), options);
      const printHits = ({ record, hits }: Pick<ScannedRecord, 'record' | 'hits'>): Promise<void> =>
        printLines(
          hits
            .filter((hit) => flags.all || isStanding(hit))
            .map((hit) =>
              options.json
                ? JSON.stringify({ id: record.id, kind: record.kind, ...hitJson(hit) })
                : `${record.id}: ${hitLine(hit)}`,
            ),
        );
      for await (const scanned of scanRecords(workspace, query, newJob())) {
        summary.add(scanned);
        if (scanned.hits.length > 0) await printHits(scanned);
      }
      for await (const found of findSecrets(workspace, query, newJob())) {
        summary.secrets += found.hits.filter(isStanding).length;
        await printHits(found);
      }
      tell(String(summary));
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
    command.addOption(
      new Option(`--${name} <match>`, MEANINGS[name]).conflicts(
        DECISIONS.filter((other) => other !== name),
      ),
    );
  }
  command.action(
    async (id: string, flags: { reviewer: string } & Partial<Record<Decision, string>>) => {
      const options = globalOptions(command);
      const decision = DECISIONS.find((name) => flags[name] !== undefined);
      if (!decision)
        throw new WinnowError(
          'usage',
          'Give --confirm, --dismiss or --reopen, with the match that scan printed.',
        );
      using workspace = await workspaceFor(options);
      const request = { ...targetOf(workspace, id, options), hit: flags[decision] ?? '', decision };
      const { key, summary } = decideEvidence(workspace, request, { author: flags.reviewer });
      await (options.json ? printJson(recordJson(workspace, key)) : print(`${id}: ${summary}`));
    },
  );
}
