// One process and one browser for all, since each would take seconds to start.
import { after } from 'node:test';
import { closeBrowser } from './browser.mjs';
import './playing.mjs';
import './behaviour.mjs';
import './phone.mjs';
import './keeping.mjs';
import './engine.mjs';
import './stand_ins.mjs';

after(closeBrowser);
