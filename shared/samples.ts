// The samples that the window offers. Each is a part of `resources/sample`, in a workspace of its own.

export const SAMPLE_IDS = ['chat', 'scene', 'counselor', 'note', 'whole'] as const;
export type SampleId = (typeof SAMPLE_IDS)[number];

interface SampleContents {
  /** The user's copy and its workspace have this name, so changing it would lose their work. */
  name: string;
  folders: string[];
}

export const SAMPLES: Record<SampleId, SampleContents> = {
  chat: { name: 'Chat sample', folders: ['chat'] },
  scene: {
    name: 'Scene sample',
    folders: ['examples', 'experiments', 'hidden', 'inbox', 'lore', 'state'],
  },
  counselor: { name: 'Counselor sample', folders: ['counselors'] },
  note: { name: 'Note sample', folders: ['kb'] },
  whole: { name: 'Sample', folders: ['.'] },
};
