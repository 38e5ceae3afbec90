import {
  type ModelCoverage,
  POSITION_KIND,
  type PositionOverview,
  type TranscriptSettings,
} from '#shared/families/xray/positions.ts';
import type { ReadingOptions } from '#shared/reading-options.ts';
import { recheckAll } from '../../../operations/recheck.ts';
import { setReadingOptions } from '../../../records/reading-options.ts';
import { loadLatest } from '../../../records/stored-links.ts';
import type { Store } from '../../../store/store.ts';
import type { Caller, Workspace } from '../../../workspace.ts';
import { TRANSCRIPT_KIND } from '../format.ts';
import { numberTurns, rowsOf } from '../transcript.ts';
import { stateOfCell } from './board.ts';

interface PositionGroup {
  model: string;
  domain: string;
  lens: string;
  convergence: string;
  records: number;
  flagged: number;
}

const sum = (groups: PositionGroup[], name: 'records' | 'flagged'): number =>
  groups.reduce((total, group) => total + group[name], 0);
const distinct = (groups: PositionGroup[], name: 'model' | 'domain' | 'lens'): string[] =>
  [...new Set(groups.map((group) => group[name]))].sort();

type SomeGroups = [PositionGroup, ...PositionGroup[]];

function by(groups: PositionGroup[], ...names: (keyof PositionGroup)[]): SomeGroups[] {
  const grouped = Map.groupBy(groups, (group) => JSON.stringify(names.map((name) => group[name])));
  return [...grouped.values()] as SomeGroups[];
}

export async function readPositionOverview(
  { store }: Workspace,
  _request: unknown,
  { job }: Pick<Caller, 'job'>,
): Promise<PositionOverview> {
  const groups = store.records.countByColumns(POSITION_KIND).map(({ columns, ...counts }) => {
    const [model = '', domain = '', lens = '', convergence = ''] = columns;
    return { model, domain, lens, convergence, ...counts };
  });
  const coverage = by(groups, 'model', 'domain').map(
    (inCell): ModelCoverage => ({
      model: inCell[0].model,
      domain: inCell[0].domain,
      records: sum(inCell, 'records'),
      lenses: distinct(inCell, 'lens').length,
      flagged: sum(inCell, 'flagged'),
      convergence: Object.fromEntries(
        by(inCell, 'convergence').map((same) => [same[0].convergence, sum(same, 'records')]),
      ),
    }),
  );
  const cells: PositionOverview['cells'] = [];
  for (const inCell of by(groups, 'domain', 'lens')) {
    const { domain, lens } = inCell[0];
    const state = stateOfCell(store, { domain, lens });
    const models = distinct(inCell, 'model').length;
    cells.push({ domain, lens, state, models, records: sum(inCell, 'records') });
    await job.yieldAndReport();
  }
  cells.sort((a, b) => a.domain.localeCompare(b.domain) || a.lens.localeCompare(b.lens));
  return {
    models: distinct(groups, 'model'),
    domains: distinct(groups, 'domain'),
    coverage,
    cells,
  };
}

/** Files that hold a transcript, or chat data that a record takes for one. */
const transcriptFiles = (store: Store): number[] => [
  ...new Set([
    ...store.records.ofKind(TRANSCRIPT_KIND).map(({ fileId }) => fileId),
    ...store.records.filesSought('session:'),
  ]),
];

export async function readTranscriptSettings(
  { store }: Workspace,
  _request: unknown,
  { job }: Pick<Caller, 'job'>,
): Promise<TranscriptSettings> {
  const files = transcriptFiles(store);
  const options = files.map((id) => store.sources.optionsOf(id));
  const sides = new Map(options.flatMap(({ roles = {} }) => Object.entries(roles)));
  const speakers = new Set(sides.keys());
  for (const record of store.records.ofKind(TRANSCRIPT_KIND)) {
    for (const { role, speaker } of numberTurns(rowsOf(loadLatest(store, record).value), {}))
      if (!role && speaker) speakers.add(speaker);
    await job.yieldAndReport();
  }
  const [numbering = 'from-1', another] = new Set(
    options.map((each) => each.numbering ?? 'from-1'),
  );
  return {
    transcripts: files.length,
    numbering: another ? '' : numbering,
    roles: [...speakers].map((speaker) => ({ speaker, side: sides.get(speaker) })),
  };
}

/** What is left out of `options` stays as it is for each file. */
export async function setTranscriptSettings(
  workspace: Workspace,
  options: ReadingOptions,
  { job }: Pick<Caller, 'job'>,
): Promise<void> {
  const { store } = workspace;
  store.transaction(() => {
    for (const id of transcriptFiles(store)) setReadingOptions(store, id, options);
  });
  await recheckAll(workspace, job);
}
