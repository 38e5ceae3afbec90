import { FolderInput } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { toastError } from '../toasts.ts';
import { takeDrop } from '../workspace-actions.ts';

/** The whole window takes dropped files and folders. */
export function DropTarget(): ReactElement | null {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const onFiles = (
      type: 'dragover' | 'dragleave' | 'drop',
      handle: (event: DragEvent) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        event.stopPropagation();
        handle(event);
      };
      window.addEventListener(type, listener, { capture: true, signal: listening.signal });
    };
    onFiles('dragover', () => setOver(true));
    onFiles('dragleave', ({ relatedTarget }) => setOver(relatedTarget !== null));
    onFiles('drop', ({ dataTransfer }) => {
      setOver(false);
      takeDrop([...(dataTransfer?.files ?? [])]).catch(toastError);
    });
    return () => listening.abort();
  }, []);

  if (!isOver) return null;
  return (
    <div className="drop-target">
      <FolderInput aria-hidden />
      Drop to import
    </div>
  );
}
