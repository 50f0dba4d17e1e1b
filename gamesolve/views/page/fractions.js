// Scores are kept exactly, so that a tie is never taken for a win.
class Fraction {
  constructor(top, bottom) {
    let [a, b] = [top < 0n ? -top : top, bottom];
    while (b) [a, b] = [b, a % b];
    this.top = top / a;
    this.bottom = bottom / a;
  }

  static parse(text) {
    const [top, bottom = "1"] = text.split("/");
    return new Fraction(BigInt(top), BigInt(bottom));
  }

  plus(other) {
    return new Fraction(this.top * other.bottom + other.top * this.bottom, this.bottom * other.bottom);
  }

  times(other) {
    return new Fraction(this.top * other.top, this.bottom * other.bottom);
  }

  exceeds(other) {
    return this.top * other.bottom > other.top * this.bottom;
  }

  toString() {
    if (this.bottom === 1n) return `${this.top}`;
    const exact = `${this.top}/${this.bottom}`;
    const decimal = Number((this.top * 10n ** 30n) / this.bottom) / 1e30;
    return exact.length <= 15 ? exact : `≈${Number(decimal.toPrecision(6))}`;
  }
}

const MOST_DECIMAL_PLACES = 6;

// Payoffs as a person would write them: 583/10 becomes 58.3, while 1/2 and 1/3 are short enough as they are.
function withDecimals(text) {
  return text.replace(/(\d+)\/(\d+)/g, (fraction, top, bottom) => {
    for (let places = 1; places <= MOST_DECIMAL_PLACES; places++) {
      const scaled = BigInt(top) * 10n ** BigInt(places);
      if (scaled % BigInt(bottom)) continue;
      const digits = `${scaled / BigInt(bottom)}`.padStart(places + 1, "0");
      const decimal = `${digits.slice(0, -places)}.${digits.slice(-places)}`;
      return fraction.length > 3 && decimal.length <= fraction.length ? decimal : fraction;
    }
    return fraction;
  });
}
