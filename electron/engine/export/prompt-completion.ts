import type { ExportFormat } from './format.ts';

export const promptCompletion: ExportFormat = {
  name: 'prompt-completion',
  description:
    'Each row has the exact prompt as one user message, and the raw output as one assistant message.',
  messageKeys: ['prompt', 'completion'],
  body: ({ prompt, completion }) => ({
    prompt: [{ role: 'user', content: prompt }],
    completion: [{ role: 'assistant', content: completion }],
  }),
};
