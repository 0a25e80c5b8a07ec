// The first stage: each column by itself, once for each distinct value.
import { emptyCases, oddsOnValue, type Case } from './case';
import type { Claims } from './claim';
import type { Profile } from './profile';
import { excuseZeros } from './rows/zeros';
import type { Steps, Subject } from './subject';
import { checkDamage } from './values/damage';
import { checkFormats } from './values/formats';
import { checkMagnitudes } from './values/magnitudes';
import { checkNovelty } from './values/novelty';
import { checkMisplaced, checkRarity } from './values/strangers';
import { checkTwins } from './values/twins';
import { checkWords } from './values/words';

/** A value that the trusted file holds is right. */
export function spareTrusted({ trusted }: Profile, claims: Claims): Claims {
  if (trusted) for (const code of claims.keys()) if (trusted[code] > 0) claims.delete(code);
  return claims;
}

export function* checkValues(subject: Subject): Steps<Case[]> {
  const cases = emptyCases(subject);
  for (const [column, profile] of subject.columns.entries()) {
    if (profile.role === 'ignored') continue;
    const { onValues } = cases[column];
    onValues.damage = checkDamage(profile);
    onValues.spelling = checkTwins(profile);
    onValues.words = checkWords(profile);
    yield;
    onValues.format = checkFormats(profile);
    onValues.magnitude = checkMagnitudes(profile);
    excuseZeros(subject, column, onValues.magnitude);
    if (profile.trusted) onValues.novelty = checkNovelty(profile, profile.trusted);
    yield;
  }
  const misplaced = checkMisplaced(subject, (column, code) => oddsOnValue(cases[column], code));
  for (const [column, profile] of subject.columns.entries()) {
    const { onValues } = cases[column];
    onValues.misplaced = misplaced[column];
    // Novelty is the sharper test, where there are trusted rows.
    if (!profile.trusted)
      onValues.rarity = checkRarity(profile, (code) => oddsOnValue(cases[column], code) > 0);
    for (const claims of Object.values(onValues)) spareTrusted(profile, claims);
  }
  return cases;
}
