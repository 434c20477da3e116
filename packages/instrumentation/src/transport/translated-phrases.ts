// The nudges and rejections of `continuation.ts` in other languages. Each pattern matches from the start of a word.

interface Phrases {
  /** Tells the model to go on or to use a tool. */
  nudge: string;
  /** Reports an error or a failed check. */
  rejection: string;
}

const SPACED_LANGUAGES: Record<string, Phrases> = {
  de: {
    nudge:
      'mache?n? (sie |bitte )*weiter|weitermachen|fahren? (sie |bitte )*fort|(noch )?nicht (fertig|erledigt)|(nutze|benutze|verwende) .{0,30}(werkzeug|tool)',
    rejection: 'fehler|fehlt|fehlen|fehlgeschlagen|ungültig|falsch|korrigier|versuche? es (erneut|noch)|zu (lang|kurz)',
  },
  es: {
    nudge: 'continúa|continúe|sigue trabajando|no has? terminado|(usa|utiliza) .{0,30}herramienta',
    rejection: 'faltan? |falló|inválid|incorrect|no es válid|corrige|inténtalo de nuevo|demasiado (larg|cort)',
  },
  fr: {
    nudge: 'continuez|poursuis|pas (encore )?(terminé|fini)|utilisez? .{0,30}outil',
    rejection: 'erreur|échec|échoué|invalide|incorrect|manquant|il manque|corrige|réessa[iy]e|trop (long|court)',
  },
  it: {
    nudge: 'prosegui|vai avanti|non (hai|è) (ancora )?finito|usa .{0,30}strument',
    rejection: 'error[ei]|non (è )?valid|mancante|manca |sbagliat|correggi|riprova|troppo (lung|cort)',
  },
  nl: {
    nudge: 'ga (door|verder)|nog niet klaar|gebruik .{0,30}tool',
    rejection: 'fout|ongeldig|ontbre[ek]|mislukt|onjuist|probeer (het )?opnieuw',
  },
  pt: {
    nudge: 'prossiga|não terminou|(use|utilize) .{0,30}ferramenta',
    rejection: 'erro[s:. ]|falhou|inválid|incorret|faltando|corrija|tente novamente',
  },
  ru: {
    nudge: 'продолж(ай|и)|не завершен|(используй|вызови).{0,30}инструмент',
    rejection: 'ошибк|неверн|неправильн|некорректн|недопустим|отсутству|исправь|попробуй(те)? (снова|ещ[её])',
  },
};

/** These do not separate words, or join them with particles. */
const UNSPACED_LANGUAGES: Record<string, Phrases> = {
  ja: {
    nudge: '続けて|続行して|まだ(完了|終わ)|ツールを(使|呼)',
    rejection: 'エラー|失敗|無効|不正|正しくありません|不足して|修正して|やり直',
  },
  ko: {
    nudge: '계속 ?(하|해|진행)|완료되지 않|도구를 (사용|호출)',
    rejection: '오류|에러|실패|잘못|유효하지 않|누락|다시 시도',
  },
  zh: {
    nudge: '继续|繼續|未完成|(使用|调用|調用).{0,10}工具',
    rejection: '错误|錯誤|失败|失敗|无效|無效|不正确|不正確|缺少|重试|重試|修正',
  },
};

function buildPattern(kind: keyof Phrases): RegExp {
  const join = (languages: Record<string, Phrases>): string =>
    Object.values(languages)
      .map((phrases) => phrases[kind])
      .join('|');
  return new RegExp(`(?<!\\p{L})(${join(SPACED_LANGUAGES)})|${join(UNSPACED_LANGUAGES)}`, 'iu');
}

export const TRANSLATED_NUDGE: RegExp = buildPattern('nudge');
export const TRANSLATED_REJECTION: RegExp = buildPattern('rejection');
