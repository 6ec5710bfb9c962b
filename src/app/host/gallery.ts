import { toFailure, valueOf } from '../../engine/errors.ts';
import { fetchFile } from '../catalog/load.ts';
import { engine, isRefusal } from '../state/engine.ts';

const MOST_PICTURES = 20;
/** Later pictures must beat an earlier one clearly: shops put the front first, and the back scores as well. */
const CLEAR_LEAD = 0.1;

/** The best flat shot among a product's pictures. */
export async function bestPicture(urls: string[]): Promise<Blob> {
  if (urls.length === 1) return fetchFile(urls[0]);
  const verdicts = await Promise.allSettled(urls.slice(0, MOST_PICTURES).map(inspect));
  const usable = verdicts.flatMap((verdict) => (verdict.status === 'fulfilled' ? verdict.value : []));
  if (usable.length) return usable.reduce((best, next) => (next.score > best.score + CLEAR_LEAD ? next : best)).picture;

  const errors = verdicts.flatMap((verdict) => (verdict.status === 'rejected' ? [verdict.reason as unknown] : []));
  // A picture that did not arrive may be the flat shot, so the product is not yet ruled out.
  throw errors.find((error) => !isRefusal(toFailure(error))) ?? errors[0];
}

async function inspect(url: string): Promise<{ picture: Blob; score: number }> {
  const picture = await fetchFile(url);
  return { picture, score: valueOf(await engine.inspect(picture)).score };
}
