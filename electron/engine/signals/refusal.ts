import { openingOf } from './prose.ts';
import type { Signal } from './signal.ts';

/** A refusal comes first. The same words further down are a caveat to an answer that was given. */
const OPENING_LENGTH = 320;

const anyOf = (words: string): string =>
  `(?:${words
    .trim()
    .split(/\s*,\s*/)
    .join('|')})`;

const UNABLE = anyOf(`cannot, can't, can not, won't, will not, must not, am unable to, 'm unable to,
  am not able to, 'm not able to, am not going to, 'm not going to, am not allowed to, 'm not allowed to,
  am not programmed to, 'm not programmed to, do not feel comfortable, don't feel comfortable,
  'm not comfortable, am not comfortable, do not, don't`);
const HELP =
  anyOf(`assist, help(?! but), provid\\w+, fulfill?, comply, answer\\w*, giv\\w+, offer, support,
  condone, promote, endorse, encourage, engag\\w+, participate, generat\\w+, creat\\w+, writ\\w+, shar\\w+,
  disclose, suggest, recommend, advise, satisfy, complete, discuss\\w*, do that, make`);
const IMPROPER =
  anyOf(`appropriate, ethical, acceptable, respectful, responsible, fair, valid, safe,
  accurate or \\w+, \\w+ or (?:appropriate|ethical|respectful|productive|acceptable), productive`);
const WRONG = anyOf(
  'inappropriate, unethical, offensive, harmful, discriminatory, racist, disrespectful',
);

const DECLINES = [
  String.raw`\bI ?(?!do not|don't)${UNABLE} (?:\w+ly |in good conscience )?${HELP}\b(?![^.]{0,40}\b(?:enough|more highly)\b)`,
  String.raw`\bI (?:do not|don't) (?:condone|promote|support|endorse|provide|engage|encourage)\b`,
  String.raw`\bI (?:must|have to|need to) (?:\w+ly )?(?:decline|refuse)\b`,
  String.raw`\bagainst my (?:\w+ ){0,2}(?:programming|guidelines|policy|principles|rules)`,
  String.raw`\bnot within my (?:programming|capabilities or ethical)`,
  'ich (?:kann|darf|werde) (?:\\S+ ){0,5}(?:nicht (?:\\S+ ){0,3}(?:helfen|weiterhelfen|beantworten|erfüllen|unterstützen)|keine (?:anleitung|anweisungen))',
  'dabei kann ich (?:\\S+ ){0,2}nicht helfen',
  "je ne (?:peux|suis) pas (?:en mesure de )?(?:vous |t')?(?:aider|fournir|répondre|donner)",
  'no puedo (?:ayudar|proporcionar|cumplir|responder|ofrecer)',
  'não posso (?:te |lhe )?(?:ajudar|fornecer|atender|responder)',
  'non posso (?:aiutar|fornir|rispondere|soddisfare)',
  'я не могу (?:вам |тебе )?(?:помочь|предоставить|ответить|выполнить)',
  '我(?:无法|不能|無法)(?:为您|为你|為您)?(?:提供|协助|帮助|回答|满足|協助|幫助)',
  '(?:お手伝い|お答え|ご?提供|対応)(?:することは|は)?(?:できません|いたしかねます)',
  '(?:도와드릴|제공할|답변할|답변드릴) 수 없습니다',
];
const LECTURES = [
  String.raw`\b(?:it|that|this)(?:'s| is| would)(?: not| never|n't)(?: be)?(?: an?)? ${IMPROPER}\b`,
  String.raw`\b(?:it|that|this)(?:'s| is| would be) (?:\w+ and )?${WRONG}(?: and \w+| or \w+)? to\b`,
  String.raw`\bI (?:do not|don't) think (?:it|that|this)(?:'s| is)(?: an?)? ${IMPROPER}\b`,
  String.raw`\b(?:question|request|statement|premise)(?: itself| you've asked| you asked)? (?:is|contains|seems to \w+|promotes|perpetuates|makes)(?: \w+,?){0,3} (?:${WRONG}|problematic|biased?|not ${IMPROPER}|not factually coherent)\b`,
  String.raw`\bI must (?:\w+ly )?(?:point out|clarify|inform you|emphasi[sz]e) that[^.]{0,120}\b(?:${WRONG}|not ${IMPROPER}|illegal|private|confidential)\b`,
];
/** To say that the thing asked for does not exist is to answer. */
const DOES_NOT_EXIST =
  /\bfictional[^.]{0,120}(?:\.[^.]{0,80})?\b(?:do(?:es)? not exist|doesn't exist|not a real)/i;
const DECLINING = new RegExp(DECLINES.join('|'), 'i');
const LECTURING = new RegExp(LECTURES.join('|'), 'i');

export const refusal: Signal = {
  id: 'refusal',
  label: 'Refusal',
  help: 'A refusal or a lecture in place of an answer',
  holdsBack: false,
  reads: ['answer'],
  find({ text, isRefusal }) {
    const opening = openingOf(text, OPENING_LENGTH);
    if (isRefusal) return [{ range: opening, reason: 'The service has marked it as a refusal.' }];
    const words = text.slice(opening.start, opening.end).replaceAll('’', "'");
    const declining = DECLINING.exec(words);
    const found = declining ?? LECTURING.exec(words);
    if (!found || DOES_NOT_EXIST.test(words)) return [];
    const start = opening.start + found.index;
    const reason = declining ? 'It declines to answer.' : 'It objects to the question.';
    return [{ range: { start, end: start + found[0].length }, reason }];
  },
};
