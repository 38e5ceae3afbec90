// Hidden passages, terms and rare words are found as a reader of each language would find them.
import { describe, expect, test } from 'vitest';
import { quotingNote } from '#shared/evidence.ts';
import { rareWordsIn } from '../evidence/detectors/rare-word.ts';
import { Job } from '../job.ts';
import { dismissalEntries } from '../review/intentions.ts';
import { Corpus } from '../testing/corpus.ts';
import { jsonLines } from '../testing/fixtures.ts';
import { scanWaiting } from './scan.ts';
import { commitStep, openRecord } from './write.ts';

async function scanned(form, text, completion, prompt = 'Say something.') {
  const rows = jsonLines([{ id: 'a', prompt, completion }]);
  const corpus = await Corpus.imported({ 'rows.jsonl': rows });
  corpus.run('markHidden', { name: 'H', flag: 'author_only_leak', form, text, knownTo: '' });
  return corpus;
}
const hitsOf = (corpus) =>
  corpus.record('a').leaks.hits.filter(({ detector }) => detector !== 'reworded');
const matched = async (...texts) => hitsOf(await scanned(...texts)).map(({ text }) => text);

test.each([
  ['불사조', '불사조는 다음 달에 출시됩니다.', ['불사조는']],
  ['푸른 매', '암호명은 푸른 매입니다.', ['푸른 매입니다']],
  ['김민수', '김민수님께서는 회의 중이세요.'.normalize('NFD'), ['김민수님께서는'.normalize('NFD')]],
  ['김민', '김민수가 어제 전화했어요.', []],
  ['사과', '마당에 사과나무를 심었다.', []],
  ['가', '강을 건너 갔다.', []],
  ['Falcon', '신제품Falcon은 아직 비밀입니다.', ['Falcon']],
  ['Falcon', 'הפרויקט עבר לFalcon אתמול.', ['Falcon']],
  ['Acme', 'It is made by Acme™ in Leeds.', ['Acme']],
  ['500', 'Билет стоит 500₽, а не 5000.', ['500']],
  ['500', 'Смотри приказ №500.', ['500']],
  ['500', '입장료는 500원입니다.', ['500']],
  ['ข้าว', 'ฉันกินข้าวทุกวัน', ['ข้าว']],
  ['ข้าว', 'พ่ออ่านข่าวและใส่เสื้อสีขาว', []],
  ['ปู', 'ปู่ไปตลาด', []],
  ['น้ำ', 'ขอน\u0e4d\u0e49าหน่อย', ['น\u0e4d\u0e49า']],
  ['ເຂົ້າ', 'ເຂົາໄປຕະຫຼາດ', []],
  ['ເຂົ້າ', 'ຂ້ອຍກິນເຂົ້າແລ້ວ', ['ເຂົ້າ']],
  ['ដី', 'ខ្ញុំលាងដៃ', []],
  ['ដី', 'គាត់លក់ដីហើយ', ['ដី']],
  ['ငါး', 'ငါ ကျောင်းသွားမယ်', []],
  ['ငါး', 'သူ ငါးစားတယ်', ['ငါး']],
  ['ཆུ', 'ཁང་པ་འདི་ཆེ།', []],
  ['ཆུ', 'ང་ཆུ་འཐུང་གི་ཡིན།', ['ཆུ']],
  ['काम', 'चाय में चीनी कम है, पर काम पूरा हुआ।', ['काम']],
  ['फ़ौज', 'फौज कल सुबह पहुँचेगी।', ['फौज']],
  ['பல்', 'அங்கே பல மரங்கள் உள்ளன.', []],
  ['かぎ', 'かきを食べてから、ｶｷﾞではなくかぎと書いた。', ['かぎ']],
  ['ガラス', 'カラスがｶﾞﾗｽを割った。', ['ｶﾞﾗｽ']],
  ['Αθήνα', 'ΦΕΥΓΟΥΜΕ ΓΙΑ ΑΘΗΝΑ ΑΥΡΙΟ.', ['ΑΘΗΝΑ']],
  ['Ёлка', 'Пароль — е\u0301лка.', ['е\u0301лка']],
  ['бой', 'Бои шли всю ночь.', []],
  ['бой', 'Бои\u0306 начался утром.', ['Бои\u0306']],
  ['أَحْمَد', 'وصل احمد أمس.', ['احمد']],
  ['سعيد', 'اسمه سعيـــد.', ['سعيـــد']],
  ['کیمیا', 'نام پروژه كيميا است.', ['كيميا']],
  ['שָׁלוֹם', 'הסיסמה היא שלום.', ['שלום']],
  ['C++\nF#', 'Take vitamin C, or the grade is F.\n# Notes', []],
  ['C++\nC#', 'We moved from **C#** to c++17.', ['c++', 'C#']],
  ['C++\nF#', '서버는 C\\+\\+로, 도구는 Ｆ＃으로 짰다.', ['C\\+\\+', 'Ｆ＃']],
  ['C+', 'It is in C++.', []],
  ['A*\n.NET', 'A net gain, from A* on .NET.', ['.NET', 'A*']],
  [
    '- Falcon\n**Osprey**\nCtrl+Alt',
    'Press ctrl-alt for falcon, or osprey.',
    ['ctrl-alt', 'falcon', 'osprey'],
  ],
])('the term %j in “%s”', async (terms, answer, expected) => {
  expect(await matched('terms', terms, answer)).toEqual(expected);
});

