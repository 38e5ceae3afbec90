import { FileText, Image, type LucideIcon, Music, Video } from 'lucide-react';
import { type ReactElement, use, useState } from 'react';
import type { MediaPart } from '#shared/conversation.ts';
import { toFailure } from '#shared/errors.ts';
import { humanise, shorten } from '#shared/wording.ts';
import { useEngine } from '../../app/engine.ts';
import { NOT_IMPORTED, ShownRecord } from './shown-record.ts';

const ICONS: Record<MediaPart['medium'], LucideIcon> = {
  image: Image,
  audio: Music,
  video: Video,
  file: FileText,
};

const nameOf = (source: string): string =>
  source.startsWith('data:') ? 'held in the record' : shorten(source, 2000);

function Picture({ source }: { source: string }): ReactElement {
  const { key } = use(ShownRecord);
  // The cache would otherwise hold every photograph that a quick reviewer has just passed.
  const { data: picture, error } = useEngine('readPicture', { key, source }, { always: true });
  const [isBroken, setBroken] = useState(false);
  const [isEnlarged, setEnlarged] = useState(false);
  if (error) return <p className="warning">{toFailure(error).message}</p>;
  if (!picture) return <div className="picture" />;
  if ('fault' in picture) return <p className="warning">{picture.fault}</p>;
  if (isBroken) return <p className="warning">The picture is damaged, and cannot be drawn.</p>;
  return (
    <button
      type="button"
      className="picture"
      title="Enlarge"
      aria-pressed={isEnlarged}
      onClick={() => setEnlarged(!isEnlarged)}
    >
      <img src={picture.address} alt={nameOf(source)} onError={() => setBroken(true)} />
    </button>
  );
}

/** A picture is drawn. Audio, video and files are only named. */
export function Media({ part: { medium, source, detail } }: { part: MediaPart }): ReactElement {
  const Icon = ICONS[medium];
  const isImported = use(ShownRecord).key !== NOT_IMPORTED;
  return (
    <figure className="media">
      <figcaption className="icon-line muted">
        <Icon aria-hidden />
        <span>
          {humanise(medium)}: {nameOf(source)}
          {detail && ` · detail: ${detail}`}
        </span>
      </figcaption>
      {medium === 'image' && isImported && <Picture key={source} source={source} />}
    </figure>
  );
}
