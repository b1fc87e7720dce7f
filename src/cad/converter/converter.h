/* The converter's stages: a file is loaded, taken apart into bodies, and then meshed. */
#pragma once

#include "cad/protocol.h"

#include <Bnd_Box.hxx>
#include <NCollection_DataMap.hxx>
#include <TDF_Label.hxx>
#include <TDocStd_Document.hxx>
#include <TopTools_ShapeMapHasher.hxx>
#include <TopoDS_Shape.hxx>
#include <Transfer_TransientProcess.hxx>
#include <XSControl_WorkSession.hxx>
#include <gp_Pnt.hxx>
#include <gp_Vec.hxx>

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

/* Thrown to end the conversion with one of the protocol's errors. */
struct Failure {
  MtCadKind kind;
  uint32_t entity = 0; /* The number of the one at fault. */
};

template <typename Value>
using ShapeMap = NCollection_DataMap<TopoDS_Shape, Value, TopTools_ShapeMapHasher>;

/* Colours are 0xRRGGBBAA, or 0 for none. */
struct Paint {
  uint32_t own = 0;       /* The face's, which nothing overrides. */
  uint32_t inherited = 0; /* Its solid's or product's, which an instance's overrides. */
  bool is_facet = false;  /* It was a triangle of a mesh, and so has no normal of its own. */
};

/* The exact surface of a face, as far as the face goes. */
struct Cylinder {
  std::array<gp_Pnt, 2> ends;
  double radius = 0;
  double sweep = 0;
  bool is_hole = false;
};

/* The triangles of one face. */
struct Patch {
  std::vector<gp_Pnt> points;
  std::vector<gp_Vec> normals;
  std::vector<MtCadTriangle> triangles;
  std::optional<Cylinder> cylinder;
  Paint paint;
};

/* A tessellated solid, shell or set of a STEP file. Links are the numbers of entities, or 0. */
struct TessellatedBody {
  uint64_t number = 0;
  std::string name;
  uint64_t link = 0; /* To the exact shape that it was made from. */
  bool solid = false;
};

struct TessellatedFace {
  Patch patch; /* In its file's unit. */
  TessellatedBody body;
  uint64_t link = 0;
  bool repeats_exact_shape = false;
};

struct Model {
  Handle (TDocStd_Document) document;
  ShapeMap<std::string> solid_names;                          /* The solids have no location. */
  ShapeMap<std::shared_ptr<const TessellatedFace>> stand_ins; /* Nor have these. */
  bool scattered = false; /* Whether one surface may be spread over many products. */

  uint32_t bad_entities = 0;
  std::vector<std::string> losses; /* The entities with a surface that gave no shape. */
  bool has_other_files = false;
  std::vector<std::string> missing_files;
};

/* A solid, or a compound of open shells, in the coordinates of its product. */
struct Piece {
  TopoDS_Shape shape;
  ShapeMap<Paint> paints;     /* By face. */
  std::vector<Patch> patches; /* In place of the shape, if its file has only triangles. */
  std::string name;
  bool solid = false;
  bool is_meshed = false; /* Its faces have their triangles already. */
};

using Pieces = std::vector<std::shared_ptr<Piece>>;

/* One instance of a product. */
struct Group {
  std::shared_ptr<const Group> parent;
  std::string name;
};

/* What an instance hands down to its pieces. */
struct Setting {
  gp_Trsf placement;
  uint32_t colour = 0;
  uint32_t fallback_colour = 0;
  std::string fallback_name;
  std::shared_ptr<const Group> group;
};

struct Body {
  std::shared_ptr<const Piece> piece;
  Setting setting;
};

struct Fineness {
  const char *name;
  int sides;  /* Of a full circle, at least. */
  double sag; /* How far a triangle may stray from its surface, as a share of the body's size. */
};

struct Mesh {
  std::vector<Patch> patches;
  size_t triangles = 0;
  std::vector<gp_Pnt> unmeshed_faces; /* The middle of each. */
};

/* In millimetres. */
Model new_model ();
Model load_step (const char *path);
Model load_iges (const char *path);

bool has_shape (const Transfer_TransientProcess &process,
                const Handle (Standard_Transient) & entity);

/* The labels and types of the entities that have a surface, but gave no shape. */
std::vector<std::string> list_losses (const Handle (XSControl_WorkSession) & session);

/* In the order of the file. */
std::vector<Body> list_bodies (const Model &model);

/* NULL if there is none of that name. */
const Fineness *find_fineness (const std::string &name);

/* Gives faces their triangles, unless they have some that are fine enough. */
void mesh_faces (const TopoDS_Shape &faces, int sides, double deflection, double size);

Mesh make_mesh (const Piece &piece, const Fineness &fineness);

/* What faced outward still does, even if @placement mirrors. */
void transform (Patch &patch, const gp_Trsf &placement);

uint32_t choose_colour (Paint paint, const Setting &setting);

/* It may be larger than the exact surfaces. */
Bnd_Box get_box (const TopoDS_Shape &shape);

/* The middle of a box around the exact surfaces. */
gp_Pnt find_middle (const TopoDS_Shape &shape);

/* The diagonal of a box around the exact surfaces, or 0 if there are none. */
double measure (const TopoDS_Shape &shape);

/* The shapes of one type within @shape, but for those within a shape of the type @outside. */
std::vector<TopoDS_Shape> list (const TopoDS_Shape &shape, TopAbs_ShapeEnum type,
                                TopAbs_ShapeEnum outside = TopAbs_SHAPE);

Paint get_paint (const ShapeMap<Paint> &paints, const TopoDS_Shape &face);
void copy_paints (Piece &piece, const TopoDS_Shape &shape, const ShapeMap<Paint> &paints);
void add_shape (Piece &piece, const TopoDS_Shape &shape);
std::shared_ptr<Piece> make_solid (const TopoDS_Shape &solid, const ShapeMap<Paint> &paints);

/* The solids that the faces of @loose make, and then what is left of it, if anything. */
Pieces sew_all (Piece loose);
