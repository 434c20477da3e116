import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { installDebianProgram, installMavenArtifact } from './install.ts';
import { findFreePort, LOOPBACK, type Service, startService } from './service.ts';

/** Java and its arguments for running one of Kafka's main classes. */
export async function getKafkaCommand(): Promise<[string, string[]]> {
  const java = await installDebianProgram('java', 'default-jre-headless');
  const classpath = await installMavenArtifact('org.apache.kafka:kafka_2.13:4.4.0');
  return [java, ['-Xmx512m', '-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-cp', classpath]];
}

/** Starts a single broker, with its data in `directory`. A topic is made on first use. */
export async function startKafka(directory: string, partitions: number): Promise<Service & { address: string }> {
  const [port, controllerPort] = [await findFreePort(), await findFreePort()];
  const address = `${LOOPBACK}:${port}`;
  const settings = {
    'process.roles': 'broker,controller',
    'node.id': 1,
    'controller.quorum.voters': `1@${LOOPBACK}:${controllerPort}`,
    'controller.listener.names': 'CONTROLLER',
    listeners: `PLAINTEXT://${address},CONTROLLER://${LOOPBACK}:${controllerPort}`,
    'advertised.listeners': `PLAINTEXT://${address}`,
    'log.dirs': join(directory, 'log'),
    'num.partitions': partitions,
    'offsets.topic.replication.factor': 1,
    'offsets.topic.num.partitions': 1,
  };
  const config = join(directory, 'server.properties');
  await writeFile(
    config,
    Object.entries(settings)
      .map(([name, value]) => `${name}=${value}\n`)
      .join(''),
  );
  const [java, args] = await getKafkaCommand();
  await promisify(execFile)(java, [
    ...args,
    'kafka.tools.StorageTool',
    'format',
    '--cluster-id',
    'loopledger',
    '--config',
    config,
  ]);
  return { ...(await startService(java, [...args, 'kafka.Kafka', config], { ports: [port] })), address };
}
