// The inspector. `state` holds what is open and what the user has done, `worker` bakes, `view` draws the state with
// three.js, and `ui` is the panels round it.

import { init } from 'navbake';
import { render } from 'preact';

import { messageOf } from './format';
import { openSample } from './state/opening';
import { App } from './ui/app';
import { bakerModule } from './worker/lane';

try {
  await init(await bakerModule);
  render(<App />, document.body);
  await openSample();
} catch (error) {
  render(<p class="fatal">The inspector cannot start: {messageOf(error)}</p>, document.body);
}
