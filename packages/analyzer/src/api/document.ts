import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Snapshot } from './snapshot.ts';

export interface PageDocument {
  html: string;
  /** Lets only the page's own script and style run. */
  policy: string;
}

const ICON =
  "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Cpath fill='%230072b2' d='M0 3h4v10H0zM6 3h4v10H6z'/%3E%3Cpath fill='%23d55e00' d='M12 3h4v10h-4z'/%3E%3C/svg%3E";

const STYLES = ['uPlot.min.css', 'theme.css', 'layout.css', 'tables.css', 'charts.css', 'alerts.css'];

/** The build writes these beside the command's code. */
const readAsset = (name: string): string => readFileSync(new URL(`page/${name}`, import.meta.url), 'utf8');
const toHashSource = (source: string): string => `'sha256-${hash('sha256', source, 'base64')}'`;

/** The whole page in one document. With a snapshot it needs no server, and may reach none. */
export function buildPageDocument(snapshot?: Snapshot): PageDocument {
  const script = readAsset('main.js');
  const style = STYLES.map(readAsset).join('');
  const policy = [
    "default-src 'none'",
    `script-src ${toHashSource(script)}`,
    `style-src ${toHashSource(style)}`,
    `connect-src ${snapshot ? "'none'" : "'self'"}`,
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
  const data = snapshot ? JSON.stringify(snapshot).replaceAll('<', '\\u003c') : 'null';
  const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="content-security-policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="referrer" content="no-referrer">
<title>loopledger</title>
<link rel="icon" href="${ICON}">
<style>${style}</style>
<body>
<noscript>This page needs JavaScript. The command loopledger analyze gives the same statistics as text.</noscript>
<script type="application/json" id="snapshot">${data}</script>
<script type="module">${script}</script>
</html>
`;
  return { html, policy };
}
