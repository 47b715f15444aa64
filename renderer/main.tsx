import { createRoot } from 'react-dom/client';
import { App } from './shell/App';
import { transport } from './state/commands';
import { receive } from './state/replica';
import { tidyWhenQuiet } from './state/tidy';
import { openSession } from './state/view';
import './styles.css';

transport.listen((push) => (push.type === 'focus' ? openSession(push.sessionId) : receive(push)));
tidyWhenQuiet();

// A file dropped beside a pane would replace the page in a browser.
for (const type of ['dragover', 'drop'] as const) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
}

createRoot(document.querySelector('#root') as Element).render(<App />);
