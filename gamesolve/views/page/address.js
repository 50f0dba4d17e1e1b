// A match as the end of the page's address: #hints=off&game=DIGEST&play=CODE.
// `hints` is there only if it differs from how the page opens, so that a page written anew has its way.
// The code's bytes are a salt and then, scrambled by it, a checksum and the match's numbers. They are padded,
// so neither their look nor, but for long games, their length tells of a hidden move. That is no cipher.
const DIGEST = byId("game").dataset.digest;
const SALT_BYTES = 4;
const CHECK_BYTES = 4;
const BLOCK_BYTES = 48;

class BadAddress extends Error {}

const damaged = () => new BadAddress("The game in this address is damaged, or was cut short in copying.");

// FNV-1a, of the game's digest and then some bytes.
function hashOf(bytes) {
  const all = [...new TextEncoder().encode(DIGEST), ...bytes];
  return all.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0;
}

const checksum = (bytes) => [0, 8, 16, 24].map((shift) => (hashOf(bytes) >>> shift) & 255);

// Its own inverse.
function scrambled(bytes, salt) {
  let state = hashOf(salt);
  return bytes.map((byte) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return byte ^ (state >>> 24);
  });
}

// Seven bits to a byte, whose top bit says that more follow.
const toBytes = (number) => (number < 128 ? [number] : [128 | number % 128, ...toBytes(number >> 7)]);

function toNumbers(bytes) {
  const numbers = [];
  let [number, scale] = [0, 1];
  for (const byte of bytes) {
    [number, scale] = [number + (byte % 128) * scale, scale * 128];
    if (byte >= 128) continue;
    numbers.push(number);
    [number, scale] = [0, 1];
  }
  return numbers;
}

function encoded({ seat, reviewed, length, line }) {
  const head = [seat === null ? 0 : seat + 1, Number(reviewed), length, line.length];
  const body = [...head, ...line.map((step) => step.place)].flatMap(toBytes);
  while ((SALT_BYTES + CHECK_BYTES + body.length) % BLOCK_BYTES) body.push(0);
  const salt = [...crypto.getRandomValues(new Uint8Array(SALT_BYTES))];
  const bytes = [...salt, ...scrambled([...checksum(body), ...body], salt)];
  const text = btoa(bytes.map((byte) => String.fromCharCode(byte)).join(""));
  return text.replace(/\+/g, "-").replace(/\//g, "_");
}

function decoded(code) {
  if (!/^([\w-]{4})+$/.test(code)) throw damaged();
  const bytes = [...atob(code.replace(/-/g, "+").replace(/_/g, "/"))].map((each) => each.charCodeAt(0));
  const plain = scrambled(bytes.slice(SALT_BYTES), bytes.slice(0, SALT_BYTES));
  const body = plain.slice(CHECK_BYTES);
  if (`${checksum(body)}` !== `${plain.slice(0, CHECK_BYTES)}`) throw damaged();
  const [seatNumber, reviewed, length, count, ...places] = toNumbers(body);
  const match = new Match(seatNumber ? seatNumber - 1 : null);
  if (!playableSeats.includes(match.seat) || !(length <= count && count <= places.length)) throw damaged();
  for (const place of places.slice(0, count)) {
    if (!match.position.moves[place]) throw damaged();
    match.step(place);
  }
  return Object.assign(match, { length, reviewed: Boolean(reviewed) });
}

// {hints, match, trouble}: each is undefined if the address does not give it.
function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const hints = ["on", "off"].includes(fields.get("hints")) ? fields.get("hints") === "on" : undefined;
  try {
    if (fields.has("hints") && hints === undefined) throw damaged();
    if ([...fields.keys()].every((name) => name === "hints")) return { hints };
    if (!fields.has("play") || !fields.has("game")) throw damaged();
    if (fields.get("game") !== DIGEST)
      throw new BadAddress("This address is for another game, or for another version of this page.");
    return { hints, match: decoded(fields.get("play")) };
  } catch (error) {
    if (!(error instanceof BadAddress)) throw error;
    // An address that was cut before the game may have lost a teacher's "off".
    const trouble = `${error.message} Here is a new game instead.`;
    return { hints: hints ?? (fields.has("game") ? undefined : false), trouble };
  }
}

// `method` is pushState or replaceState. The entry's state tells it from an address that was typed.
function writeAddress(match, method) {
  const hints = hintsShown() === byId("hints").defaultChecked ? "" : `hints=${hintsShown() ? "on" : "off"}&`;
  const end = `#${hints}game=${DIGEST}&play=${encoded(match)}`;
  try {
    history[method]("played", "", location.href.split("#")[0] + end);
  } catch (error) {
    // A sandboxed frame has no address of its own. The game goes on without one.
    if (error.name !== "SecurityError") throw error;
  }
}
