import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'loopledger');

function findOnPath(program: string): string | undefined {
  const directories = process.env.PATH?.split(delimiter) ?? [];
  return directories.map((directory) => join(directory, program)).find(existsSync);
}

/** The kernel frees the lock when its holder dies, so a killed install never blocks the next one. */
async function runLocked(name: string, script: string, cwd: string, env: NodeJS.ProcessEnv = {}): Promise<void> {
  await mkdir(cwd, { recursive: true });
  console.error(`Installing ${name} ...`);
  const child = spawn('flock', [join(CACHE, `${name}.lock`), 'sh', '-ec', script], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', process.stderr, process.stderr],
  });
  const [code] = await once(child, 'exit');
  if (code !== 0) throw new Error(`Could not install ${name}. This failed in ${cwd}:\n${script}`);
}

/**
 * Runs a shell script once in a directory of the user's cache, and returns the directory. `input` reaches the script as
 * `$INPUT`. A change to the script or the input gives a new directory.
 */
export async function installOnce(name: string, script: string, input = '', env?: NodeJS.ProcessEnv): Promise<string> {
  const hash = createHash('sha256').update(script).update(input).digest('hex').slice(0, 12);
  const directory = join(CACHE, `${name}-${hash}`);
  if (!existsSync(join(directory, '.installed'))) {
    await runLocked(name, `[ ! -e .installed ] || exit 0\n${script}\ntouch .installed`, directory, {
      ...env,
      INPUT: input,
    });
  }
  return directory;
}

/** The path of a program, installed from Debian if it is not on PATH. */
export async function installDebianProgram(program: string, debianPackage = program): Promise<string> {
  const found = findOnPath(program);
  if (found) return found;
  const aptGet = `${process.getuid?.() === 0 ? '' : 'sudo '}env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
  await runLocked(
    'debian-packages',
    `${aptGet} update\n${aptGet} install --no-install-recommends ${debianPackage}`,
    CACHE,
  );
  return join('/usr/bin', program);
}

/** The path of a program in a conda-forge package, such as `condaProgram('python', 'python=3.12')`. */
export async function installCondaProgram(program: string, spec = program): Promise<string> {
  const conda = ['micromamba', 'mamba', 'conda'].find(findOnPath);
  if (!conda) throw new Error(`${program} comes from conda-forge: install micromamba, mamba or conda.`);
  const create = `${conda} create --yes --quiet --prefix "$PWD/env" --override-channels --channel conda-forge "$INPUT"`;
  return join(await installOnce(program, `rm -rf env\n${create}`, spec), 'env/bin', program);
}

/** A Java class path with a Maven artifact (`group:artifact:version`) and all that it needs to run. */
export async function installMavenArtifact(coordinates: string): Promise<string> {
  const [group, artifact = coordinates, version] = coordinates.split(':');
  const pom = `<project><modelVersion>4.0.0</modelVersion>
    <groupId>local</groupId><artifactId>classpath</artifactId><version>0</version>
    <dependencies><dependency>
      <groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version>
    </dependency></dependencies></project>`;
  await installDebianProgram('mvn', 'maven');
  const script =
    'printf %s "$INPUT" > pom.xml\nmvn --batch-mode --quiet dependency:copy-dependencies -DoutputDirectory=lib';
  return join(await installOnce(artifact, script, pom), 'lib/*');
}

/** Like `installOnce`, for a script that runs Go. */
export async function buildWithGo(name: string, script: string, input: string): Promise<string> {
  const go = findOnPath('go') ?? (await installCondaProgram('go', 'go-nocgo>=1.27'));
  return installOnce(name, script, input, {
    PATH: [join(go, '..'), process.env.PATH].join(delimiter),
    CGO_ENABLED: '0',
  });
}

/** The Collector of collector-config/builder.yaml. The first build takes several minutes. */
export async function installCollector(): Promise<string> {
  const manifest = await readFile(new URL('../../../collector-config/builder.yaml', import.meta.url), 'utf8');
  const builder = manifest.match(/go\.opentelemetry\.io\/collector\/cmd\/builder@\S+/)?.[0];
  const script = `printf %s "$INPUT" > builder.yaml\ngo run ${builder} --config builder.yaml`;
  const withoutComments = manifest.replace(/^ *#.*\n/gm, '');
  return join(await buildWithGo('otelcol', script, withoutComments), 'dist/otelcol');
}
