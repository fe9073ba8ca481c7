import { foldedWord } from './characters.ts';

/**
 * The long compact number names of 33 languages in the Unicode CLDR, and five abbreviations. "Billion" is the English
 * one. They are listed here because asking `Intl` takes 30 ms, and would make scores depend on Node's version.
 */
const WORDS_BY_FACTOR: readonly (readonly [number, string])[] = [
  [
    1e3,
    `тыс, thousand, tausend, mille, mil, mila, duizend, tusen, tusind, tuhat, tuhatta, tysiąc, tysiące,
    tysięcy, tisíc, tisíce, mie, mii, de mii, ezer, bin, χιλιάδα, χιλιάδες, тысяча, тысячи, тысяч, тисяча,
    тисячі, тисяч, ألف, آلاف, אלף, هزار, हज़ार, হাজার, వేయి, వేలు, ribu, nghìn, พัน, 천`,
  ],
  [1e4, `万, 萬, 만`],
  [1e5, `लाख, লাখ, แสน`],
  [
    1e6,
    `mio, млн, million, millionen, millions, millón, millones, milhão, milhões, milione, milioni, miljoen,
    miljon, miljoner, millioner, miljoona, miljoonaa, milion, miliony, milionów, milionů, milioane,
    de milioane, millió, milyon, εκατομμύριο, εκατομμύρια, миллион, миллиона, миллионов, мільйон, мільйони,
    мільйонів, مليون, ملايين, מיליון, میلیون, మిలియన్, మిలియన్లు, juta, triệu, ล้าน`,
  ],
  [1e7, `करोड़, কোটি`],
  [1e8, `亿, 億, 억`],
  [
    1e9,
    `mrd, млрд, billion, milliarde, milliarden, milliard, milliards, mil millones, bilhão, bilhões, miliardo,
    miliardi, miljard, miljarder, milliarder, miljardi, miljardia, miliard, miliardy, miliardów, miliarda,
    miliarde, milliárd, milyar, δισεκατομμύριο, δισεκατομμύρια, миллиард, миллиарда, миллиардов, мільярд,
    мільярди, мільярдів, مليار, מיליארד, میلیارد, अरब, బిలియన్, బిలియన్లు, miliar, tỷ, พันล้าน`,
  ],
];

let factors: Map<string, number> | undefined;

/** The factor of a word for thousands, millions or billions: "Millionen", "тысяч", "लाख". */
export function scaleOfWord(word: string): number | undefined {
  factors ??= new Map(
    WORDS_BY_FACTOR.flatMap(([factor, words]) => words.split(/,\s+/).map((each) => [foldedWord(each), factor])),
  );
  return factors.get(foldedWord(word));
}
