import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { refresh } from './state/fitting-room.ts';
import { FittingRoom } from './views/FittingRoom.tsx';
import './style.css';

const root = document.getElementById('root');
if (!root) throw new Error('index.html has no #root');
createRoot(root).render(
  <StrictMode>
    <FittingRoom />
  </StrictMode>,
);
void refresh();
