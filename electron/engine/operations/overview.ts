// The overview's charts. Each bar is counted by the query that it opens.

import { termFor } from '#shared/query/parse.ts';
import type { Selection } from '#shared/queue.ts';
import type { Bar, Chart } from '#shared/queues.ts';
import { isStatus, STATUS_LABELS } from '#shared/review.ts';
import { humanise } from '#shared/wording.ts';
import type { Job } from '../job.ts';
import type { Column, Kind } from '../kind.ts';
import { kindsOf } from '../records/kinds.ts';
import { SIGNAL_INFOS } from '../signals/index.ts';
import type { ValueRows } from '../store/conditions.ts';
import { ownColumn } from '../store/query-fields.ts';
import { SLOTS } from '../store/summaries.ts';
import type { Workspace } from '../workspace.ts';
import { countRecords } from './browse.ts';
import { countByValue, faultOf, kindIn, narrowed, rowsOf } from './counting.ts';
import { inWorkspace } from './handler.ts';
import { chartsOfQuestion } from './question-charts.ts';
import { scanIfAskedFor } from './scan.ts';

/** A verdict in bulk says nothing of leaks, since nobody looked. */
const JUDGED = '-status:draft -is:bulk';
const MOST_BARS = 8;
const MOST_DAYS = 30;

const STATES: [label: string, query: string][] = [
  ['To audit', 'is:unaudited -is:disputed'],
  ['Reviewers disagree', 'is:disputed'],
  ['Audited here', 'is:read'],
  ['Judged in bulk', 'is:audited is:bulk'],
];

function chartOf(id: string, title: string, bars: Bar[], most = MOST_BARS): Chart {
  return { id, title, bars: bars.slice(0, most), omitted: Math.max(0, bars.length - most) };
}

class Charts {
  readonly #workspace: Workspace;
  readonly #selection: Selection;
  readonly #job: Job;

  constructor(workspace: Workspace, selection: Selection, job: Job) {
    this.#workspace = workspace;
    this.#selection = selection;
    this.#job = job;
  }

  count(query: string): Promise<number> {
    return countRecords(this.#workspace, narrowed(this.#selection, query), { job: this.#job });
  }

  async countsBy(field: string, query = '', own?: ValueRows): ReturnType<typeof countByValue> {
    const selection = narrowed(this.#selection, query);
    const rows = own ?? (await rowsOf(this.#workspace, field, selection, this.#job));
    return countByValue(this.#workspace, selection, rows, this.#job);
  }

  async bars(field: string, labelOf = (value: string): string => value): Promise<Bar[]> {
    const counts = [...(await this.countsBy(field)).values()];
    return counts.map(({ value, count }) => ({
      label: labelOf(value),
      count,
      query: termFor(field, value),
    }));
  }

  async progress(of: number): Promise<Chart> {
    const bars = [];
    for (const [label, query] of STATES)
      bars.push({ label, query, of, count: await this.count(query) });
    return chartOf('progress', 'Progress', bars);
  }

  async byDay(): Promise<Chart> {
    const days = (await this.bars('judged')).sort((a, b) => (a.label < b.label ? 1 : -1));
    const chart = chartOf('days', 'Verdicts over time', days, MOST_DAYS);
    return { ...chart, bars: chart.bars.reverse() };
  }

  async byFlag({ review }: Kind, of: number): Promise<Chart> {
    const counts = await this.countsBy('flag', JUDGED);
    const bars = (review?.vocabulary.checklist ?? []).map(({ id, label }) => ({
      label,
      of,
      count: counts.get(id)?.count ?? 0,
      query: `${termFor('flag', id)} ${JUDGED}`,
    }));
    const isOfLeaks = review?.vocabulary.leaks?.length === bars.length;
    const title = isOfLeaks ? 'Leak rate by flag' : 'Rate of each flag';
    return chartOf('flag', title, bars, bars.length);
  }

  async byColumn(kind: Kind, column: Column): Promise<Chart> {
    const { id, label } = column;
    // Its field in a query may cover other columns too.
    const rows = ownColumn(SLOTS[kind.display.columns.indexOf(column)] ?? '');
    const { measure, query } = faultOf(kind);
    const faulty = `${query.includes(' ') ? `(${query})` : query} ${JUDGED}`;
    const judged = await this.countsBy(id, JUDGED, rows);
    const found = await this.countsBy(id, faulty, rows);
    const bars = [...judged].map(([name, { value, count: of }]) => ({
      label: value || 'None given',
      of,
      count: found.get(name)?.count ?? 0,
      query: `${termFor(id, value)} ${faulty}`,
    }));
    const isTelling = judged.size > Number(judged.has(''));
    const title = `${humanise(measure)} rate by ${label.toLowerCase()}`;
    return chartOf(id, title, isTelling ? bars : []);
  }
}

export const overviewHandlers = inWorkspace({
  async readOverview(workspace, request, { job }) {
    await scanIfAskedFor(workspace, request.query, job, request.view);
    const present = narrowed(request, '-is:missing');
    const kind = kindsOf(workspace.store).named(kindIn(workspace, present));
    const counts = new Charts(workspace, { ...present, kind: kind.name }, job);
    const { measure, query } = faultOf(kind);
    const records = await counts.count('');
    const judged = await counts.count(JUDGED);
    const statusLabel = (status: string): string =>
      isStatus(status) ? STATUS_LABELS[status] : `“${status}”`;

    const charts = [
      await counts.progress(records),
      chartOf('status', 'Verdicts', await counts.bars('status', statusLabel)),
      await counts.byDay(),
    ];
    if (judged > 0 && kind.review?.vocabulary.checklist.length) {
      charts.push(await counts.byFlag(kind, judged));
      const charted = kind.display.columns.filter((each) => !each.isProse && !each.isUncharted);
      for (const column of charted) charts.push(await counts.byColumn(kind, column));
    }
    for (const question of workspace.catalogue.questions)
      charts.push(...(await chartsOfQuestion(workspace.store, counts, question)));
    const signalLabel = (id: string): string =>
      SIGNAL_INFOS.find((each) => each.id === id)?.label ?? id;
    charts.push(chartOf('signal', 'Signals', await counts.bars('signal', signalLabel)));
    charts.push(chartOf('rule', 'Commonest findings', await counts.bars('rule')));
    return {
      kind: kind.name,
      records,
      measure,
      judged,
      found: await counts.count(`(${query}) ${JUDGED}`),
      arrived: await counts.count(`${JUDGED} audit:arrived`),
      charts: charts.filter(({ bars }) => bars.length > 0),
    };
  },
});
