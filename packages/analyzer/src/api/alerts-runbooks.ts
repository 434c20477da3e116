import { readFile } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';

/** A page of the manual or a runbook. The pattern admits no other directory. */
const DOCUMENT_PATH = /^\/(docs\/(?:runbooks\/)?([\w-]+)\.md)$/;

const STYLE = `body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; font: 16px/1.5 system-ui, sans-serif }
table, pre { display: block; overflow-x: auto } table { border-collapse: collapse }
th, td { padding: 0.4rem 0.6rem; border: 1px solid #8886; text-align: left; vertical-align: top }
pre { padding: 0.8rem; background: #8882 }`;

/**
 * Serves the runbooks that alerts link to, and the manual that they link to, as HTML. The build copies both beside the
 * command's code. They hold no user data. Resolves to false, having sent nothing, for any other path.
 */
export async function serveDocumentation(path: string, response: ServerResponse): Promise<boolean> {
  const [, file, title] = DOCUMENT_PATH.exec(path) ?? [];
  const markdown = file && (await readFile(new URL(file, import.meta.url), 'utf8').catch(() => undefined));
  if (!markdown) return false;
  const [{ Marked }, { gfmHeadingId }] = await Promise.all([import('marked'), import('marked-gfm-heading-id')]);
  const body = new Marked(gfmHeadingId()).parse(markdown, { async: false });
  response.writeHead(200, {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
  });
  response.end(`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title} · loopledger</title>
<style>${STYLE}</style>
${body}</html>
`);
  return true;
}
