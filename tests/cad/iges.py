"""Writes small IGES 5.3 files."""

from step import BOX_SIDES, box_corners

RED = 2


def text_field(text):
    return f"{len(text)}H{text}"


def wrap(values):
    """Lines of at most 64 characters."""
    lines = [""]
    for field in (",".join(map(str, values)) + ";").replace(",", ",\n").split("\n"):
        if len(lines[-1] + field) > 64:
            lines.append("")
        lines[-1] += field
    return lines


class Iges:
    def __init__(self, inches=False):
        self.unit = (1, "4HINCH") if inches else (2, "2HMM")
        self.directory = []
        self.parameters = []

    def add(self, kind, *values, colour=0, matrix=0, form=0, dependent=False):
        number = len(self.directory) + 1
        lines = wrap([kind, *values])
        status = f"00{dependent:02}0000"

        for row in ([kind, len(self.parameters) + 1, 0, 0, 0, 0, matrix, 0, status],
                    [kind, 0, colour, len(lines), form, "", "", "", 0]):
            self.directory.append("".join(f"{field:>8}" for field in row))
        self.parameters += [f"{line:64}{number:8}" for line in lines]
        return number

    def box_faces(self, size, at=(0, 0, 0), count=6, **options):
        """Bilinear patches with nothing to join them. Every other one faces inward."""
        corners = box_corners(size, at)
        faces = []

        for i, (a, b, c, d) in enumerate(BOX_SIDES[:count]):
            grid = (a, b, d, c) if i % 2 else (a, d, b, c)
            points = [float(value) for corner in grid for value in corners[corner]]
            faces.append(self.add(128, 1, 1, 1, 1, 0, 0, 1, 0, 0, *[0., 0., 1., 1.] * 2, *[1.] * 4,
                                  *points, 0., 1., 0., 1., colour=RED * (i == 1), **options))
        return faces

    def subfigure(self, name, faces):
        return self.add(308, 0, text_field(name), len(faces), *faces, dependent=True)

    def text(self):
        name, date = text_field("test"), text_field("20200101.000000")
        sections = {
            "S": [""],
            "G": wrap(["", "", name, name, name, name, 32, 38, 6, 308, 15, name, 1., *self.unit, 1,
                       1., date, 0.0001, 1000., name, name, 11, 0, date]),
            "D": self.directory,
            "P": self.parameters,
        }
        sections["T"] = ["".join(f"{key}{len(lines):7}" for key, lines in sections.items())]

        return "".join(f"{line:72}{key}{number:7}\n" for key, lines in sections.items()
                       for number, line in enumerate(lines, 1))
