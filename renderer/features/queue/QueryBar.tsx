import type { Selection } from '#shared/queue.ts';
import './query-bar.css';
import { CircleAlert, Search } from 'lucide-react';
import {
  type KeyboardEvent,
  type ReactElement,
  type Ref,
  useEffect,
  useEffectEvent,
  useId,
  useState,
} from 'react';
import type { Failure } from '#shared/errors.ts';
import { Keys } from '../../ui/Keys.tsx';
import { isUnfinished, type Suggestion, useSuggestions } from './suggestions.ts';

const TYPING_PAUSE_MS = 200;

interface QueryBarProps {
  ref?: Ref<HTMLInputElement>;
  query: string;
  /** The list in which suggestions are counted. */
  scope: Omit<Selection, 'query'>;
  placeholder: string;
  failure?: Failure;
  onChange(query: string): void;
  onDone?(): void;
}

function QueryError({ query, failure }: { query: string; failure: Failure }): ReactElement {
  const { message, range } = failure;
  return (
    <p className="floating query-popup icon-line query-mistake" role="alert">
      <CircleAlert className="danger" aria-hidden />
      <span>
        {range && <code>{query.slice(range.start, range.end)}</code>} {message}
      </span>
    </p>
  );
}

export function QueryBar({
  ref,
  query,
  scope,
  placeholder,
  failure,
  onChange,
  onDone,
}: QueryBarProps): ReactElement {
  /** What has been typed and not yet applied. */
  const [typed, setTyped] = useState<string>();
  const [isOpen, setOpen] = useState(false);
  const [highlighted, setHighlighted] = useState(-1);
  const listId = useId();
  const text = typed ?? query;
  const suggestions = useSuggestions(
    isOpen && (!failure || !text.endsWith(' ')) ? text : undefined,
    scope,
  );

  const apply = (): void => {
    if (typed !== undefined) onChange(typed);
    setTyped(undefined);
  };
  const applyLater = useEffectEvent(apply);
  useEffect(() => {
    const timer =
      typed === undefined || isUnfinished(typed)
        ? undefined
        : setTimeout(applyLater, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  const type = (next: string): void => {
    setTyped(next);
    setOpen(true);
    setHighlighted(-1);
  };
  const finish = (): void => {
    apply();
    setOpen(false);
    onDone?.();
  };
  const take = (suggestion: Suggestion | undefined): void => {
    if (suggestion) type(suggestion.query);
    // The next keys will correct the mistake, and in the list they would be commands.
    else if (failure && typed === undefined) setOpen(false);
    else finish();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const action = {
      ArrowDown: () =>
        suggestions.length > 0 ? setHighlighted((highlighted + 1) % suggestions.length) : finish(),
      ArrowUp: () => setHighlighted(Math.max(-1, highlighted - 1)),
      Enter: () => take(suggestions[highlighted]),
      Escape: finish,
    }[event.key];
    if (!action || event.nativeEvent.isComposing) return;
    event.preventDefault();
    action();
  };

  return (
    <div className="query-bar">
      <Search aria-hidden />
      <input
        ref={ref}
        role="combobox"
        aria-label="Search"
        aria-expanded={suggestions.length > 0}
        aria-controls={listId}
        aria-activedescendant={suggestions[highlighted] && `${listId}-${highlighted}`}
        aria-invalid={failure !== undefined}
        placeholder={placeholder}
        value={text}
        onChange={(event) => type(event.target.value)}
        onClick={() => setOpen(true)}
        onBlur={() => {
          apply();
          setOpen(false);
        }}
        onKeyDown={onKeyDown}
      />
      {text === '' && ref && <Keys keys="/" />}
      <div
        id={listId}
        role="listbox"
        aria-label="Suggestions"
        className="floating query-popup"
        hidden={suggestions.length === 0}
      >
        {suggestions.map((suggestion, index) => (
          <div
            key={suggestion.label}
            id={`${listId}-${index}`}
            className="menu-item"
            role="option"
            tabIndex={-1}
            aria-selected={index === highlighted}
            onMouseDown={(event) => {
              event.preventDefault();
              take(suggestion);
            }}
          >
            <code className="truncate">{suggestion.label}</code>
            <span className="muted">{suggestion.help}</span>
          </div>
        ))}
      </div>
      {failure && suggestions.length === 0 && <QueryError query={query} failure={failure} />}
    </div>
  );
}
