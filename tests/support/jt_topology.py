"""Describes a closed mesh as JT 9 and 10 do: by what a front meets as it grows over the mesh."""


class Front:
    def __init__(self, polygons, n_real):
        self.polygons, self.n_real = polygons, n_real
        self.owners = {(polygon[i - 1], vertex): number for number, polygon in enumerate(polygons)
                       for i, vertex in enumerate(polygon)}
        self.lists = {"degrees": [[] for _ in range(8)], "sides": [], "covers": [],
                      "split vertices": [], "split places": []}
        self.rings, self.filled, self.front, self.closed, self.met = {}, {}, [], set(), set()

    def start_polygon(self, number, first):
        polygon = list(self.polygons[number])
        self.number, self.known = number, set()
        self.corners = polygon[polygon.index(first):] + polygon[:polygon.index(first)]
        self.met.add(number)
        self.lists["sides"].append(len(polygon))
        self.lists["covers"].append(int(number >= self.n_real))

    def has_neighbour(self, corner, way):
        """Whether the polygon across the edge to the next corner is in this corner's ring yet."""
        ring, filled = self.rings[self.corners[corner]], self.filled[self.corners[corner]]
        return ring[(ring.index(self.number) - way) % len(ring)] in filled

    def link(self, corner):
        self.filled[self.corners[corner]].add(self.number)
        self.known |= {corner} | {(corner + way) % len(self.corners) for way in (1, -1)
                                  if self.has_neighbour(corner, way)}

    def follow(self, way, most):
        for count in range(most):
            if not self.has_neighbour(count * way % len(self.corners), way):
                return count
            self.link((count + 1) * way % len(self.corners))
        return most

    def context(self):
        size = len(self.corners)
        excess = sum(len(self.rings[self.corners[corner]]) - (6 if size == 3 else 4)
                     for corner in self.known)

        return 3 * (size - 3) + (excess >= 0) + (excess > 0) if size < 5 else 6 + (size > 5)

    def tell_corner(self, corner):
        vertex, degrees = self.corners[corner], self.lists["degrees"][self.context()]

        if vertex in self.rings:
            degrees.append(0)
            self.lists["split vertices"].append(self.front[::-1].index(vertex) + 1)
            self.lists["split places"].append(self.rings[vertex].index(self.number))
            self.link(corner)
            return

        ring = [self.number]
        while len(ring) == 1 or ring[-1] != ring[0]:
            polygon = self.polygons[ring[-1]]
            ring.append(self.owners[vertex, polygon[polygon.index(vertex) - 1]])
        self.rings[vertex], self.filled[vertex] = ring[:-1], {self.number}
        degrees.append(len(ring) - 1)
        self.front.append(vertex)
        self.known.add(corner)

    def choose(self):
        seen = []

        while len(seen) < min(16, len(self.front)):
            if self.front[-1 - len(seen)] in self.closed:
                del self.front[-1 - len(seen)]
            else:
                seen.append(self.front[-1 - len(seen)])
        return min(seen, key=lambda each: len(self.rings[each]) - len(self.filled[each]),
                   default=None)

    def grow(self, seed):
        self.start_polygon(seed, self.polygons[seed][0])
        for corner in range(len(self.corners)):
            self.tell_corner(corner)

        while (vertex := self.choose()) is not None:
            for number in self.rings[vertex]:
                if number not in self.filled[vertex]:
                    self.start_polygon(number, vertex)
                    self.link(0)
                    size = len(self.corners)
                    first = 1 + self.follow(1, size - 1)
                    for corner in range(first, size - self.follow(-1, size - first)):
                        self.tell_corner(corner)
            self.closed.add(vertex)


def describe_topology(polygons, n_real):
    """The file's lists, and the vertices in their order. Polygons past n_real cover holes."""
    front = Front(polygons, n_real)

    for seed in range(len(polygons)):
        if seed not in front.met:
            front.grow(seed)
    return front.lists, list(front.rings)
