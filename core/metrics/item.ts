/** A question of a benchmark, with its gold annotation. */
import type { NamesOf, RawCase, SlotMention } from '../dataset/case.ts';
import { findMentions } from '../dataset/mentions.ts';
import { repairQuery } from '../dataset/repair.ts';
import { InputError } from '../errors.ts';
import type { Query } from '../query/tree.ts';
import { templateOf, writtenQuery } from './written.ts';
import type { Written } from './written.ts';

export interface Item {
  /** The questions of a set are scored together. */
  set: string;
  id: string;
  question: string;
  raw: RawCase;
}

export interface Gold {
  query?: Query;
  mentions: SlotMention[];
  /** Why there is no query. */
  fault?: string;
}

export interface GoldItem extends Item, Gold {
  whole?: Written;
  template?: Written;
}

/** A gold query that is past repair matches nothing, so its question counts as wrong. */
export function goldOf(raw: RawCase, namesOf: NamesOf): Gold {
  if (!raw.sparql?.trim()) return { mentions: [], fault: 'there is no query' };
  try {
    const { query } = repairQuery(raw.sparql, raw.lcquad !== undefined);
    return { query, mentions: findMentions(raw.question!, query, namesOf, raw) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { mentions: [], fault: error.message };
  }
}

export function itemOf(raw: RawCase, name = raw.source): Item {
  const wording = raw.lcquad?.wording;
  const id = wording === 'paraphrase' ? `${raw.id}:paraphrase` : raw.id;
  return { set: wording ? `${name} (${wording})` : name, id, question: raw.question!, raw };
}

export function withGold(item: Item, namesOf: NamesOf): GoldItem {
  const gold = goldOf(item.raw, namesOf);
  const whole = gold.query && writtenQuery(gold.query);
  return { ...item, ...gold, whole, template: whole && templateOf(whole) };
}
