import { main } from './main.ts';

await main(async (loaderFile) => (loaderFile ? (await import(loaderFile)).default : (specifier) => import(specifier)));
