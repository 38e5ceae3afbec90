import type { CSSProperties, ReactElement } from 'react';
import type { ConfusionMatrix, MatrixCell } from '#shared/agreement.ts';
import { countOf, formatNumber } from '#shared/wording.ts';
import { showListed } from '../../app/navigation.ts';
import { ScrollArea } from '../../ui/ScrollArea.tsx';
import { useFirstRows } from '../../ui/use-first-rows.tsx';

const ROWS_AT_FIRST = 30;

interface ConfusionTableProps {
  matrix: ConfusionMatrix;
  /** Names whose answers the rows are, and whose the columns. */
  sides: [string, string];
}

interface CellProps extends Pick<ConfusionTableProps, 'sides'> {
  cell: MatrixCell | undefined;
  most: number;
}

function Cell({ cell, most, sides }: CellProps): ReactElement {
  if (!cell) return <td className="muted">0</td>;
  const { row, column, count, query } = cell;
  const said = `${sides[0]}: ${row}, ${sides[1]}: ${column}, ${countOf(count, 'record')}`;
  return (
    <td>
      <button
        type="button"
        aria-label={said}
        title={said}
        data-agrees={row === column}
        style={{ '--share': count / most } as CSSProperties}
        onClick={() => showListed(query)}
      >
        {formatNumber(count)}
      </button>
    </td>
  );
}

/** Each cell opens its records. */
export function ConfusionTable({ matrix, sides }: ConfusionTableProps): ReactElement {
  const { labels, cells } = matrix;
  const byRow = Map.groupBy(cells, ({ row }) => row);
  const { shown, more } = useFirstRows(labels, ROWS_AT_FIRST);
  const most = cells.reduce((largest, { count }) => Math.max(largest, count), 0);
  return (
    <ScrollArea label={`Confusion matrix of ${sides.join(' and ')}`} className="confusion">
      <table>
        <thead>
          <tr>
            <td />
            <th scope="colgroup" colSpan={labels.length}>
              {sides[1]}
            </th>
          </tr>
          <tr>
            <th scope="col">{sides[0]}</th>
            {labels.map((label) => (
              <th key={label} scope="col" className="muted">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((row) => (
            <tr key={row}>
              <th scope="row" className="muted">
                {row}
              </th>
              {labels.map((column) => (
                <Cell
                  key={column}
                  cell={byRow.get(row)?.find((cell) => cell.column === column)}
                  most={most}
                  sides={sides}
                />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </ScrollArea>
  );
}
