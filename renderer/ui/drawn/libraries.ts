// The libraries that draw formulas and colour code are large, so they load after the first screen.
import { create } from 'zustand';

type Libraries = Partial<typeof import('./typesetting.ts')>;

export const useLibraries = create<Libraries>(() => ({}));

let isAsked = false;

/** Loads them when the window has nothing else to do, which is usually before they are needed. */
export function loadLibraries(): void {
  if (isAsked) return;
  isAsked = true;
  const load = async (): Promise<void> => {
    const { formulaHtml, coloursOf } = await import('./typesetting.ts');
    useLibraries.setState({ formulaHtml, coloursOf });
  };
  requestIdleCallback(load, { timeout: 200 });
}
