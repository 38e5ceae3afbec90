import type { ReactElement } from 'react';
import type { OtherKey } from '#shared/conversation.ts';
import { JsonText } from './JsonText.tsx';

/** The keys of a turn or a row that Winnow does not read, each with its value. */
export function KeyList({ title, keys }: { title: string; keys: OtherKey[] }): ReactElement | null {
  if (keys.length === 0) return null;
  return (
    <div className="other-keys">
      <span className="muted">{title}</span>
      <dl>
        {keys.map(({ key, pointer, json }) => (
          <div key={`${pointer} ${key}`} className={/^[[{]/.test(json) ? 'nested' : undefined}>
            <dt className="mono json-name">{key}:</dt>
            <dd>
              <JsonText json={json} pointer={pointer} isFolded />
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
