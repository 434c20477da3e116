import { type Browser, chromium } from 'playwright-core';
import { installDebianProgram } from '../tools/install.ts';

const OFFLINE_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export async function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: await installDebianProgram('chromium'), args: OFFLINE_FLAGS });
}