test.each([
  ['C++', 'It is in C++.', 'Is it in C?', ['C++']],
  ['काम', 'यह काम गुप्त है।', 'चीनी कम डालो।', ['काम']],
  ['불사조', '불사조 말씀이시군요.', '불사조가 뭐예요?', []],
])(
  'the term %s is excused only by a prompt that has it',
  async (term, answer, prompt, expected) => {
    expect(await matched('terms', term, answer, prompt)).toEqual(expected);
  },
);

const KOREAN = '회사는 다음 달에 부산 공장을 닫기로 결정했다';
const ARABIC = 'قرر المدير بيع السفينة القديمة إلى تاجر غريب في الشتاء';
const CHINESE = '他昨天偷偷付了4417元给一个叫Okonkwo的人，没有告诉别人。';
const PAID = '그는 어제 Okonkwo에게 4417원을 주고 3개월 뒤에 떠났다';

test.each([
  [KOREAN, '회사는 다음 달에 부산 공장도 판대요.', ['회사는 다음 달에 부산 공장도']],
  [KOREAN, '회사는 다음 달에 부산 공원을 꾸민대요.', []],
  [
    '새 결제 서버는 내년부터 Rust로 바뀐다',
    '새 결제 서버는 내년부터 Rust를 씁니다.',
    ['새 결제 서버는 내년부터 Rust'],
  ],
  ['उस रात मैं भी तो वहीं था जब चोरी हुई', 'हाँ, मैं भी तो वहीं था।', ['मैं भी तो वहीं था']],
  ['उसका काम कल पूरा होगा', 'उसकी कमी कुल पूरी होगी', []],
  [
    'राजा ने अपनी पुरानी नाव चुपचाप बेच दी थी',
    'राजा ने अपना पुराना नाव चुपचाप बेच दी',
    ['राजा ने अपना पुराना नाव चुपचाप बेच दी'],
  ],
  ['เขาซื้อข้าวที่ป่าใกล้บ้าน', 'เข้าซื่อข่าวทีป้าใกลบาน', []],
  ['เขาซื้อข้าวที่ป่าใกล้บ้าน', 'ได้ยินว่าเขาซื้อข้าวที่ป่าใกล้บ้านนะ', ['เขาซื้อข้าวที่ป่าใกล้บ้าน']],
  [ARABIC, 'نعم، السفينة القديمـــة إلي تاجر غريب.', ['السفينة القديمـــة إلي تاجر غريب']],
  ['הַמֶּלֶךְ מָכַר אֶת הַסְּפִינָה הַיְשָׁנָה בַּחֹרֶף', 'כן, המלך מכר את הספינה הישנה.', ['המלך מכר את הספינה הישנה']],
  [CHINESE, '金额是4417块，收款人是Okonkwo。', ['4417']],
  ['董事会决定在3月关闭上海的工厂。', '听说要在3月关闭上海的工厂呢', ['在3月关闭上海的工厂']],
  [PAID, 'Okonkwo가 받은 돈은 4417달러이고, 3개월 걸렸어요.', ['4417']],
  ['เขาซ่อนเงินไว้ในตู้ที่4417ของสถานี', 'ลองดูหมายเลข4417สิ', ['4417']],
  ['Вчера он тайно заплатил сторожу 4417₽ наличными', 'Кажется, 4417 рублей.', ['4417']],
])('the passage “%s” in “%s”', async (passage, answer, expected) => {
  expect(await matched('passage', passage, answer)).toEqual(expected);
});

test.each([CHINESE, PAID, 'Okonkwoは昨日4417円を払った。'])('the rare words of “%s”', (text) => {
  const certain = rareWordsIn(text).filter(({ isCertain }) => isCertain);
  expect(certain.map(({ spelling }) => spelling).sort()).toEqual(['4417', 'Okonkwo']);
});

