import { OPEN_STATES, SHAPES, type QueueFilter } from '../../../core/review/api.ts';

/** The address holds the filter, so it lasts through a reload and can be shared. */
export function filterFrom(search: string): QueueFilter {
  const parameters = new URLSearchParams(search);
  return {
    source: parameters.get('source') || undefined,
    shape: SHAPES.find((shape) => shape === parameters.get('shape')),
    state: OPEN_STATES.find((state) => state === parameters.get('state')),
  };
}

export function filterUrl(filter: QueueFilter): string {
  const search = String(new URLSearchParams(Object.entries(filter).filter(([, value]) => value)));
  return search ? `/review?${search}` : '/review';
}
