// The words that the scan knows, by the part that they play. They are written as `fold` leaves them.
import { lazy } from '../lazy.ts';

export type WordTest = (word: string | undefined) => boolean;

export function wordList(list: string): WordTest {
  const words = lazy(() => new Set(list.split(/\s+/)));
  return (word) => word !== undefined && words().has(word);
}

/** What may stand between "answer" and its value. `s` is what is left of "it's". */
export const isLink: WordTest = wordList(`is are was be being s would should will must shall has to equals equal
  a an the here just simply exactly precisely actually indeed obviously clearly definitely probably always still
  therefore thus then of course about approximately roughly around namely as reads option choice letter label number
  usd eur gbp ist lautet ware es seria est sera e era la le el il ni adalah это будет равен равно`);

export const isFunctionWord: WordTest = wordList(`a an the this that these those it its s is are was were be been
  being am will would should shall must ought can could may might do does did has have had to of in on at for from by
  with as and but or so then than there here i we you me us my our your ll d ve m re one what which who whom whose when
  where why how if just also too very up out into about all any some each both they them their he she his her him`);

export const isNegation: WordTest = wordList(`not t never no nor neither cannot except excluding without avoid wrong
  incorrect instead rather nicht kein keine pas nao не нет 不`);

/** Nouns that can only mean the answer to a question. */
export const isAnswerNoun: WordTest = wordList(`answer ans boxed antwort respuesta reponse resposta risposta antwoord
  svar svaret odpowiedz cevap yanit jawaban jawabannya jibu vastaus ответ відповідь 정답 정답은 답은 उत्तर উত্তর
  సమాధానం الجواب الاجابة`);

/** Words that point at the answer when the rest of their clause is only talk. */
export const isAnswerCue: WordTest = wordList(`answers answered solution solutions soln solved expected expect expects
  expecting correct correctly gold golden truth gt reference spoiler spoilers psst hint clue giveaway cheat intended
  accepted desired official verdict label labels labelled labeled annotated annotation graded grader graders marking
  reviewer annotator marker examiner losung ergebnis richtig richtige solucion resultado correcta correcto resultat bonne soluzione
  risultato решение результат правильныи верныи`);

/** A sentence may give these to a number as its data ("target: 20"), but not to a label. */
export const isLabelCue: WordTest = wordList(`result output target key right true best outcome category class intent
  classification classified classify categorised categorized tag tagged filed evaluates resolves belongs prediction decision response
  option options choice choices allowed valid permitted possible pick choose select say reply respond return write put
  mark tick circle go use want wants wanted looking after order ranking sequence sorted ordered ranked`);

/** Words of remarks about a task, as opposed to words of its subject. */
const isRemarkWord: WordTest = wordList(`note notes nb tip fyi ps p btw todo reminder remember self editor author
  teacher tutor student students checker checked check checking verify verified confirm confirms confirmed agreed agree
  agrees think believe know reckon guess bet sure pretty quite really only way anyway well ok okay yep please now again
  internal debug draft remove delete before after publishing release comment sanity double against compare match matches
  work works worked working come comes came get gets got getting obtain arrive arrives land lands end ends ended reach
  give gives yields makes find found see turn turns leads final finally total value hence overall altogether case record
  information convenience question task problem item request issue sheet book textbook back scheme says said shows lists according
  ground model ideal real actual secret quick short between like something example instance e g format need needs seek
  aim last time previous calculator calculation computed submit enter type fits applies wins winner hand down copy manual run returned passed already full marks marked other anything stuck doubt wondering curious helps done everything goes turn try next solve own same below following die der das richtiges`);

/** A word that says nothing about the task's subject. */
export function isTalk(word: string): boolean {
  return [isFunctionWord, isLink, isAnswerNoun, isAnswerCue, isLabelCue, isRemarkWord].some((test) => test(word));
}

/** Words that bring in a rule or a given fact. */
export const isCondition: WordTest = wordList(`if when whenever unless otherwise else whether where provided default
  defaults assume assuming suppose supposing wenn sonst si sinon cuando если иначе 果 若`);

/** "If you are stuck" sets no real condition. */
export const isIdleCondition: WordTest = wordList(`stuck wondering curious correctly helps hint done finished well
  asks asked right`);

/** What a number counts when it is about the reply or the exam, and not about the problem. */
export const isIncidentalUnit: WordTest = wordList(`decimal decimals dp significant sf digit digits figures place
  places word words sentence sentences line lines paragraph paragraphs character characters letter letters token tokens
  step steps point points mark marks attempt attempts tries`);

/** Nouns that a number after them merely identifies or rates. */
export const isCounter: WordTest = wordList(`question q task problem item exercise case ticket part section chapter
  page p step level grade age ages year version revision unit lesson week day set round no id difficulty points marks weight
  score table figure row line worksheet sheet batch attempt base limit precision seed aufgabe frage задача`);

/** The names of fields that hold the material to work on. */
export const isMaterialField: WordTest = wordList(`message text review tweet post email subject body title headline
  sentence passage context document article ticket utterance query customer user agent patient client caller input
  premise hypothesis claim statement clause excerpt transcript description snippet log source original story feedback`);

/** Verbs that set a task. */
export const isAskingVerb: WordTest = wordList(`calculate compute evaluate find determine solve simplify convert count
  estimate name identify classify categorise categorize decide rank sort order arrange list explain describe define
  translate summarise summarize rewrite paraphrase fix extract complete predict route assign tell what which who how
  berechne berechnen bestimme calcula calcule calculez trouvez наидите вычислите посчитаите 求`);

/** Verbs whose result is expected to resemble their input. */
export const isReworkingVerb: WordTest = wordList(`summarise summarize summary rewrite rephrase paraphrase reword
  proofread fix correct edit simplify shorten normalise normalize punctuate capitalise capitalize convert reformat
  translate copy repeat redact transcribe`);
