import { expect, it } from 'vitest';
import { REGISTER, runNode } from '../../examples/support/child.ts';
import { startOtlpCapture } from '../support/otlp-capture.ts';

it.each(['lib/tools/BetaToolRunner', 'resources/beta/messages'])(
  "an app that enters the Anthropic SDK's import cycle at %s starts, and is told what is missed",
  async (file) => {
    const capture = await startOtlpCapture();
    const app = `import '@anthropic-ai/sdk/${file}'; import '@anthropic-ai/sdk';`;
    const { code, stderr } = await runNode([...REGISTER, '--input-type=module', '--eval', app], { env: capture.env });
    await capture.close();
    expect({ code, stderr }).toEqual({
      code: 0,
      stderr: expect.stringMatching(/^loopledger: .*@anthropic-ai\/sdk.*\n$/),
    });
  },
);
