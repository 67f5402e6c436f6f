// What crosses the broker, sealed. docs/audience.md says what each key is for.
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { managedNonce } from "@noble/ciphers/utils.js";
import { ed25519, x25519 } from "@noble/curves/ed25519.js";
import { hkdf } from "@noble/hashes/hkdf.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";

export const MOST_BYTES = 16_384;
export const MOST_DEVICES = 5000;
const [SECRET, KEY, SIGNATURE] = [16, 32, 64];
const BLOCK = 256; // a report is padded, or its length would tell of its answer

/** @type {(key: Uint8Array, purpose: string, salt?: Uint8Array) => Uint8Array} */
const derive = (key, purpose, salt) => hkdf(sha256, key, salt, utf8ToBytes(purpose), KEY);
const cipher = managedNonce(xchacha20poly1305);
/** @param {Uint8Array} bytes */
const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

/** What all who have the link share. */
class Room {
  #key;
  /** Messages count up, so that an old one cannot be played again. */
  #sentAt = 0;

  /** @param {Uint8Array} secret */
  constructor(secret) {
    this.secret = secret;
    this.#key = derive(secret, "room");
    const topic = `pizarra/${bytesToHex(derive(secret, "topic")).slice(0, 24)}`;
    this.topics = { state: `${topic}/state`, reports: `${topic}/reports` };
  }

  /** @param {object} message */
  stamp(message) {
    this.#sentAt = Math.max(Date.now(), this.#sentAt + 1);
    return utf8ToBytes(JSON.stringify({ ...message, at: this.#sentAt }));
  }

  /** @param {Uint8Array[]} parts */
  lock(...parts) {
    return cipher(this.#key).encrypt(concatBytes(...parts));
  }

  /**
   * Its first bytes, and the rest. Throws for what was not locked here.
   * @param {Uint8Array} message
   * @param {number} length
   */
  unlock(message, length) {
    if (message.length > MOST_BYTES) throw new RangeError("Too long");
    const bytes = cipher(this.#key).decrypt(message);
    return [bytes.subarray(0, length), bytes.subarray(length)];
  }
}

export class Lecturer {
  #room;
  #signer;
  #box;
  /** @type {Map<string, {key: Uint8Array, at: number}>} */
  #devices = new Map();

  /** @param {string} seed in hexadecimal */
  constructor(seed) {
    const [secret, signer, box] = ["secret", "sign", "box"].map((p) => derive(hexToBytes(seed), p));
    this.#room = new Room(secret.slice(0, SECRET));
    this.#signer = signer;
    this.#box = { secret: box, open: bytesToHex(x25519.getPublicKey(box)) };
    this.writes = this.#room.topics.state;
    this.reads = `${this.#room.topics.reports}/+`;
    const link = concatBytes(this.#room.secret, ed25519.getPublicKey(signer));
    this.invitation = btoa(String.fromCharCode(...link))
      .replaceAll("+", "-")
      .replaceAll("/", "_");
  }

  /** Where the broker keeps what its students have sent. */
  get kept() {
    return [...this.#devices.keys()].map((device) => `${this.#room.topics.reports}/${device}`);
  }

  /** @param {object} state */
  seal(state) {
    const body = this.#room.stamp({ ...state, box: this.#box.open });
    return this.#room.lock(ed25519.sign(body, this.#signer), body);
  }

  /** Throws, or gives nothing, for all but a device's newest report. @param {Uint8Array} message */
  open(message) {
    const [theirs, sealed] = this.#room.unlock(message, KEY);
    const device = nameOf(theirs);
    const known = this.#devices.get(device);
    if (!known && this.#devices.size >= MOST_DEVICES) return;
    const key = known?.key ?? between(this.#box.secret, theirs, this.#room);
    const report = parse(cipher(key).decrypt(sealed));
    if (!Number.isFinite(report.at) || report.at <= (known?.at ?? 0)) return;
    this.#devices.set(device, { key, at: report.at });
    return { ...report, device };
  }
}

export class Student {
  #room;
  #lecturer;
  #own;
  #heardAt = 0;
  /** Shared with the lecturer alone, once their state has come. @type {Uint8Array | undefined} */
  #key;

  /**
   * @param {string} seed in hexadecimal: this device's
   * @param {string} invitation
   */
  constructor(seed, invitation) {
    const text = atob(invitation.replaceAll("-", "+").replaceAll("_", "/"));
    const link = Uint8Array.from(text, (character) => character.charCodeAt(0));
    this.#room = new Room(link.slice(0, SECRET));
    this.#lecturer = link.slice(SECRET);
    const secret = derive(hexToBytes(seed), "device", link);
    this.#own = { secret, open: x25519.getPublicKey(secret) };
    this.writes = `${this.#room.topics.reports}/${nameOf(this.#own.open)}`;
    this.reads = this.#room.topics.state;
  }

  /** @param {object} report */
  seal(report) {
    if (!this.#key) return;
    const body = this.#room.stamp(report);
    const padded = new Uint8Array(BLOCK * Math.ceil(body.length / BLOCK)).fill(" ".charCodeAt(0));
    padded.set(body);
    return this.#room.lock(this.#own.open, cipher(this.#key).encrypt(padded));
  }

  /** Throws, or gives nothing, for all but the lecturer's newest state. @param {Uint8Array} message */
  open(message) {
    const [signature, body] = this.#room.unlock(message, SIGNATURE);
    const state = parse(body);
    if (!(state.at > this.#heardAt) || !ed25519.verify(signature, body, this.#lecturer)) return;
    this.#heardAt = state.at;
    this.#key ??= between(this.#own.secret, hexToBytes(state.box), this.#room);
    return state;
  }
}

/** @param {Uint8Array} key */
function nameOf(key) {
  return bytesToHex(sha256(key)).slice(0, 24);
}

/** @type {(own: Uint8Array, theirs: Uint8Array, room: Room) => Uint8Array} */
function between(own, theirs, room) {
  return derive(x25519.getSharedSecret(own, theirs), "report", room.secret);
}
