import { expect, test } from 'vitest';
import { decide } from '../review/decide';
import { makeProfile } from '../review/profile/make';
import { placesReview } from '../review/testing/reviews';
import { tableFromRows } from '../table/table';
import { describeFit } from './profiles';

test('the notice counts the fixes of a renamed column, and not those of one that has gone', () => {
  const review = placesReview();
  decide(review, { type: 'safe' }, { type: 'accept' });
  const profile = makeProfile(review, { name: 'may.csv', options: {} });
  const fitWith = (town) =>
    describeFit(profile, tableFromRows(['Town', 'State', 'Sales'], [[town, 'AZ', '70']]));
  expect(fitWith('Yuma')).toMatchObject({ fixes: 1, renamed: [['City', 'Town']], removed: [] });
  expect(fitWith('Paris')).toMatchObject({ fixes: 0, renamed: [], removed: ['City'] });
});
