import { Dot, Play } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useState } from 'react';
import type {
  PacketInfo,
  ReviewCell,
  ReviewRow,
  ReviewTable,
} from '#shared/families/commonplace/reviews.ts';
import { countOf, humanise } from '#shared/wording.ts';
import { type OwnKeys, useOwnKeys } from '../../../app/commands/own-keys.ts';
import { Badge } from '../../../ui/Badge.tsx';
import { Button } from '../../../ui/Button.tsx';
import { CloseDialog } from '../../../ui/Dialog.tsx';
import { appearanceOf, FRESHNESS } from './badges.tsx';
import { openDocument } from './open.ts';
import { PacketDialog } from './PacketDialog.tsx';
import { StartDialog } from './StartDialog.tsx';

interface WorkToStart {
  note: string;
  criterion?: string;
}

interface RowProps {
  root: number;
  row: ReviewRow;
  criteria: ReviewTable['criteria'];
  onStart(work: WorkToStart): void;
  onResolve(packet: PacketInfo): void;
}

function Mark({ cell }: { cell: ReviewCell }): ReactElement {
  if (cell.state === 'missing') return <Dot className="muted" aria-hidden />;
  const { icon: Icon, tone } =
    cell.state === 'invalid' ? FRESHNESS.invalid : appearanceOf(cell.outcome);
  return (
    <span className={`cell-mark ${tone}`} data-state={cell.state}>
      <Icon aria-hidden />
    </span>
  );
}

function describe(cell: ReviewCell): string {
  if (cell.state === 'missing') return 'not reviewed';
  const outcome = cell.state === 'invalid' ? '' : cell.outcome;
  return [outcome, cell.state, countOf(cell.findings, 'finding')].filter(Boolean).join(', ');
}

function Row({ root, row, criteria, onStart, onResolve }: RowProps): ReactElement {
  const { note, title, isGone, errors, cells, packet } = row;
  return (
    <tr>
      <th scope="row">
        <div className="row">
          <button
            type="button"
            className="list-main"
            title={note}
            aria-disabled={isGone}
            onClick={() => isGone || openDocument(root, note, 'source')}
          >
            <span className="truncate">{title}</span>
            <code className="muted truncate">{isGone ? `Gone: ${note}` : note}</code>
          </button>
          {errors > 0 && <Badge tone="danger">{countOf(errors, 'error')}</Badge>}
          {packet?.resolution === 'pending' && (
            <Button small onClick={() => onResolve(packet)}>
              Resolve packet…
            </Button>
          )}
          {!isGone && (
            <Button
              icon={Play}
              look="quiet"
              label={`Start work on ${title}`}
              onClick={() => onStart({ note })}
            />
          )}
        </div>
      </th>
      {criteria.map(({ name, label }) => {
        const cell = cells[name];
        if (!cell) return <td key={name} title={`${label} does not apply`} />;
        const said = `${label}: ${describe(cell)}`;
        const open = (): void =>
          cell.state === 'missing'
            ? onStart({ note, criterion: name })
            : openDocument(root, cell.path);
        return (
          <td key={name}>
            <button
              type="button"
              tabIndex={-1}
              aria-label={said}
              title={[said, ...('causes' in cell ? cell.causes.slice(0, 2) : [])].join('\n')}
              onClick={open}
            >
              <Mark cell={cell} />
            </button>
          </td>
        );
      })}
    </tr>
  );
}

const KEYS: OwnKeys = {
  title: 'In the table',
  keys: [
    { keys: 'Tab', label: 'Next note' },
    { keys: '← ↑ ↓ →', label: 'Move among the cells' },
    { keys: 'Enter', label: 'Open the result, or request one' },
  ],
};

/** Tab goes from note to note, and the arrow keys reach the cells. */
function moveFocus(event: KeyboardEvent): void {
  const from = event.target instanceof HTMLElement ? event.target : null;
  const cell = from?.closest<HTMLTableCellElement>('td, th');
  const row = cell?.closest('tr');
  if (!from || !cell || !row || !event.key.startsWith('Arrow')) return;
  const isVertical = ['ArrowUp', 'ArrowDown'].includes(event.key);
  const line = isVertical
    ? [...(row.parentElement?.children ?? [])].flatMap((each) =>
        each === row ? from : (each.children[cell.cellIndex]?.querySelector('button') ?? []),
      )
    : [...row.querySelectorAll('button')];
  line[line.indexOf(from) + (['ArrowUp', 'ArrowLeft'].includes(event.key) ? -1 : 1)]?.focus();
  event.preventDefault();
}

const sample = (
  outcome: string,
  state: 'fresh' | 'stale' | 'orphaned' | 'invalid' = 'fresh',
): ReviewCell => ({ state, outcome, findings: 0, path: '', causes: [] });
const LEGEND: [string, ReviewCell][] = [
  ...['pass', 'warn', 'fail', 'report'].map((outcome): [string, ReviewCell] => [
    humanise(outcome),
    sample(outcome),
  ]),
  ['Stale or orphaned', sample('pass', 'stale')],
  ['Invalid', sample('', 'invalid')],
  ['Not reviewed', { state: 'missing' }],
];

export function Legend(): ReactElement {
  return (
    <ul className="row wrapping muted legend" aria-label="Legend">
      {LEGEND.map(([label, cell]) => (
        <li key={label} className="row">
          <Mark cell={cell} />
          {label}
        </li>
      ))}
    </ul>
  );
}

interface ReviewMatrixProps {
  root: number;
  table: ReviewTable;
}

export function ReviewMatrix({ root, table: { criteria, rows } }: ReviewMatrixProps): ReactElement {
  const [work, setWork] = useState<WorkToStart>();
  const [packet, setPacket] = useState<PacketInfo>();
  useOwnKeys(KEYS);
  return (
    <>
      <table
        className="matrix"
        data-crowded={criteria.length > 8}
        aria-label="Notes against criteria"
        onKeyDown={moveFocus}
      >
        <thead>
          <tr>
            <th scope="col">Note</th>
            {criteria.map(({ name, lens, label }) => (
              <th key={name} scope="col" title={name}>
                <span className="criterion">
                  <span className="muted">{humanise(lens)}</span>
                  <span>{label}</span>
                </span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <Row
              key={row.note}
              root={root}
              row={row}
              criteria={criteria}
              onStart={setWork}
              onResolve={setPacket}
            />
          ))}
        </tbody>
      </table>
      {work && (
        <CloseDialog value={() => setWork(undefined)}>
          <StartDialog root={root} {...work} />
        </CloseDialog>
      )}
      {packet && <PacketDialog root={root} packet={packet} onClose={() => setPacket(undefined)} />}
    </>
  );
}
