import { answerAt, type Conversation, type Turn } from '#shared/conversation.ts';
import { type ExportFormat, those } from './format.ts';
import {
  openaiCaveats,
  openaiMessagesOf,
  reasonAgainstOpenai,
  settingsOf,
  tooFewRows,
} from './openai-rows.ts';

/** The service refuses a conversation that does not end with the assistant. */
const upToAnswer = ({ turns }: Conversation): Turn[] => turns.slice(0, answerAt(turns) + 1);

export const openai: ExportFormat = {
  id: 'openai',
  label: 'OpenAI fine-tuning',
  help: 'Each row has one conversation with its tools, and no other key.',
  takes: 'accepted',
  isBare: true,
  columns: { messages: 'messages' },
  optionalColumns: { tools: 'json', parallel_tool_calls: 'bool' },
  body: ({ conversation }) => ({
    messages: openaiMessagesOf(upToAnswer(conversation)),
    ...settingsOf(conversation),
  }),
  reasonAgainst: (conversation) => reasonAgainstOpenai(conversation, upToAnswer(conversation)),
  caveatsForRow(conversation) {
    const turns = upToAnswer(conversation);
    const caveats = those([
      [
        turns.length < conversation.turns.length,
        'the turns after the last answer are left behind, since OpenAI refuses a conversation that ends otherwise',
      ],
      [
        turns.some(({ mask }) => mask === 'masked'),
        'a turn is masked with "weight": 0, which OpenAI honours and TRL ignores. For TRL, export the format "messages"',
      ],
    ]);
    return [...caveats, ...openaiCaveats(turns)];
  },
  caveatsForSplits: tooFewRows,
};
