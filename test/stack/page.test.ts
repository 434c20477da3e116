// The suites are imported into one test file, so that they share a browser and a server.
import './page/overview.ts';
import './page/time-range.ts';
import './page/filters.ts';
import './page/run.ts';
import './page/navigation.ts';
import './page/live.ts';
