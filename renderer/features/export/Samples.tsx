import { Fragment, type ReactElement, useState } from 'react';
import { valueAt } from '#shared/json/pointer.ts';
import { asList, asText, isObject, type Json } from '#shared/json/value.ts';
import type { SampleRow } from '#shared/training.ts';
import { countOf, shorten } from '#shared/wording.ts';
import { Badge } from '../../ui/Badge.tsx';
import { CheckField } from '../../ui/Field.tsx';
import { MarkedText } from '../../ui/MarkedText.tsx';
import { Section } from '../../ui/Section.tsx';

const SHOWN_LENGTH = 280;
const FACT_LENGTH = 120;

/** Of a long conversation, this many turns are shown at each end. */
const TURNS_AT_EACH_END = 3;

interface Line {
  label: string;
  text: string;
}

const written = (value: Json | undefined): string =>
  typeof value === 'string' ? value : JSON.stringify(value ?? '');

function turnLine(message: Json, column: string | undefined): Line {
  const { role, from, content, value, ...rest } = isObject(message)
    ? message
    : { content: message };
  const said = content ?? value ?? '';
  const others = Object.entries(rest).map(([key, each]) => `${key}: ${written(each)}`);
  const texts = [written(said), ...others].filter(Boolean);
  return {
    label: column ?? asText(role ?? from),
    text: texts.map((text) => shorten(text.replace(/\s+/g, ' '), SHOWN_LENGTH)).join('\n'),
  };
}

/** Gives a line for each message, and for any other value that is too long to stand among the facts. */
function linesOf([key, value]: [string, Json]): Line[] {
  const listed = asList(valueAt(value, '/messages') ?? value);
  const areTurns =
    listed.length > 0 && listed.every((item) => isObject(item) && (item.role ?? item.from));
  if (!areTurns) {
    const text = written(value);
    return text.length > FACT_LENGTH ? [{ label: key, text: shorten(text, SHOWN_LENGTH) }] : [];
  }
  const lines = listed.map((message) => turnLine(message, listed.length > 1 ? undefined : key));
  const skipped = lines.length - 2 * TURNS_AT_EACH_END;
  if (skipped < 2) return lines;
  return lines.toSpliced(TURNS_AT_EACH_END, skipped, {
    label: '…',
    text: countOf(skipped, 'more turn'),
  });
}

function ReadableRow({ row }: Pick<SampleRow, 'row'>): ReactElement {
  const columns = Object.entries(row).filter(
    ([key, value]) => key !== 'id' && !['""', 'null', '[]', '{}'].includes(JSON.stringify(value)),
  );
  const facts = columns.filter((column) => linesOf(column).length === 0);
  return (
    <>
      <dl>
        {columns.flatMap(linesOf).map(({ label, text }, index) => (
          <Fragment key={index}>
            <dt className="muted mono">{label}</dt>
            <dd dir="auto">{text}</dd>
          </Fragment>
        ))}
      </dl>
      <p className="muted">
        {facts.map(([key, value]) => `${key}: ${written(value)}`).join(' · ')}
      </p>
    </>
  );
}

export function Samples({ samples }: { samples: SampleRow[] }): ReactElement {
  const [isJson, setJson] = useState(false);
  return (
    <Section
      title="The first rows"
      aside={
        <CheckField checked={isJson} onChange={setJson}>
          As JSON
        </CheckField>
      }
    >
      <ul className="card">
        {samples.map(({ id, split, row }, index) => (
          <li key={index} className="stack sample-row">
            <div className="row">
              <code className="truncate">{id}</code>
              <Badge>{split}</Badge>
            </div>
            {isJson ? (
              <MarkedText className="mono" text={JSON.stringify(row, null, 2)} />
            ) : (
              <ReadableRow row={row} />
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
