import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { dataFolder } from '#engine/locations.ts';

// A damaged setting falls back by itself, and never keeps the window from opening.
const settingsSchema = z.object({
  reviewer: z.string().optional().catch(undefined),
  recent: z.array(z.string()).catch([]),
  /** The folder in which a file dialog was last answered, by the dialog's purpose. */
  lastFolders: z.record(z.string(), z.string()).catch({}),
  window: z
    .object({ width: z.int(), height: z.int(), maximised: z.boolean() })
    .optional()
    .catch(undefined),
});

type Settings = z.infer<typeof settingsSchema>;

const settingsFile = (): string => join(dataFolder(), 'settings.json');

let current: Settings | undefined;

function load(): Settings {
  try {
    return settingsSchema.parse(JSON.parse(readFileSync(settingsFile(), 'utf8')));
  } catch {
    return settingsSchema.parse({});
  }
}

export function settings(): Settings {
  current ??= load();
  return current;
}

export function updateSettings(change: Partial<Settings>): void {
  current = { ...settings(), ...change };
  const temporary = `${settingsFile()}.tmp`;
  try {
    mkdirSync(dataFolder(), { recursive: true });
    writeFileSync(temporary, JSON.stringify(current, null, 2), { flush: true });
    renameSync(temporary, settingsFile());
  } catch (error) {
    // They still hold until the window closes, and no record depends on them.
    console.error('The settings could not be saved:', error);
  }
}
