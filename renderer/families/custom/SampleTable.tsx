// Shows the first rows of a file, under a menu on each column that says what the column is for.
import { ChevronDown } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useEffect, useRef, useState } from 'react';
import {
  columnNameOf,
  type Mark,
  type Marks,
  type SampleColumn,
} from '#shared/families/custom/kind-file.ts';
import { MARK_LABELS, MARKS, markOn, withMarked } from '#shared/families/custom/marks.ts';
import { shorten } from '#shared/wording.ts';
import { Button } from '../../ui/Button.tsx';
import { Keys } from '../../ui/Keys.tsx';
import { Menu, MenuItem } from '../../ui/Menu.tsx';

const KEYS: Record<Mark, string> = {
  prompt: 'p',
  answer: 'a',
  conversation: 'c',
  id: 'i',
  hidden: 'h',
  parsed: 'o',
};
const ON_SEVERAL: Mark[] = ['prompt', 'answer', 'hidden'];
/** A column whose cells are all shorter than this is drawn narrow. */
const SHORT_CELL = 24;
const NAME_LENGTH = 24;

/** Without a `mark`, the column loses the one that it has. */
function marked(marks: Marks, pointer: string, mark?: Mark): Marks {
  const changed = mark ?? markOn(marks, pointer);
  if (!changed || (mark && marks[mark].includes(pointer))) return marks;
  const others = ON_SEVERAL.includes(changed) ? marks[changed].filter((at) => at !== pointer) : [];
  return withMarked(marks, changed, mark ? [...others, pointer] : others);
}

function markLabel(marks: Marks, pointer: string): string {
  const mark = markOn(marks, pointer);
  if (!mark) return 'Mark as…';
  const isNumbered = mark !== 'hidden' && marks[mark].length > 1;
  return `${MARK_LABELS[mark]}${isNumbered ? ` ${marks[mark].indexOf(pointer) + 1}` : ''}`;
}

/** A wide table opens at its prompt, and not at whichever columns come first. */
function firstToShow(columns: SampleColumn[], { prompt, conversation }: Marks): number {
  const [wanted] = [...conversation, ...prompt];
  return Math.max(
    0,
    columns.findIndex(({ pointer }) => pointer === wanted),
  );
}

interface HeadingProps {
  pointer: string;
  marks: Marks;
  isCurrent: boolean;
  onFocus(): void;
  onMark(mark?: Mark): void;
}

function Heading({ pointer, marks, isCurrent, onFocus, onMark }: HeadingProps): ReactElement {
  const name = columnNameOf(pointer);
  const mark = markOn(marks, pointer);
  const label = markLabel(marks, pointer);
  const trigger = (
    <Button
      small
      icon={ChevronDown}
      look={mark && 'primary'}
      aria-label={`${name}: ${label}`}
      tabIndex={isCurrent ? 0 : -1}
      onFocus={onFocus}
    >
      {label}
    </Button>
  );
  return (
    <th scope="col" data-mark={mark}>
      <div className="truncate" title={name}>
        {name}
      </div>
      <Menu trigger={trigger}>
        {MARKS.map((each) => (
          <MenuItem key={each} keys={KEYS[each]} onSelect={() => onMark(each)}>
            {MARK_LABELS[each]}
          </MenuItem>
        ))}
        {mark && <MenuItem onSelect={() => onMark()}>Remove the mark</MenuItem>}
      </Menu>
    </th>
  );
}

/** Names every marked column, since most of a wide table is out of view. */
function MarkedColumns(props: { marks: Marks; onShow(pointer: string): void }): ReactElement {
  const { marks, onShow } = props;
  const used = MARKS.filter((mark) => marks[mark].length > 0);
  return (
    <div className="marked-columns">
      {used.length === 0 && <span className="muted">No column is marked yet.</span>}
      {used.map((mark) => (
        <span key={mark} className="row">
          <span className="muted">{MARK_LABELS[mark]}</span>
          {marks[mark].map((pointer) => (
            <Button key={pointer} small title="Go to this column" onClick={() => onShow(pointer)}>
              {shorten(columnNameOf(pointer), NAME_LENGTH)}
            </Button>
          ))}
        </span>
      ))}
    </div>
  );
}

