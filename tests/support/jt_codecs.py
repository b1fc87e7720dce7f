"""Encodes lists of 32-bit numbers as JT's compressed data packets."""

import struct
from collections import Counter

CODECS = {8: ["null", "bitlength", "huffman", "arithmetic"],
          9: ["null", "bitlength", "runs", "arithmetic", "chopper"],
          10: ["null", "bitlength", "runs", "arithmetic", "chopper", "move-to-front"]}
NUMBERS = {"null": 0, "bitlength": 1, "runs": 1, "huffman": 2, "arithmetic": 3, "chopper": 4,
           "move-to-front": 5, "unknown": 9}


def signed(number):
    return (number + 2 ** 31) % 2 ** 32 - 2 ** 31


def field(number, width):
    return format(number % 2 ** width, f"0{width}b") if width else ""


def signed_width(number):
    return (number if number >= 0 else ~number).bit_length() + 1


def to_bytes(bits):
    size = (len(bits) + 7) // 8
    return int(bits.ljust(8 * size, "0") or "0", 2).to_bytes(size, "big")


def predict(before, predictor):
    stride = before[-2] - before[-4]
    return {"lag": before[-1], "stride": 2 * before[-1] - before[-2],
            "strip": before[-2] + (stride if abs(stride) < 8 else 2)}[predictor]


def nibbles(number):
    count = (signed_width(number) + 3) // 4
    return "".join(field(number >> 4 * i, 4) + "01"[i + 1 < count] for i in range(count))


def encode_stepped(values):
    bits, width = [], 0

    for value in values:
        change = (signed_width(value) + 1) // 2 - width // 2
        width += 2 * change
        way = "01"[change > 0]
        bits += ["1" + way * abs(change) + "10"[change > 0] if change else "0", field(value, width)]
    return "".join(bits)


def encode_fixed(values, version):
    least, most = min(values), max(values)
    ends = (nibbles(least) + nibbles(most) if version == 10
            else field(32, 6) * 2 + field(least, 32) + field(most, 32))
    width = (most - least).bit_length()

    return "0" + ends + "".join(field(value - least, width) for value in values)


def encode_runs(values, version):
    mean, width = values[0], 0
    bits = ["1", nibbles(mean) if version == 10 else field(mean, 32) + "100100"]

    for start in range(0, len(values), 15):
        run = [signed(value - mean) for value in values[start:start + 15]]
        change = max(map(signed_width, run)) - width
        width += change
        while not -8 < change < 7:
            step = 7 if change > 0 else -8
            bits.append(field(step, 4))
            change -= step
        bits += [field(change, 4), field(len(run), 4), *(field(each, width) for each in run)]
    return "".join(bits)


def encode_arithmetic(symbols, counts):
    bits, low, high, owed, total = [], 0, 0xffff, 0, sum(counts)
    below = [sum(counts[:i]) for i in range(len(counts) + 1)]

    for symbol in symbols:
        size = high - low + 1
        high = low + size * below[symbol + 1] // total - 1
        low += size * below[symbol] // total
        while high < 0x8000 or low >= 0x8000 or (low >= 0x4000 and high < 0xc000):
            if high < 0x8000 or low >= 0x8000:
                bits.append("1" + "0" * owed if low >= 0x8000 else "0" + "1" * owed)
                owed = 0
            else:
                low, high, owed = low - 0x4000, high - 0x4000, owed + 1
            low, high = 2 * low % 0x10000, (2 * high + 1) % 0x10000
    return "".join(bits) + ("10" + "0" * owed if low >= 0x4000 else "01" + "1" * owed)


def encode_huffman(symbols, counts):
    """Each count is more than all earlier ones together, so the tree is a ladder."""
    top = len(counts) - 1
    return "".join("1" * (top - symbol) + ("0" if symbol else "") for symbol in symbols)


class Packets:
    def __init__(self, version, codec, order):
        self.version, self.codec, self.order = version, codec, order

    def pack(self, form, *values):
        return struct.pack(self.order + form, *values)

    def words(self, values):
        return self.pack(f"I{len(values)}i", len(values), *map(signed, values))

    def code(self, bits, count):
        data = to_bytes(bits.ljust((len(bits) + 31) // 32 * 32, "0"))
        words = self.words(struct.unpack(f">{len(data) // 4}i", data))

        return self.pack("I", len(bits)) + (self.pack("I", count) + words if self.version == 8
                                            else words[4:])

    def model(self, entries, counts):
        """The first entry is the escape."""
        widths = {8: field(len(entries), 32) + field(5, 6) + field(12, 6) + field(32, 6) + "0" * 6,
                  9: field(len(entries), 16) + field(5, 6) + field(12, 6) + field(32, 6),
                  10: field(len(entries), 16) + field(12, 6) + field(32, 7)}[self.version]
        rows = [("01"[i == 0] if self.version == 10 else field(i and i + 2, 5))
                + field(count, 12) + field(value + 3, 32)
                for i, (value, count) in enumerate(zip(entries, counts))]

        return to_bytes(widths + field(-3, 32) + "".join(rows))

    def entropy(self, values, codec):
        common = [value for value, _ in Counter(values).most_common(6)][::-1]
        counts = [2 ** (i + 1) - 1 for i in range(len(common) + 1)]
        symbols = [common.index(value) + 1 if value in common else 0 for value in values]
        rare = [value for value in values if value not in common]
        bits = (encode_huffman if codec == "huffman" else encode_arithmetic)(symbols, counts)
        model, code = self.model([0, *common], counts), self.code(bits, len(values))

        if self.version > 8:
            return code + model + self.residuals(rare, "bitlength")
        return (b"\1" + model + self.pack("I", len(rare))
                + (self.residuals(rare, "bitlength") if rare else b"") + code)

    def chopped(self, values):
        least = min(values)
        return (self.pack("BiB", 29, least, 32)
                + self.residuals([(value - least) >> 3 for value in values], "bitlength")
                + self.residuals([(value - least) % 8 for value in values], "arithmetic"))

    def moved_to_front(self, values):
        window, fresh, places = [], [], []

        for value in values:
            places.append(window.index(value) if value in window else -1)
            fresh += [] if value in window else [value]
            window = [value, *(each for each in window if each != value)][:16]
        return self.residuals(fresh, "bitlength") + self.residuals(places, "arithmetic")

    def residuals(self, values, codec):
        head = (self.pack("I", len(values)) if self.version > 8 else b"") + bytes([NUMBERS[codec]])

        if self.version > 8 and not values:
            return bytes(4)
        if codec in ("huffman", "arithmetic"):
            return head + self.entropy(values, codec)
        if codec in ("chopper", "move-to-front"):
            return head + (self.chopped if codec == "chopper" else self.moved_to_front)(values)
        if codec in ("bitlength", "runs"):
            encode = encode_runs if codec == "runs" else encode_fixed
            bits = encode_stepped(values) if self.version == 8 else encode(values, self.version)
            return head + self.code(bits, len(values))
        return head + (self.words(values) if self.version == 8
                       else self.pack("I", 4 * len(values)) + self.words(values)[4:])

    def packet(self, values, predictor=None):
        return self.residuals([
            signed(value - (predict(values[i - 4:i], predictor) if predictor and i >= 4 else 0))
            for i, value in enumerate(values)], self.codec)
