// Measures agreement in each kind of record: on the verdict, on each flag and on each rubric question.
import type { Agreement, AgreementReport } from '#shared/agreement.ts';
import { termFor } from '#shared/query/parse.ts';
import type { Job } from '../../job.ts';
import type { Kind } from '../../kind.ts';
import { alphaOf, compare, pairsIn } from '../../measures/comparisons.ts';
import { Multiset } from '../../measures/multiset.ts';
import { kindsOf } from '../../records/kinds.ts';
import type { VerdictRow } from '../../store/verdicts.ts';
import type { Workspace } from '../../workspace.ts';
import { keysOf } from '../bulk.ts';
import { both } from '../counting.ts';
import { inWorkspace } from '../handler.ts';
import { questionsAskedIn } from '../rubrics.ts';
import { QuestionAgreement } from './rubric-agreement.ts';

type ComparedVerdict = Pick<VerdictRow, 'reviewer' | 'status' | 'flags' | 'isBlind'>;

const PRESENT = '-is:missing';

function measure(
  head: Pick<Agreement, 'id' | 'label' | 'about'>,
  verdicts: Multiset<ComparedVerdict[]>,
  answerOf: (verdict: ComparedVerdict) => string,
): Agreement {
  const units = verdicts.map((unit) =>
    unit.map((verdict) => ({ name: verdict.reviewer, answer: answerOf(verdict) })),
  );
  const pairs = pairsIn(units).map(({ reviewers, answers }) => ({
    reviewers,
    ...compare(answers),
  }));
  return { ...head, ...alphaOf(units, false), pairs, judges: [], onOtherScale: 0 };
}

/** Leaves out bulk verdicts and rulings. */
async function ofVerdicts(
  workspace: Workspace,
  { name: kind, review }: Kind,
  query: string,
  job: Job,
): Promise<AgreementReport> {
  const units = new Multiset<ComparedVerdict[]>();
  const selection = { kind, view: `by:* ${PRESENT}`, query };
  for (const key of await keysOf(workspace, { selection }, job)) {
    units.add(workspace.store.verdicts.firstHand(key));
    if (job.isDue) await job.yieldAndReport();
  }
  const shared = units.filter(({ length }) => length > 1);
  const checklist = (shared.size > 0 && review?.vocabulary.checklist) || [];
  const questions = [
    measure({ id: 'status', label: 'Verdict', about: 'verdict' }, units, ({ status }) => status),
  ];
  await job.each(checklist, ({ id, label }) => {
    const isFlagged = ({ flags }: ComparedVerdict): string => String(flags.includes(id));
    questions.push(measure({ id, label, about: 'flag' }, shared, isFlagged));
  });
  const verdicts = shared.flat();
  const blind = verdicts.filter(({ isBlind }) => isBlind).size;
  return { kind, records: shared.size, verdicts: verdicts.size, blind, questions };
}

/** Covers each question that is asked of one of the records, or has an answer on one. */
async function ofRubrics(
  workspace: Workspace,
  { name: kind }: Kind,
  query: string,
  job: Job,
): Promise<Agreement[]> {
  const { questions } = workspace.rubrics.rubrics;
  if (questions.length === 0) return [];
  const scope = [termFor('kind', kind), PRESENT, both(query)].join(' ').trim();
  const measures = new Map(questions.map((each) => [each.id, new QuestionAgreement(each, scope)]));
  const selection = { kind, view: `has:rubric-answer ${PRESENT}`, query };
  for (const key of await keysOf(workspace, { selection }, job)) {
    const answers = workspace.store.rubricAnswers.compared(key);
    for (const [id, toIt] of Map.groupBy(answers, ({ question }) => question))
      measures.get(id)?.add(toIt);
    if (job.isDue) await job.yieldAndReport();
  }
  const asked = await questionsAskedIn(workspace, { kind, view: PRESENT, query }, job);
  return [...measures.values()]
    .filter(({ question, hasAnswers }) => hasAnswers || asked.has(question.id))
    .map((each) => each.measure());
}

export const agreementHandlers = inWorkspace({
  /** Covers each kind in which two reviewers read one record, or a rubric asks something. */
  async readAgreement(workspace, { query }, { job }) {
    const reports: AgreementReport[] = [];
    for (const kind of kindsOf(workspace.store).all.filter(({ review }) => review)) {
      const report = await ofVerdicts(workspace, kind, query, job);
      const questions = await ofRubrics(workspace, kind, query, job);
      if (report.records > 0 || questions.length > 0)
        reports.push({ ...report, questions: [...report.questions, ...questions] });
    }
    return reports;
  },
});
