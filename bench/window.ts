// Times the real window, from an input until the frame that shows its result has been drawn.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ElectronApplication, Page } from 'playwright';
import { median, percentile, printTable } from './harness.ts';

export const FIRST_ROW = '[aria-rowindex="2"]';
export const RECORD_TITLE = '.record-header h1';

type Input = { key: string } | { click: string };

/** Gives the path of its default workspace. */
export function prepareHome(home: string): string {
  mkdirSync(home, { recursive: true });
  writeFileSync(join(home, 'settings.json'), JSON.stringify({ reviewer: 'benchmark' }));
  return join(home, 'Default.winnow');
}

export class Timings {
  readonly byName = new Map<string, number[]>();

  note(name: string, milliseconds: number): void {
    this.byName.set(name, [...(this.byName.get(name) ?? []), milliseconds]);
  }

  print(title: string): void {
    printTable(
      [`${title}, ms`, 'Median', '95th percentile'],
      [...this.byName].map(([name, times]) => [
        name,
        median(times).toFixed(0),
        percentile(times, 0.95).toFixed(0),
      ]),
    );
  }
}

/** The page keeps the clock, so that driving it adds nothing. `until` is text that must appear. */
export async function timeUntilChanged(
  page: Page,
  input: Input,
  selector: string,
  until = '',
): Promise<number> {
  await page.waitForTimeout(200);
  const watcher = await page.evaluateHandle(
    ([watched, wanted]) => {
      const text = (): string | undefined => document.querySelector(watched)?.textContent;
      const before = text();
      const pressed = new Promise<Event>((resolve) => {
        for (const type of ['keydown', 'click'])
          addEventListener(type, resolve, { capture: true, once: true });
      });
      // Asking at every frame would keep the page drawing, and so slow what is being timed.
      const changed = new Promise<void>((resolve, reject) => {
        const observer = new MutationObserver(() => {
          if (text() === before || !text()?.includes(wanted)) return;
          observer.disconnect();
          resolve();
        });
        const everything = { childList: true, characterData: true, attributes: true };
        void pressed.then(() => observer.observe(document.body, { subtree: true, ...everything }));
        setTimeout(() => reject(new Error(`${watched} never changed.`)), 60_000);
      });
      const elapsed = Promise.all([pressed, changed]).then(async ([{ timeStamp }]) => {
        await new Promise(requestAnimationFrame);
        await new Promise((resolve) => setTimeout(resolve));
        return performance.now() - timeStamp;
      });
      return { elapsed };
    },
    [selector, until] as const,
  );
  await ('key' in input ? page.keyboard.press(input.key) : page.click(input.click));
  return await watcher.evaluate(({ elapsed }) => elapsed);
}

/** Gives the most that the engine, the main process and the page have each held so far, in MB. */
export async function peakMemory(app: ElectronApplication): Promise<number[]> {
  // Without a timer to hold it, an idle main process may collect the promise before it has settled.
  const processes = await app.evaluate(async (electron) => {
    await new Promise((resolve) => setTimeout(resolve));
    return electron.app.getAppMetrics();
  });
  return ['Winnow engine', 'Browser', 'Tab'].map((wanted) => {
    const found = processes.find(({ name, type }) => (name ?? type) === wanted);
    return (found?.memory.peakWorkingSetSize ?? Number.NaN) / 1000;
  });
}

export async function showSection(page: Page, title: string): Promise<void> {
  await page.click(`nav [title="${title}"]`);
  await page.waitForSelector(FIRST_ROW);
  await page.focus('[role=grid]');
}

export async function openFirstRecord(page: Page, section = 'To audit'): Promise<void> {
  await showSection(page, section);
  await page.keyboard.press('Enter');
  await page.waitForSelector(RECORD_TITLE);
}
