import type { Command } from 'commander';
import { describeDecision } from '#shared/decisions.ts';
import {
  type CounselorSummary,
  type CounselorView,
  describeSchedule,
  type Invariant,
  tierName,
} from '#shared/families/ghost/counselor.ts';
import { SIGNATURE_LABELS, type Verification } from '#shared/signing.ts';
import { chainLines, signatureLine } from '#shared/verification.ts';
import { countOf } from '#shared/wording.ts';
import { calendarDay } from '../../arguments.ts';
import { commonOptions, findRecord, printResult, run, withinRoot } from '../../context.ts';
import { EXIT, section } from '../../output.ts';

function signatureLines(label: string, verification: Verification): string[] {
  const { state, problems, remarks = [] } = verification;
  const details =
    state === 'unsigned' ? [] : [...problems, ...remarks, ...chainLines(verification)];
  return [`${label}: ${signatureLine(verification)}`, ...details.map((line) => `  ${line}`)];
}

function counselorLines(view: CounselorView): string[] {
  const { name, personaClass, rung, tier, signatures, calibration } = view;
  const promises = view.frame.filter(({ isMade }) => isMade).length;
  const findings = view.findings.map(
    ({ path, severity, message, rule }) => `${path}: ${severity}: ${message} [${rule}]`,
  );
  const corpus = view.corpus.map(({ id, title, copy }) => `${id}\t${title}\t${copy}`);
  const selfTest = view.selfTest.map(({ result, seed }) => `${result}\t${seed}`);
  const reliance = view.reliance.map(({ date, grade, text }) => `${date}\t${grade}\t${text}`);
  const assessments = calibration.entries.map(
    ({ date, assessment, counsel }) => `${date}\t${assessment}\t${counsel}`,
  );
  const decisions = view.decisions.map(
    (each) => `${each.at}\t${each.author}\t${describeDecision(each)}: ${each.reason}`,
  );
  const personChecks = view.failureClasses
    .filter(({ state }) => state !== 'not-applicable')
    .map(({ id, personCheck }) => `${personCheck} [${id}]`);
  return [
    `${name}: a simulation of the class ${personaClass}, at rung ${rung ?? 'unknown'}`,
    `Honest frame: ${promises} of ${view.frame.length} promises`,
    `Records support: ${tierName(tier.supported)}`,
    ...signatureLines('Creation record', signatures.creation),
    ...signatureLines('Manifest', signatures.manifest),
    ...section(`What blocks tier ${tier.supported + 1}`, tier.blockers),
    ...section('Findings', findings),
    ...section('Corpus', corpus),
    ...section('Self-test', selfTest),
    ...section('Reliance', reliance),
    ...section('Calibration', [describeSchedule(calibration.schedule), ...assessments]),
    ...section('Decisions', decisions),
    ...section('Needs review', [...personChecks, ...tier.needsReview]),
  ];
}

export function addCounselor(program: Command): void {
  program
    .command('counselor')
    .description('show a counselor: its tier, signatures, findings and track record')
    .argument('<id>', 'the path of its charter, or of another of its records')
    .action(async (id: string) => {
      const { key } = await findRecord(id);
      const view = await run('readCounselor', { key });
      await printResult(view, counselorLines(view));
    });
}

function invariantLines({ number, title, count, remark, cases }: Invariant): string[] {
  return [
    `${number}. ${title}: ${count ?? 'not measurable'}${remark ? `. ${remark}` : ''}`,
    ...cases.map(({ path, message }) => `   ${path}: ${message}`),
  ];
}

function summaryLine({ name, personaClass, rung, tier, signatures }: CounselorSummary): string {
  const signature = SIGNATURE_LABELS[signatures.creation.state];
  return [
    name,
    personaClass,
    `rung ${rung ?? 'unknown'}`,
    tierName(tier.supported),
    signature,
  ].join('\t');
}

export function addHealth(program: Command): void {
  program
    .command('health')
    .description(
      "report GHOST's seven invariants across counselors; exit 1 if one of the first five is not zero",
    )
    .option('--from <day>', 'count counsel from this day', calendarDay)
    .option('--to <day>', 'count counsel up to this day', calendarDay)
    .action(async ({ from, to }: { from?: string; to?: string }) => {
      const query = commonOptions().root ? await withinRoot('-is:missing') : '';
      const report = await run('readHealth', { from, to, query });
      const { invariants, counselors } = report;
      if (invariants.some(({ shouldBeZero, count }) => shouldBeZero && count !== 0))
        process.exitCode = EXIT.refused;
      await printResult(report, [
        ...invariants.flatMap(invariantLines),
        '',
        countOf(counselors.length, 'counselor'),
        ...counselors.map(summaryLine),
      ]);
    });
}
