// The page's entry: draws the start screen, then loads everything else behind it.
import './parts/theme.css';
import './parts/controls.css';
import { createRoot } from 'react-dom/client';
import { App } from './App';
import { followHistory, resume } from './state/files';
import { rememberPlace } from './state/place';

createRoot(document.getElementById('root')!).render(<App />);
rememberPlace();
followHistory();
void resume();
