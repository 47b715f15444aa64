import { createRoot } from 'react-dom/client';
import { App } from './shell/App';
import { transport } from './state/commands';
import { receive } from './state/replica';
import { openSession } from './state/view';
import './styles.css';

transport.listen((push) => (push.type === 'focus' ? openSession(push.sessionId) : receive(push)));

createRoot(document.querySelector('#root') as Element).render(<App />);