interface SampleTableProps {
  columns: SampleColumn[];
  marks: Marks;
  /** The preview shows the row at this index. */
  row: number;
  onMarks(marks: Marks): void;
  onRow(row: number): void;
}

export function SampleTable(props: SampleTableProps): ReactElement {
  const { columns, marks, row, onMarks, onRow } = props;
  const table = useRef<HTMLTableElement>(null);
  const [focused, setFocused] = useState(() => firstToShow(columns, marks));
  const current = Math.min(focused, columns.length - 1);
  const rows = [...(columns[0]?.cells.keys() ?? [])];
  const focusColumn = (index: number): void => {
    const button = table.current?.querySelectorAll<HTMLElement>('thead button')[index];
    button?.focus({ preventScroll: true });
    button?.closest('th')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  };
  useEffect(() => {
    table.current?.tBodies[0]?.rows[row]?.cells[0]?.scrollIntoView({ block: 'nearest' });
  }, [row]);
  useEffect(() => {
    table.current
      ?.querySelector('[tabindex="0"]')
      ?.closest('th')
      ?.scrollIntoView({ block: 'nearest', inline: 'start' });
  }, []);

  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (key === 'Enter' && (ctrlKey || metaKey)) {
      event.preventDefault();
      table.current?.closest('form')?.requestSubmit();
    }
    if (ctrlKey || metaKey || altKey) return;
    // React passes up the keys of an open menu too. A letter then chooses its item, which closes it.
    const items = (target as Element).closest('.menu')?.querySelectorAll<HTMLElement>('.menu-item');
    if (items) {
      items[MARKS.findIndex((mark) => KEYS[mark] === key.toLowerCase())]?.click();
      return;
    }
    const setMark = (mark?: Mark): void =>
      onMarks(marked(marks, columns[current]?.pointer ?? '', mark));
    const actions: Record<string, () => void> = {
      arrowleft: () => focusColumn(current - 1),
      arrowright: () => focusColumn(current + 1),
      home: () => focusColumn(0),
      end: () => focusColumn(columns.length - 1),
      arrowup: () => onRow(Math.max(0, row - 1)),
      arrowdown: () => onRow(Math.min(rows.length - 1, row + 1)),
      backspace: () => setMark(),
      delete: () => setMark(),
      ...Object.fromEntries(MARKS.map((mark) => [KEYS[mark], () => setMark(mark)])),
    };
    const action = actions[key.toLowerCase()];
    if (action) event.preventDefault();
    action?.();
  };
  const point = (at: number, column: number): void => {
    onRow(at);
    focusColumn(column);
  };

  return (
    <div className="sample">
      <div className="scroll">
        <table ref={table} aria-label="The first rows" onKeyDownCapture={onKeyDown}>
          <thead>
            <tr>
              <th scope="col">
                <span className="visually-hidden">Row</span>
              </th>
              {columns.map(({ pointer }, index) => (
                <Heading
                  key={pointer}
                  pointer={pointer}
                  marks={marks}
                  isCurrent={index === current}
                  onFocus={() => setFocused(index)}
                  onMark={(mark) => onMarks(marked(marks, pointer, mark))}
                />
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((at) => (
              <tr key={at} aria-current={at === row}>
                <th scope="row" onClick={() => onRow(at)}>
                  {at + 1}
                </th>
                {columns.map(({ pointer, cells }, index) => (
                  // biome-ignore lint/a11y/useKeyWithClickEvents: the arrow keys do the same from the headings
                  <td
                    key={pointer}
                    data-mark={markOn(marks, pointer)}
                    onClick={() => point(at, index)}
                  >
                    <div dir="auto" data-short={cells.every(({ length }) => length < SHORT_CELL)}>
                      {cells[at]}
                    </div>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <MarkedColumns
        marks={marks}
        onShow={(wanted) => focusColumn(columns.findIndex(({ pointer }) => pointer === wanted))}
      />
      <p className="muted sample-keys">
        <span>Arrow keys move</span>
        {(['prompt', 'answer'] as const).map((mark) => (
          <span key={mark}>
            <Keys keys={KEYS[mark]} /> {MARK_LABELS[mark].toLowerCase()}
          </span>
        ))}
        <span>
          <Keys keys="Backspace" /> no mark
        </span>
        <span>
          <Keys keys="Mod+Enter" /> save
        </span>
      </p>
    </div>
  );
}
