const { createRequire } = require('node:module');

require('./main.ts').main(
  (loaderFile = __filename) =>
    async (specifier) =>
      createRequire(loaderFile)(specifier),
);
