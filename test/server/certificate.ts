import { generateKeyPairSync, sign, X509Certificate } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const SEQUENCE = 0x30;
const SET = 0x31;
const BIT_STRING = 0x03;
const UTF8_STRING = 0x0c;
const GENERALIZED_TIME = 0x18;
const SERIAL_NUMBER_1 = Buffer.from('020101', 'hex');
const ECDSA_WITH_SHA256 = Buffer.from('300a06082a8648ce3d040302', 'hex');
const COMMON_NAME = Buffer.from('0603550403', 'hex');

function encodeDer(tag: number, ...parts: (Buffer | string)[]): Buffer {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const { length } = content;
  const prefix = length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255];
  return Buffer.concat([Buffer.from([tag, ...prefix]), content]);
}

/** Writes `cert.pem` and `key.pem` for localhost, so that no key is committed and no OpenSSL is needed. */
export async function createSelfSignedCertificate(directory: string): Promise<Buffer> {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const name = encodeDer(
    SEQUENCE,
    encodeDer(SET, encodeDer(SEQUENCE, COMMON_NAME, encodeDer(UTF8_STRING, 'localhost'))),
  );
  const validity = encodeDer(
    SEQUENCE,
    encodeDer(GENERALIZED_TIME, '20200101000000Z'),
    encodeDer(GENERALIZED_TIME, '21000101000000Z'),
  );
  const subjectKey = publicKey.export({ type: 'spki', format: 'der' });
  const signed = encodeDer(SEQUENCE, SERIAL_NUMBER_1, ECDSA_WITH_SHA256, name, validity, name, subjectKey);
  const signature = encodeDer(BIT_STRING, '\0', sign('sha256', signed, privateKey));
  const certificate = new X509Certificate(encodeDer(SEQUENCE, signed, ECDSA_WITH_SHA256, signature)).toString();
  await writeFile(join(directory, 'cert.pem'), certificate);
  await writeFile(join(directory, 'key.pem'), privateKey.export({ type: 'pkcs8', format: 'pem' }));
  return Buffer.from(certificate);
}
