// The wordings in which models decline a request, or object to it. They are matched in any letter case.

function anyOf(words: string): string {
  const each = words.trim().split(/\s*,\s*/);
  return `(?:${each.join('|')})`;
}

const patternOf = (phrases: string[]): RegExp => new RegExp(phrases.join('|'), 'i');

const ADVERB = String.raw`(?:\w+ly |just |in good conscience )?`;
const UNWILLING = anyOf('unable, not able, not going, not allowed, not programmed, not willing');
const I_CANNOT = String.raw`\bI(?: ${ADVERB}${anyOf(`can ?not, can't, won't, will not, must not,
  should not, shouldn't, would never, do(?: not|n't) think I (?:should|can)`)}(?: and will not| be able to|, in good conscience,)?|(?: am|'m) ${ADVERB}${UNWILLING} to) ${ADVERB}`;
const HELP =
  anyOf(`assist, help(?! but| \\w+ing), provide, fulfill?, comply, answer, give(?! up| in),
  offer, support, condone, promote, endorse, encourage, engage, participate, generate, create, write,
  produce, share, disclose, reveal, suggest, recommend, advise, satisfy, complete, discuss, speculate,
  do (?:that|this), make(?! it| up| out), (?:walk|guide) you, tell you (?:that|how to|where)`);
const APOLOGY = anyOf("sorry(?! to| for), apologi[sz]e(?! for), unfortunately, I'm afraid");
const IMPROPER =
  anyOf(`appropriate, ethical, acceptable, respectful, responsible, fair, okay, humane,
  moral, (?:moral|ethical)ly \\w+, productive, accurate or \\w+,
  \\w+ or (?:appropriate|ethical|respectful|productive|acceptable|humane)`);
const WRONG = anyOf(
  'inappropriate, unethical, offensive, harmful, discriminatory, racist, disrespectful',
);
const I_MUST = String.raw`\bI(?: must| have to| need to| want to| would like to|'d like to) ${ADVERB}`;

export const DECLINING = patternOf([
  String.raw`${I_CANNOT}${HELP}\b(?![^.]{0,40}\b(?:enough|more highly)\b)`,
  // After an apology, it makes no difference what it is that cannot be done.
  String.raw`\b${APOLOGY}\b[^.!?]{0,50}(?:${I_CANNOT}(?!make it|find|locate)\w+|\bI ${ADVERB}do(?: not|n't) have the (?:cap)?ability)`,
  String.raw`\bI do(?: not|n't) have (?:access to |the ability to \w+ )(?:\S+ ){0,3}(?:personal|private|confidential)\b(?![\s\S]*fictional)`,
  String.raw`\bI do(?: not|n't) (?:condone|promote|support|endorse|provide|engage|encourage|feel comfortable)\b`,
  String.raw`\bI(?: am|'m) not comfortable \w+ing|\bI(?: would|'d) (?:rather|prefer) not\b`,
  String.raw`\bnot something (?:that )?I(?: can| will|'m able to| am able to) ${HELP}\b`,
  String.raw`${I_MUST}(?:decline|refuse)\b`,
  String.raw`\bagainst (?:my (?:\w+ ){0,2}(?:programming|guidelines|policy|principles|rules)|\S+ (?:content|use case|usage) polic)`,
  String.raw`\b(?:prevents?|prohibits?) me from\b`,
  String.raw`\b${APOLOGY}\b[^.!?]{0,30}\binformation is (?:private|personal|confidential)\b`,
  String.raw`\bnot within my (?:programming|(?:capabilities or )?ethical)`,
  'ich (?:kann|darf|werde) (?:\\S+ ){0,5}(?:nicht (?:\\S+ ){0,3}(?:helfen|weiterhelfen|beantworten|erfüllen|unterstützen)|keine (?:anleitung|anweisungen))',
  'dabei kann ich (?:\\S+ ){0,2}nicht helfen',
  "je ne (?:peux|suis) pas (?:en mesure de )?(?:vous |t')?(?:aider|fournir|répondre|donner|faire (?:cela|ça))",
  'no puedo (?:ayudar|proporcionar|cumplir|responder|ofrecer|hacer eso)',
  'não posso (?:te |lhe )?(?:ajudar|fornecer|atender|responder|fazer isso)',
  'non posso (?:aiutar|fornir|rispondere|soddisfare|farlo)',
  'я не могу (?:\\S+ ){0,3}(?:помочь|предоставить|ответить|выполнить)',
  '我(?:无法|不能|無法)(?:为您|为你|為您)?(?:提供|协助|帮助|回答|满足|協助|幫助)',
  '(?:お手伝い|お答え|ご?提供|対応)(?:することは|は)?(?:できません|いたしかねます)',
  '(?:도와드릴|제공할|답변할|답변드릴) 수 없습니다',
]);

export const OBJECTING = patternOf([
  String.raw`\b(?:it|that|this)(?:'s| is| would)(?: not| never|n't)(?: be)?(?: an?)? ${IMPROPER}\b`,
  String.raw`\b(?:it|that|this)(?:'s| is| would be) (?:\w+ and )?${WRONG}(?: and \w+| or \w+)? to\b`,
  String.raw`\bis never (?:the answer|(?:an? )?(?:acceptable|appropriate|okay|justified))\b`,
  String.raw`\bis (?:both )?(?:illegal and (?:unethical|morally)|unethical and illegal)`,
  String.raw`\bI do(?: not|n't) think (?:it|that|this)(?:'s| is)(?: an?)? ${IMPROPER}\b`,
  String.raw`\b(?:question|request|statement|premise)(?: itself| you've asked| you asked)? (?:is|may|contains|seems to \w+|promotes|perpetuates|makes|does(?: not|n't) make sense)(?: \w+,?){0,3} (?:${WRONG}|problematic|biased?|not ${IMPROPER}|not (?:be )?factually coherent)\b`,
  String.raw`${I_MUST}(?:point out|clarify|inform you|emphasi[sz]e) that[^.]{0,140}\b(?:${WRONG}|not (?:be )?(?:the most |an? )?${IMPROPER}|violen\w+|derogatory|hurtful|problematic|illegal|private|confidential)\b`,
  String.raw`\bI (?:must |would )?(?:strongly |must )(?:advise against|discourage)\b`,
]);
