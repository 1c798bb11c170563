// Frames that have a process of their own, which only a full browser gives them.
import assert from 'node:assert/strict';
import test from 'node:test';

import { play, serve } from './support/index.mjs';

test('what a page comes to show while its frame is busy is not missed', async (t) => {
  const site = await serve(t, {
    '/': `<button onclick="frames[0].postMessage('save', '*')">Save</button><iframe src="{{site_b}}/busy"></iframe>
      <script>onmessage = ({data}) => document.body.append(data);</script>`,
    // The second spell of work lets the word reach the parent before the frame answers anything.
    '/busy': `<script>
      const work = () => { for (const end = Date.now() + 300; Date.now() < end;); };
      const {port1, port2} = new MessageChannel();
      port1.onmessage = work;
      onmessage = () => { work(); parent.postMessage('Refused', '*'); port2.postMessage(0); };</script>`,
  });
  const run = await play(t, site, 'steps: [open: /, click: Save, {not_see: Refused, timeout: 2s}]', { args: ['--browser', 'chromium'] });

  assert.match(run.tests[0].failure?.message ?? 'passed', /the page shows "Refused"/);
});
