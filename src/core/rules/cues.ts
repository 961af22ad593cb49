/** The words by which a line shows that it tells an agent what to do. Verbs are English; bans and duties are in several languages. */

import { type Cue, onFirstUse } from '../text/patterns';

/** Any of these words or phrases, whole and in any letter case. */
export function anyWord(words: string, unspaced?: string): Cue {
  return onFirstUse(() => {
    const whole = `(?<![\\p{L}\\p{N}_-])(?:${alternatives(words)})(?![\\p{L}\\p{N}_-])`;
    return unspaced ? `${whole}|${alternatives(unspaced)}` : whole;
  });
}

export function firstWord(words: string): Cue {
  return onFirstUse(() => `^(?:${alternatives(words)})(?![\\p{L}\\p{N}])`);
}

function alternatives(words: string): string {
  return words.trim().split(/,\s+/).join('|');
}

const BANS = `never, don['’]?ts?, do not, avoid, forbidden, prohibited, banned, disallowed, not allowed, nunca, jamás, evita[r]?, evite,
  prohibido, proibido, jamais, évite[rz], interdit, ne pas, nie, niemals, verboten, vermeiden?, mai, vietato, nooit, nigdy, никогда,
  нельзя, запрещено, không, khong, cấm, asla, jangan`;
const UNSPACED_BANS =
  '禁止, 严禁, 嚴禁, 不要, 不得, 避免, 切勿, しない, 避け, 금지, 마세요, 말 것, ❌, 🚫, ⛔, ✗, ✘, 👎, 🛑';

export const BAN = anyWord(BANS, UNSPACED_BANS);

export const DUTY = anyWord(
  `${BANS}, always, must, mustn['’]t, should, shouldn['’]t, shall, prefer, preferred, (?:is|are) required, required$, mandatory, needs? to, ha(?:ve|s) to, make sure,
  instead of, rather than, you may, you can, siempre, debe[ns]?, usa[r]?, utiliza[r]?, sempre, devem?, toujours, doit, doivent, utilise[rz],
  immer, muss, müssen, soll(?:te|en)?, verwenden?, nutzen?, altijd, zawsze, всегда, должн[аоы], должен, используй(?:те)?, использовать,
  luôn, phải, phai, bắt buộc, bat buoc, dùng`,
  `${UNSPACED_BANS}, 必须, 必須, 务必, 应该, 应当, 请, 請, 始终, 优先, 确保, ^使用, 必ず, 常に, すること, ください, べき, 반드시, 항상, 하세요, 해야, 할 것`,
);

export const IMPERATIVE = firstWord(
  `(?:(?:please|also|only|just|\\p{L}+ly) )?(?:no, not, do, be, accept, act, add, address, adhere, aim, align, allow, always, analy[sz]e, annotate,
  answer, apply, ask, assert, assess, assume, await, base, begin, break, build, bump, cache, call, capture, catch, centrali[sz]e, change, check, choose,
  cite, clarify, clean, close, co-?locate, comment, commit, communicate, compare, complete, configure, confirm, consider, consult, convert, copy, cover,
  create, declare, default to, define, delegate, delete, deploy, derive, describe, design, disable, document, drop, edit, eliminate, emit, enable, encode,
  encrypt, end, enforce, ensure, escape, exclude, explain, export, expose, extend, extract, fail, favou?r, fetch, find, finish, fix, flag, focus, follow,
  format, gather, generate, get, give, go, group, guard, handle, hash, highlight, hono[u]?r, identify, ignore, implement, import, include, indent,
  inject, inspect, install, investigate, isolate, keep, label, lead, leave, let, leverage, limit, link, lint, list, load, log, look, maintain, make, mark,
  match, measure, memoi[sz]e, mention, merge, minimi[sz]e, mirror, mock, modify, monitor, move, name, normali[sz]e, omit, open, optimi[sz]e, order,
  organi[sz]e, parse, pass, pause, pick, pin, place, plan, prefix, preserve, prevent, prioriti[sz]e, propagate, propose, protect, provide, pull, push, put, quote,
  raise, read, rebase, record, reduce, refactor, refer, reference, regenerate, register, reject, rely, remember, remove, rename, render, replace, reply,
  report, request, require, resolve, respect, respond, restart, restrict, return, reuse, review, rotate, run, saniti[sz]e, save, say, scan, scope, search, seed,
  seek, send, separate, set, ship, show, sign, simplify, skip, sort, speak, specify, split, squash, stage, start, state, stay, stick, stop, store, strive,
  structure, suggest, summari[sz]e, surface, tag, take, talk, target, tell, test, think, throw, touch, track, translate, treat, trust, try, type, understand,
  update, use, utili[sz]e, validate, verify, wait, warn, watch, work, wrap, write)(?= )`,
);
