// The reviews and profiles kept in this browser, each with a way to forget it.
import { BookMarked, FileSpreadsheet } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { counted } from '../../format-count';
import { describeAccount, describeTime } from '../parts/words';
import { ask, report, type Answer } from '../state/connection';
import { reopen } from '../state/files';
import { useStore } from '../state/store';

export function SavedFiles(): ReactNode {
  const [saved, setSaved] = useState<Answer<'saved'>>();
  const opening = useStore((state) => state.opening);

  // Opening a profile adds to the list without leaving this screen.
  useEffect(() => {
    ask('saved').then(setSaved, report);
  }, [opening]);

  if (!saved || saved.reviews.length + saved.profiles.length === 0) return null;

  const confirmForget = (what: string, id?: string): void => {
    const question = {
      title: `Forget ${what}?`,
      text: 'The copy in this browser goes for good, with its decisions. Files on your disk are not touched.',
      yes: id ? 'Forget' : 'Forget all',
      onYes: () =>
        (id ? ask('forget', id) : ask('forgetAll')).then(() => ask('saved')).then(setSaved, report),
    };
    useStore.setState({ question });
  };

  const ending = ({ id, name, savedAt }: { id: string; name: string; savedAt: number }): ReactNode => (
    <>
      <time className="muted">{describeTime(savedAt)}</time>
      <button className="quiet" aria-label={`Forget ${name}`} onClick={() => confirmForget(name, id)}>
        Forget
      </button>
    </>
  );

  return (
    <section className="saved" aria-labelledby="saved-title">
      <div className="row">
        <h2 id="saved-title">Kept in this browser</h2>
        <span className="spacer" />
        <button className="quiet" onClick={() => confirmForget('every review and profile')}>
          Forget all
        </button>
      </div>
      <ul>
        {saved.reviews.map((review) => (
          <li key={review.id}>
            <FileSpreadsheet />
            <div>
              <button className="link" onClick={() => reopen(review.id)}>
                {review.name}
              </button>
              <p className="muted small">
                {counted(review.rowCount, 'row')} · {describeAccount(review.account)}
              </p>
            </div>
            {ending(review)}
          </li>
        ))}
        {saved.profiles.map((profile) => (
          <li key={profile.id}>
            <BookMarked />
            <div>
              <strong>{profile.name}</strong>
              <p className="muted small">
                Profile, offered for files with these {counted(profile.columns.length, 'column')}
              </p>
            </div>
            {ending(profile)}
          </li>
        ))}
      </ul>
    </section>
  );
}
