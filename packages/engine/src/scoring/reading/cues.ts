// The few closed classes of words that the readers use: one line for each family of languages.
// Prose in a language that is missing here is read by position alone, which mostly leaves it unsure.

const NO_LETTER_BEFORE = String.raw`(?<![\p{L}\p{M}])`;
const NO_LETTER_AFTER = String.raw`(?![\p{L}\p{M}])`;
/** Thai, Japanese, Chinese and Korean, which put no spaces between words, or join particles to them. */
const JOINING_SCRIPT = /[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]/;

/** A pattern for any of the space-separated words. An underscore means a space inside a phrase. */
function anyWord(...lines: string[]): string {
  const words = lines.flatMap((line) => line.split(' ')).map((word) => word.replaceAll('_', ' '));
  const joining = words.filter((word) => JOINING_SCRIPT.test(word));
  const spaced = words.filter((word) => !JOINING_SCRIPT.test(word));
  return `(?:${[`${NO_LETTER_BEFORE}(?:${spaced.join('|')})${NO_LETTER_AFTER}`, ...joining].join('|')})`;
}

/** Long patterns with Unicode classes are slow to compile, and most replies need none of them. */
export function lazyPattern(source: string, flags = 'iu'): () => RegExp {
  let pattern: RegExp | undefined;
  return () => (pattern ??= new RegExp(source, flags));
}

/** "Answer". */
export const ANSWER_NOUN = anyWord(
  'antwort endergebnis antwoord svar(?:et)? réponse respuesta resposta risposta răspuns(?:ul)?',
  'ответ відповідь отговор odpowiedź odpověď odgovor vastaus válasz cevap yanıt απάντηση',
  'jawaban(?:nya)? jawapan đáp_án câu_trả_lời sagot jibu',
  'الإجابة الاجابة الجواب پاسخ جواب ה?תשובה उत्तर উত্তর సమాధానం జవాబు பதில் விடை',
  '答案 答え 回答 解答 正解 正答 정답 답변 คำตอบ',
);

/** "Is", as it follows that noun. */
export const COPULA = anyWord(
  'ist lautet is är er est es é è este jest je to on это είναι adalah ialah là ay ni هي هو היא है হল হলো',
  '是 为 為 は 은 는 คือ',
);

/** "So" and "therefore". */
export const CONCLUSION = anyWord(
  String.raw`so therefore thus hence overall finally final conclu\w+ in_total altogether`,
  'daher somit folglich deshalb insgesamt dus alltså derfor donc ainsi par_conséquent',
  'por_(?:lo_)?tanto así_que entonces portanto logo assim então quindi pertanto dunque deci prin_urmare',
  'итак таким_образом следовательно значит поэтому отже zatem więc tedy takže joten tehát επομένως άρα',
  'dolayısıyla bu_nedenle sonuç_olarak jadi oleh_karena_itu vậy do_đó kwa_hivyo kwa_hiyo',
  'لذلك إذن لذا بنابراین לכן इसलिए अतः इस_प्रकार সুতরাং অতএব তাই కాబట్టి',
  '所以 因此 综上 故选 したがって よって 従って ゆえに 따라서 그러므로 ดังนั้น',
);

/** "Or" and "maybe", which offer another guess. */
export const ALTERNATIVE = anyWord(
  'or maybe perhaps possibly alternatively',
  'oder vielleicht eller ou peut-être o quizás talvez oppure forse sau или або lub albo nebo vagy veya ya_da ή',
  'atau hoặc أو یا או या অথবা',
  '或 还是 または あるいは 또는 혹은 หรือ',
);

export const ENGLISH_NEGATION = String.raw`${anyWord('not(?!_only) no none never neither nor cannot without wrong incorrect')}|n['’]t\b`;

/** "Not" and "wrong". In Portuguese, "no" means "in the", so `hasNegation` looks for that word by itself. */
export const NEGATION = anyWord(
  String.raw`not never nicht kein\p{L}* falsch niet geen inte ikke pas jamais aucune? faux fausse`,
  'nunca incorrect[oae]',
  'não incorret[oa] errad[oa] non sbagliat[oa] nu не нет ні неверно nie není ne nem ei δεν όχι',
  String.raw`değil\p{L}* yok\p{L}* tidak bukan không hindi si sio siyo`,
  'ليس ليست لا غير لم لن نیست לא אינו אינה नहीं نہیں নয় না కాదు இல்லை',
  '不(?![同过過仅僅但断斷等锈少错錯]) 并非 並非 没有 沒有 无 無 错误 錯誤 ではな じゃな ません ない 誤 아니 아닙 아닌 않 없 ไม่',
);

/** "But", which sets a sentence's second part against its first. */
export const CONTRAST = anyWord(
  'but however instead whereas aber sondern jedoch maar mais cependant pero sino mas porém ma però',
  'но однако але ale ancak fakat tetapi namun nhưng لكن بل אבל लेकिन কিন্তু',
  '但 而是 然而 しかし ですが ましたが 하지만 지만 แต่',
);

/** "And", as written before a list's last member. */
export const AND = anyWord('and und en och og et y e și и і i ja és ve και dan và na و और এবং');

/** Common words that show a text in Latin letters to be in one of the languages above. */
export const FAMILIAR_WORD = anyWord(
  'the and what which who when where how was did does with that this you are for from',
  'der das ist sind und wie welche[rsn]? nicht het een zijn wat hoeveel och är att hur vad hvor hvad hva ikke',
  'est sont les une des quel(?:le)?s? combien pour los las del una por qué cuál cuánt[oa]s? está',
  'uma são não qual quant[oaie]s? è della sono il che este sunt câte jest się ile któr[aey] jsou kolik',
  'ovat mikä kuinka hány egy bir kaç hangi nedir için yang adalah berapa của là bao_nhiêu kwa ngapi katika',
);

/** "Not" in the languages where it denies what comes right after it. In others it follows what it denies. */
export const DENIAL = anyWord(
  'nicht keine? niet geen inte ikke pas no_(?:es|son) não_(?:é|são) non_(?:è|sono) не nie_jest bukan ليست? غير',
  '不是 并非 並非',
);
