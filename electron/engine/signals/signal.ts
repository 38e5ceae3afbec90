// What a signal provides. Each is a file in this folder, and a line in its index.
import type { CutOff } from '#shared/conversation.ts';
import type { SignalInfo } from '#shared/signals.ts';
import type { TextRange } from '#shared/text.ts';

/**
 * An `answer` is all that the assistant says aloud in a turn, and a `field` is one string of a
 * structured answer. What is `given` comes from the user, the system or a tool.
 */
export type TextRole = 'answer' | 'reasoning' | 'field' | 'given';

export interface ReadText {
  pointer: string;
  text: string;
  role: TextRole;
  /** This is the user's turn that it answers. */
  question: string;
  /** These are the system's and the user's turns so far, of which the question is the last. */
  prompt: string[];
  /** A call to a tool follows, so the text may lead up to that. */
  leadsToCall?: boolean;
  /** These two hold what the row itself says of the text. */
  isRefusal?: boolean;
  cutOff?: CutOff;
}

export interface Sign {
  range: TextRange;
  /** Says in a sentence what was seen. */
  reason: string;
}

export interface Signal extends SignalInfo {
  reads: TextRole[];
  /** It must take no longer than in proportion to the text. */
  find(read: ReadText): Sign[];
}