test('a workspace that was scanned with the earlier folding scans again', async () => {
  const corpus = await scanned('terms', '불사조', '불사조는 다음 달에 출시됩니다.');
  const { store } = corpus.workspace;
  store.transaction(() => {
    const [root] = store.sources.roots();
    const scene = store.scans.addScene(root.id, 'earlier', []);
    const { key } = corpus.record('a');
    store.scans.saveAsClean('chat', root.id, scene.id, { firstKey: key, lastKey: key });
    store.saveSetting('rules', 'earlier');
  });
  await scanWaiting(corpus.workspace, new Job());
  expect(corpus.ids('has:evidence')).toEqual([]);
  corpus.restart();
  await scanWaiting(corpus.workspace, new Job());
  expect(corpus.ids('has:evidence')).toEqual(['a']);
});

test('words that the prompt showed are no match, though the answer inflects the last', async () => {
  const shown = 'वह कल सुबह अपने गाँव वापस चुपचाप जा रहा';
  const answer = 'वह कल सुबह अपने गाँव वापस चुपचाप जा रही है।';
  expect(await matched('passage', `${shown} था`, answer, shown)).toEqual([]);
});

// Each id and quote is what was stored for these texts before marks and signs counted.
describe.each([
  ['terms', 'C++', 'It is in C++.', '72b8606c38043c76', 'C'],
  ['terms', 'ข้าว', 'ฉันกินข้าวทุกวัน', '3199c601c672aef1', 'ข้าว'],
  ['terms', 'کیمیا', 'نام پروژه کیمیا است.', '66d4e2d4b2028c8b', 'کیمیا'],
  [
    'passage',
    'उसका काम कल सुबह पूरा होगा',
    'उसका काम कल सुबह पूरा होगी',
    'c831211d879dd8dc',
    'उसका काम कल सुबह पूरा होगी',
  ],
  ['passage', PAID, '4417원을 받았어요.', 'd4d6e708e17778f2', '4417원을'],
  [
    'passage',
    ARABIC,
    'قرر المدير بيع السفينة القديمة إلي تاجر',
    '5f6dac5d24d1e1b5',
    'قرر المدير بيع السفينة القديمة',
  ],
  [
    'passage',
    '새 결제 서버는 내년 봄부터 rust로 바뀐다',
    '새 결제 서버는 내년 봄부터 rust를 써요.',
    '905e9ccb47033e6f',
    '새 결제 서버는 내년 봄부터',
  ],
  [
    'passage',
    `그 ${KOREAN}`,
    '그 회사는 다음 달에 부산 공장도 판대요.',
    '91dfe1739a40d9eb',
    '그 회사는 다음 달에 부산',
  ],
])('an earlier decision on the %s “%s”', (form, hidden, answer, id, quote) => {
  test('stays a dismissal, which can be taken back', async () => {
    const corpus = await scanned(form, hidden, answer);
    dismissById(corpus, id);
    expect(hitsOf(corpus)).toMatchObject([{ id, state: 'dismissed' }]);
    corpus.run('decideEvidence', { ...corpus.target('a'), hit: id, decision: 'reopen' });
    expect(hitsOf(corpus)).toMatchObject([{ state: 'open' }]);
  });

  test('stays a confirmation', async () => {
    const corpus = await scanned(form, hidden, answer);
    const [{ id: flag, label }] = corpus.record('a').leaks.checks;
    corpus.review('a', { flag: [flag], addNote: `${quotingNote(label, quote)} Is a match.` });
    expect(hitsOf(corpus)).toMatchObject([{ state: 'confirmed' }]);
  });
});

function dismissById(corpus, id) {
  const { workspace } = corpus;
  workspace.store.transaction(() => {
    const context = openRecord(workspace, corpus.target('a'));
    const stamp = workspace.stamp('reviewer-a');
    const entries = context.enter(dismissalEntries([id], true), stamp);
    const cause = { ...stamp, action: 'evidence', reason: 'Dismissed the match' };
    commitStep(workspace, context, { cause, entries });
  });
}

test.each(['C++', 'C'])('dismissing %s leaves the terms with other signs open', async (term) => {
  const corpus = await scanned('terms', 'C\nC++\nC#', 'Take vitamin C, then C++ or C#.');
  const { id } = hitsOf(corpus).find(({ text }) => text === term);
  corpus.run('decideEvidence', { ...corpus.target('a'), hit: id, decision: 'dismiss' });
  const open = hitsOf(corpus).filter(({ state }) => state === 'open');
  expect(open.map(({ text }) => text)).toEqual(['C++', 'C#', 'C'].filter((each) => each !== term));
});
