// What the browser has kept that may suit a file just opened. Where storage fails, nothing is offered.
import { findReviewOf } from './database';
import type { OpenFile } from './open-file';
import { findProfile } from './profiles';
import type { Session } from './session';

export async function offerEarlier(file: OpenFile): Promise<void> {
  const earlier = await findReviewOf(file.shown.source.bytes).catch(() => undefined);
  if (earlier && earlier.id !== file.autosave.id) file.offerEarlier(earlier);
}

export async function offerProfile(session: Session): Promise<void> {
  if (session.review.log.applied > 0) return;
  const offered = await findProfile(session.sheet).catch(() => undefined);
  if (offered && !session.source.profile) session.offerProfile(offered);
}
