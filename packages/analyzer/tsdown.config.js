const shared = { fixedExtension: false, logLevel: 'warn', dts: false };

export default [
  {
    ...shared,
    entry: { cli: 'src/cli/main.ts', 'query-worker': 'src/api/query-worker.ts' },
    // The server serves the runbooks that alerts link to.
    copy: [
      { from: '../../docs/*.md', to: 'dist/docs' },
      { from: '../../docs/runbooks/*.md', to: 'dist/docs/runbooks' },
    ],
  },
  {
    ...shared,
    entry: ['src/page/main.tsx'],
    platform: 'browser',
    target: 'es2023',
    minify: true,
    outDir: 'dist/page',
    copy: [
      'src/page/styles/*.css',
      'node_modules/uplot/dist/uPlot.min.css',
      // The page bundles these two. Under their own file name they would keep pnpm from packing our licence.
      ...['preact', 'uplot'].map((name) => ({
        from: `node_modules/${name}/LICENSE`,
        to: 'dist/licenses',
        rename: `${name}.txt`,
      })),
    ],
  },
];
