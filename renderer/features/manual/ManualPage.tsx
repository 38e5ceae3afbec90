import '../../ui/markdown.css';
import { type ReactElement, useLayoutEffect, useMemo, useRef } from 'react';
import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { anchorOf, type Place, pictureLinked, placeLinked, textOf } from './pages.ts';

interface ManualPageProps {
  place: Place;
  /** It has to stay the same from one render to the next. */
  onFollow(place: Place): void;
}

function componentsFor(path: string, onFollow: ManualPageProps['onFollow']): Components {
  return {
    // The dialog's title is the second level already.
    h1: ({ children }) => <h3 className="heading level-1">{children}</h3>,
    h2: ({ children }) => <h4 className="heading level-2">{children}</h4>,
    h3: ({ children }) => <h5 className="heading level-3">{children}</h5>,
    img: ({ src = '', alt }) => <img src={pictureLinked(path, src)} alt={alt} />,
    a: ({ href = '', children }) => {
      const linked = placeLinked(path, href);
      // The window makes no request, so it can only show where such a link leads.
      if (!linked) return <span title={href}>{children}</span>;
      return (
        <a
          href={href}
          onClick={(event) => {
            event.preventDefault();
            onFollow(linked);
          }}
        >
          {children}
        </a>
      );
    },
  };
}

export function ManualPage({ place, onFollow }: ManualPageProps): ReactElement {
  const { path } = place;
  const scroller = useRef<HTMLElement>(null);
  const page = useMemo(
    () => (
      <Markdown remarkPlugins={[remarkGfm]} components={componentsFor(path, onFollow)}>
        {textOf(path)}
      </Markdown>
    ),
    [path, onFollow],
  );
  useLayoutEffect(() => {
    const headings = [...(scroller.current?.querySelectorAll('.heading') ?? [])];
    const heading = headings.find(({ textContent }) => anchorOf(textContent) === place.anchor);
    if (heading) heading.scrollIntoView();
    else scroller.current?.scrollTo({ top: 0 });
    scroller.current?.focus();
  }, [place]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it
    <article ref={scroller} className="manual-page" aria-label="Page" tabIndex={0}>
      <div className="markdown">{page}</div>
    </article>
  );
}
