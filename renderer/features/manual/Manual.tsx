import { ArrowLeft } from 'lucide-react';
import { type ReactElement, useCallback, useState } from 'react';
import { Button } from '../../ui/Button.tsx';
import { ManualPage } from './ManualPage.tsx';
import { type Chapter, CONTENTS, type Place, searchManual } from './pages.ts';

interface ChapterListProps extends Chapter {
  current: Place;
  onChoose(place: Place): void;
}

function ChapterList({ title, entries, current, onChoose }: ChapterListProps): ReactElement {
  const isCurrent = ({ path, anchor = current.anchor }: Place): boolean =>
    path === current.path && anchor === current.anchor;
  return (
    <section>
      <h3 className="eyebrow">{title}</h3>
      {entries.map((entry) => (
        <button
          key={entry.title}
          type="button"
          className="row nav-item"
          aria-current={isCurrent(entry) ? 'page' : undefined}
          onClick={() => onChoose({ ...entry })}
        >
          <span className="truncate">{entry.title}</span>
        </button>
      ))}
    </section>
  );
}

export default function Manual({ start }: { start: Place }): ReactElement {
  const [visited, setVisited] = useState([start]);
  const [query, setQuery] = useState('');
  const follow = useCallback((next: Place) => setVisited((places) => [...places, next]), []);
  const place = visited.at(-1) ?? start;
  const chapters = query.trim() === '' ? CONTENTS : searchManual(query);
  const openFirst = (): void => {
    const first = chapters[0]?.entries[0];
    if (first) follow(first);
  };
  return (
    <>
      <div className="stack manual-side">
        <div className="row">
          <Button
            icon={ArrowLeft}
            look="quiet"
            label="The page before"
            disabled={visited.length === 1}
            onClick={() => setVisited(visited.slice(0, -1))}
          />
          <input
            type="search"
            aria-label="Search the manual"
            placeholder="Search the manual"
            value={query}
            onChange={({ target }) => setQuery(target.value)}
            onKeyDown={({ key }) => key === 'Enter' && openFirst()}
          />
        </div>
        <nav className="stack" aria-label="Contents">
          {chapters.map((chapter) => (
            <ChapterList key={chapter.title} {...chapter} current={place} onChoose={follow} />
          ))}
          {chapters.length === 0 && <p className="muted">No page has all these words.</p>}
        </nav>
      </div>
      <ManualPage place={place} onFollow={follow} />
    </>
  );
}
