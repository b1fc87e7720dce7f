"""Questions about what is on the screen."""

from PIL import ImageChops


def find_pixels(picture, test):
    """The places of the pixels whose red, green and blue pass the test."""
    colours = zip(*(band.tobytes() for band in picture.split()))

    return [(index % picture.width, index // picture.width)
            for index, colour in enumerate(colours) if test(*colour)]


def share(picture, test):
    small = picture.resize((picture.width // 3, picture.height // 3), 0)
    return len(find_pixels(small, test)) / (small.width * small.height)


def changed_share(before, after):
    return share(ImageChops.difference(before, after), lambda *colour: max(colour) > 12)


def is_red(r, g, b):
    return r > 110 and r > 1.6 * g and r > 1.6 * b


def is_amber(r, g, b):
    return r > 110 and 1.1 * g < r < 1.5 * g and g > 1.4 * b


def is_teal(r, g, b):
    return r < 90 and 130 < b < 190 and 0 < g - b < 20


def is_coloured(*colour):
    return max(colour) - min(colour) > 40


def exactly(*wanted):
    return lambda *colour: all(abs(a - b) <= 2 for a, b in zip(colour, wanted))


def furthest(editor, colour, key):
    """The screen place of the view's pixel of this colour that has the largest key."""
    view = editor.place("3D view")
    scale = editor.desktop.scale
    places = [(x, y) for x, y in find_pixels(editor.view(), exactly(*colour))
              if x < view.width - 100 * scale or y > 140 * scale]
    x, y = max(places, key=key)
    return view.x + x, view.y + y
