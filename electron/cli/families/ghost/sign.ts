import { resolve, sep } from 'node:path';
import type { Command } from 'commander';
import { toFailure, WinnowError } from '#shared/errors.ts';
import type { Amendment } from '#shared/families/ghost/counselor.ts';
import { checkSignable } from '#shared/families/ghost/signable.ts';
import { listOf } from '#shared/wording.ts';
import { filled } from '../../arguments.ts';
import { commonOptions, printResult, run } from '../../context.ts';
import { diffOf } from '../../diff.ts';
import { printJson, tell } from '../../output.ts';
import { keyChoiceFor } from '../../passphrase.ts';

interface SignFlags {
  key: string;
  signer: string;
  acknowledge?: boolean;
  startOver?: boolean;
}

function tellAmendment({ number, changes, decisions, isNeeded }: Amendment): void {
  tell(
    isNeeded ? `This signs amendment ${number}.` : 'Nothing has changed since it was last signed.',
  );
  for (const change of changes) tell(diffOf(change) ?? `${change.path} has changed.`);
  for (const { decision, author, reason } of decisions)
    tell(`decision: ${decision} (${author}): ${reason}`);
}

async function sign(path: string, flags: SignFlags): Promise<string[]> {
  const { key, signer, acknowledge, startOver: startsOver } = flags;
  const record = { path, root: commonOptions().root };
  const review = await run('reviewSigning', { record, startsOver });
  if (review.mayStartOver) tell('To replace the earlier signatures, add --start-over.');
  const acknowledged = review.toAcknowledge.map(({ id }) => id);
  checkSignable(review, { signer, acknowledged });

  for (const { path: file, sha256 } of review.documents) tell(`${sha256}  ${file}`);
  if (review.amendment) tellAmendment(review.amendment);
  for (const { sort, rule, text } of review.toAcknowledge)
    tell(`${sort === 'person' ? 'confirm' : sort}: ${text} [${rule}]`);
  if (review.subject === 'creation' && !acknowledge)
    throw new WinnowError(
      'refused',
      'Nothing was signed. Read the records and the lines above, then add --acknowledge.',
    );
  if (resolve(key).startsWith(`${review.root}${sep}`))
    tell(
      `The key "${key}" lies among the records, and could be shared with them. Move it out of ${review.root}.`,
    );
  const signing = await keyChoiceFor(signer, key);
  return await run(
    'signRecord',
    { record, startsOver, signing, seal: review.seal, acknowledged },
    { author: signer },
  );
}

export function addSign(program: Command): void {
  program
    .command('sign')
    .description(
      'sign a corpus manifest in place, or a creation record with its charter and manifest; signing that again adds an amendment',
    )
    .argument('<path>', 'the manifest or the creation record')
    .requiredOption('--key <file>', 'an OpenSSH Ed25519 private key')
    .requiredOption('--signer <name>', 'who signs; for a creation record, its operator', filled)
    .option('--acknowledge', 'accept the printed warnings and person checks')
    .option('--start-over', 'replace the chain of signatures with a new creation signature')
    .action(async (path: string, flags: SignFlags) => {
      const files = await sign(path, flags).catch(async (error) => {
        const { code, message, details } = toFailure(error);
        if (commonOptions().json && code === 'refused')
          await printJson({ signed: false, files: [], problems: [message, ...details] });
        throw error;
      });
      const line = `Signed as ${flags.signer}, in ${listOf(files)}.`;
      await printResult({ signed: true, files }, [line]);
    });
}

export function addBundle(program: Command): void {
  program
    .command('bundle')
    .description('export a signed creation record as a folder that ssh-keygen can verify')
    .argument('<path>', 'the creation record')
    .argument('<dir>', 'a new folder')
    .action(async (path: string, folder: string) => {
      const record = { path, root: commonOptions().root };
      const bundle = await run('exportBundle', { record, folder });
      if (bundle.hasChangedSince)
        tell(
          'The counselor has changed since it was signed. The bundle holds what was signed, without those changes.',
        );
      const heading = `Exported to ${folder}. Its README has every check, also for PowerShell. To check its signatures, run there:`;
      await printResult(bundle, [heading, bundle.command]);
    });
}
