"""Writes small STEP files (AP214), entity by entity."""

BOX_SIDES = [(0, 2, 3, 1), (4, 5, 7, 6), (0, 1, 5, 4), (2, 6, 7, 3), (0, 4, 6, 2), (1, 3, 7, 5)]
X, Y, Z = (1, 0, 0), (0, 1, 0), (0, 0, 1)


def box_corners(size, at=(0, 0, 0)):
    """BOX_SIDES go round these anticlockwise, seen from outside. The bottom is first."""
    return [tuple(at[k] + size[k] * (i >> k & 1) for k in range(3)) for i in range(8)]


def reals(values):
    return "(" + ",".join(f"{value:.9f}" for value in values) + ")"


def listed(references):
    return "(" + ",".join(references) + ")"


def towards(a, b):
    return [q - p for p, q in zip(a, b)]


def cross(a, b):
    return [a[k - 2] * b[k - 1] - a[k - 1] * b[k - 2] for k in range(3)]


class Step:
    def __init__(self, inches=False):
        self.entities = []
        self.styles = []
        self.application = self.add("APPLICATION_CONTEXT('automotive design')")
        self.origin = self.frame((0, 0, 0))

        length = self.add("(LENGTH_UNIT() NAMED_UNIT(*) SI_UNIT(.MILLI.,.METRE.))")
        angle = self.add("(NAMED_UNIT(*) PLANE_ANGLE_UNIT() SI_UNIT($,.RADIAN.))")
        if inches:
            inch = self.add(f"LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(25.4),{length})")
            powers = self.add("DIMENSIONAL_EXPONENTS(1.,0.,0.,0.,0.,0.,0.)")
            length = self.add(
                f"(CONVERSION_BASED_UNIT('INCH',{inch}) LENGTH_UNIT() NAMED_UNIT({powers}))")
        self.context = self.add(
            f"(GEOMETRIC_REPRESENTATION_CONTEXT(3) GLOBAL_UNIT_ASSIGNED_CONTEXT(({length},{angle}))"
            " REPRESENTATION_CONTEXT('',''))")

    def add(self, entity):
        self.entities.append(entity)
        return f"#{len(self.entities)}"

    def point(self, at):
        return self.add(f"CARTESIAN_POINT('',{reals(at)})")

    def direction(self, along):
        return self.add(f"DIRECTION('',{reals(along)})")

    def frame(self, at, z=Z, x=X):
        return self.add(
            f"AXIS2_PLACEMENT_3D('',{self.point(at)},{self.direction(z)},{self.direction(x)})")

    def vertex(self, at):
        return self.add(f"VERTEX_POINT('',{self.point(at)})")

    def bound(self, *edges):
        """Each edge comes with whether it is run through forwards."""
        oriented = [self.add(f"ORIENTED_EDGE('',*,*,{edge},{'.T.' if forwards else '.F.'})")
                    for edge, forwards in edges]
        loop = self.add(f"EDGE_LOOP('',{listed(oriented)})")
        return self.add(f"FACE_BOUND('',{loop},.T.)")

    def face(self, surface, bounds, sense=".T."):
        return self.add(f"ADVANCED_FACE('',{listed(bounds)},{self.add(surface)},{sense})")

    def circle(self, centre, radius):
        vertex = self.vertex((centre[0] + radius, *centre[1:]))
        curve = self.add(f"CIRCLE('',{self.frame(centre)},{radius:.9f})")
        return self.add(f"EDGE_CURVE('',{vertex},{vertex},{curve},.T.)")

    def box_faces(self, size, at=(0, 0, 0), holes=((), ())):
        """The holes are more bounds for the bottom and the top."""
        corners = box_corners(size, at)
        vertices = [self.vertex(corner) for corner in corners]
        edges = {}
        faces = []

        for a, b in ((a, a | bit) for a in range(8) for bit in (1, 2, 4) if not a & bit):
            along = self.add(f"VECTOR('',{self.direction(towards(corners[a], corners[b]))},1.)")
            line = self.add(f"LINE('',{self.point(corners[a])},{along})")
            edge = self.add(f"EDGE_CURVE('',{vertices[a]},{vertices[b]},{line},.T.)")
            edges[a, b], edges[b, a] = (edge, True), (edge, False)

        for side, inner in zip(BOX_SIDES, [*holes, (), (), (), ()]):
            a, b, c = (corners[i] for i in side[:3])
            frame = self.frame(a, cross(towards(a, b), towards(b, c)), towards(a, b))
            outer = self.bound(*(edges[side[k - 1], side[k]] for k in range(4)))
            faces.append(self.face(f"PLANE('',{frame})", [outer, *inner]))

        return faces

    def solid(self, faces, name=""):
        shell = self.add(f"CLOSED_SHELL('',{listed(faces)})")
        return self.add(f"MANIFOLD_SOLID_BREP('{name}',{shell})")

    def sheets(self, faces):
        shells = [self.add(f"OPEN_SHELL('',({face}))") for face in faces]
        return self.add(f"SHELL_BASED_SURFACE_MODEL('',{listed(shells)})")

    def bored_plate(self, side, height, radius):
        centre = (side / 2, side / 2, 0)
        low, high = self.circle(centre, radius), self.circle((*centre[:2], height), radius)
        faces = self.box_faces((side, side, height),
                               holes=([self.bound((low, True))], [self.bound((high, False))]))
        bore = self.face(f"CYLINDRICAL_SURFACE('',{self.frame(centre)},{radius:.9f})",
                         [self.bound((low, False)), self.bound((high, True))], ".F.")
        return self.solid([*faces, bore])

    def ball(self, radius):
        loop = self.add(f"VERTEX_LOOP('',{self.vertex((0, 0, radius))})")
        return self.solid([self.face(f"SPHERICAL_SURFACE('',{self.origin},{radius:.9f})",
                                     [self.add(f"FACE_BOUND('',{loop},.T.)")])])

    def represent(self, items):
        return self.add(f"SHAPE_REPRESENTATION('',{listed(items)},{self.context})")

    def product(self, name, *items):
        """Returns its definition and its representation."""
        field = self.add(f"PRODUCT_CONTEXT('',{self.application},'mechanical')")
        stage = self.add(f"PRODUCT_DEFINITION_CONTEXT('part definition',{self.application},'')")
        product = self.add(f"PRODUCT('{name}','{name}','',({field}))")
        formation = self.add(f"PRODUCT_DEFINITION_FORMATION('','',{product})")
        definition = self.add(f"PRODUCT_DEFINITION('design','',{formation},{stage})")
        shape = self.add(f"PRODUCT_DEFINITION_SHAPE('','',{definition})")
        representation = self.represent([self.origin, *items])

        self.add(f"SHAPE_DEFINITION_REPRESENTATION({shape},{representation})")
        return definition, representation

    def external_product(self, name, file_name):
        product = self.product(name)
        kind = self.add("DOCUMENT_TYPE('')")
        file = self.add(f"DOCUMENT_FILE('{file_name}','',$,{kind},'',$)")

        self.add(f"APPLIED_DOCUMENT_REFERENCE({file},'',({product[0]}))")
        return product

    def place(self, assembly, product, frame):
        """Returns the shape of the instance."""
        use = self.add(f"NEXT_ASSEMBLY_USAGE_OCCURRENCE('','','',{assembly[0]},{product[0]},$)")
        shape = self.add(f"PRODUCT_DEFINITION_SHAPE('','',{use})")
        move = self.add(f"ITEM_DEFINED_TRANSFORMATION('','',{self.origin},{frame})")
        relation = self.add(f"(REPRESENTATION_RELATIONSHIP('','',{product[1]},{assembly[1]})"
                            f" REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION({move})"
                            " SHAPE_REPRESENTATION_RELATIONSHIP())")

        self.add(f"CONTEXT_DEPENDENT_SHAPE_REPRESENTATION({relation},{shape})")
        return shape

    def paint(self, item, colour, instance=None):
        style = self.add(f"COLOUR_RGB('',{reals(colour)[1:-1]})")
        for wrapper in ("FILL_AREA_STYLE_COLOUR('',{})", "FILL_AREA_STYLE('',({}))",
                        "SURFACE_STYLE_FILL_AREA({})", "SURFACE_SIDE_STYLE('',({}))",
                        "SURFACE_STYLE_USAGE(.BOTH.,{})"):
            style = self.add(wrapper.format(style))

        if instance:
            context = self.represent([self.origin])
            self.add(f"SHAPE_DEFINITION_REPRESENTATION({instance},{context})")
            style = self.add(f"PRESENTATION_STYLE_BY_CONTEXT(({style}),{context})")
        else:
            style = self.add(f"PRESENTATION_STYLE_ASSIGNMENT(({style}))")
        self.styles.append(self.add(f"STYLED_ITEM('',({style}),{item})"))

    def text(self):
        if self.styles:
            self.add("MECHANICAL_DESIGN_GEOMETRIC_PRESENTATION_REPRESENTATION"
                     f"('',{listed(self.styles)},{self.context})")

        return "\n".join([
            "ISO-10303-21;", "HEADER;", "FILE_DESCRIPTION((''),'2;1');",
            "FILE_NAME('','',(''),(''),'','','');", "FILE_SCHEMA(('AUTOMOTIVE_DESIGN'));",
            "ENDSEC;", "DATA;",
            *(f"#{number}={entity};" for number, entity in enumerate(self.entities, 1)),
            "ENDSEC;", "END-ISO-10303-21;", ""])
