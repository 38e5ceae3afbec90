// Korean writes particles and endings onto a word, so a word may end before the next space.
import type { FoldedText } from './folded-text.ts';

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;

const PARTICLE = anyOf(`
  이 가 은 는 을 를 의 에 엔 에서 에선 에게 에겐 께 한테 더러 로 으로 론 으론 서 써 와 과 랑 도 만 뿐
  부터 까지 조차 마저 마다 밖에 처럼 같이 보다 만큼 대로 나 나마 든 든지 야 아 여 요 다 고 며 면 지 죠
  란 인 일 임 한 할 함 된 될 됨 님 씨 들 네 측 쯤 짜리`);
/** These begin the forms of "to be", "to do" and "to become", which have too many endings to list. */
const VERB = anyOf(`
  입니 이었 이어 이에 이라 이니 이잖 이거 이군 이구 이지 이던 인데 인가 인지 일까 였 예요 라 거든 잖
  하 합니 했 해 한다 되 됩니 됐 돼 된다 시키 시켰 당하 당했`);
const ENDING = new RegExp(`^${PARTICLE}{0,4}(?:$|${VERB})`);

/** No word has endings of more letters than this. */
const MAX_LETTERS = 40;

/** Folding takes a syllable apart, and this is the range of the consonants that begin one. */
const beginsSyllable = (letter: number): boolean => letter >= 0x1100 && letter <= 0x1112;

/** Tells whether the unit, from this letter on, holds only Korean endings or nothing. */
export function isEndingFrom(text: FoldedText, unit: number, letter: number): boolean {
  const end = text.at(unit + 1);
  if (letter === end) return true;
  if (!beginsSyllable(text.hash(letter, 1)) || end - letter > MAX_LETTERS) return false;
  return ENDING.test(text.letters.slice(letter, end).normalize());
}
