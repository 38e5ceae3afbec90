import type { Command } from 'commander';
import { chainLines, headline, problemsOf, type Verified } from '#shared/verification.ts';
import { countOf } from '#shared/wording.ts';
import { commonOptions, printResult, run } from '../context.ts';
import { diffOf } from '../diff.ts';
import { EXIT } from '../output.ts';

function linesOf(verified: Verified): string[] {
  const { path, changes, rows, remarks = [] } = verified;
  return [
    `${path}: ${headline(verified)}`,
    ...[...problemsOf(verified), ...remarks, ...chainLines(verified)].map((line) => `  ${line}`),
    ...(rows?.unknown
      ? [`  This workspace does not have ${countOf(rows.unknown, 'record')} of it.`]
      : []),
    ...changes.flatMap((change) => diffOf(change) ?? []),
  ];
}

function toJson(results: Verified[]): object {
  const { ok, state, signer, signedAt, fingerprint, rows } =
    results.find((each) => !each.ok) ?? results[0] ?? {};
  return {
    ok,
    signer,
    state,
    signedAt,
    fingerprint,
    ...rows,
    problems: results.flatMap(problemsOf),
    remarks: [...new Set(results.flatMap(({ remarks = [] }) => remarks))],
    chain: results.flatMap(({ chain = [] }) => chain),
    changes: results
      .flatMap(({ changes }) => changes)
      .map((change) => ({ path: change.path, diff: diffOf(change) })),
  };
}

export function addVerify(program: Command): void {
  program
    .command('verify')
    .description('verify an export, a signed record, or each signed record in a folder')
    .argument('<path>', 'an export, a manifest, a creation record or a folder')
    .option('--signers <file>', "an allowed_signers file; without it, Winnow's own")
    .option('--revoked <file>', "revoked public keys; without it, Winnow's own list")
    .action(async (path: string, { signers, revoked }: { signers?: string; revoked?: string }) => {
      const { root } = commonOptions();
      const results = await run('verifyPath', { path, root, signers, revoked });
      if (results.some(({ ok }) => !ok)) process.exitCode = EXIT.refused;
      await printResult(toJson(results), results.flatMap(linesOf));
    });
}
